"""An X server of a rig's own, with a hand to work it."""

import contextlib
import os
import subprocess
from typing import Iterator

from rig import Program, example, output, running, started


@contextlib.contextmanager
def display() -> Iterator[None]:
    """Programs that start meanwhile open their windows on it."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        os.environ.update(DISPLAY=":" + server.stdout.readline().strip(), WINIT_X11_SCALE_FACTOR="1")
        yield


def xdotool(script: str) -> str:
    """A key that is a number is a key code, and so is the same key on every layout."""
    return output("xdotool", *script.split())


def focus(title: str) -> str:
    """There is no window manager to do it. Returns the window."""
    window = xdotool(f"search --sync --onlyvisible --name {title}").split()[0]
    xdotool(f"windowfocus --sync {window} sleep 0.3")
    return window


@contextlib.contextmanager
def probe(*arguments: str, **options) -> Iterator[Program]:
    """The probe with its menu up, and the pointer away from that."""
    xdotool("mousemove 5 5")
    with started(example("probe"), *arguments, **options) as game:
        game.expect("focus", "A")
        focus("Probe")
        game.report()
        yield game


def edit(game: Program, field: str) -> None:
    xdotool("mousemove {} {} click 1".format(*game.place_of(field)))
    game.expect("focus", field)
    game.expect("typing", "true")
