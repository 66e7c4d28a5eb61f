"""A headless sway, and a keyboard and mouse for it that speak the Wayland protocol themselves."""

import contextlib
import os
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Iterator

from rig import output, running, wait_for

WIDTH, HEIGHT = 1280, 720
CONFIG = f"""
output HEADLESS-1 resolution {WIDTH}x{HEIGHT}
default_border none
default_floating_border none
xwayland disable
swaybg_command -
seat * pointer_constraint enable
"""
KEYMAP = b"""xkb_keymap {
    xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+us" };
};\0"""
# The kernel's codes.
KEYS = {"A": 30, "C": 46, "H": 35, "I": 23, "V": 47, "X": 45, "Enter": 28, "Ctrl": 29, "Down": 108}
LEFT_BUTTON = 272
CTRL_MASK = 4
DISPLAY = 1


@contextlib.contextmanager
def compositor() -> Iterator["Hand"]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config").write_text(CONFIG)
        # sway refuses to run as root, but serves root's programs.
        as_user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"] if os.geteuid() == 0 else []
        if as_user:
            shutil.chown(folder, "nobody")
        os.environ.update(XDG_RUNTIME_DIR=folder)
        for stale in ["WAYLAND_DISPLAY", "SWAYSOCK"]:
            os.environ.pop(stale, None)
        environment = os.environ | {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
        log = Path(folder, "log")
        command = [*as_user, "sway", "--config", f"{folder}/config"]
        with log.open("w") as file, running(command, env=environment, stdout=file, stderr=subprocess.STDOUT):
            wait_for(lambda: list(Path(folder).glob("sway-ipc.*")), lambda: f"sway did not start: {log.read_text()}")
            os.environ.update(WAYLAND_DISPLAY="wayland-1", SWAYSOCK=str(next(Path(folder).glob("sway-ipc.*"))))
            swaymsg("nop")
            yield Hand(connect())


def swaymsg(command: str) -> None:
    output("swaymsg", command)


def connect() -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(os.path.join(os.environ["XDG_RUNTIME_DIR"], os.environ["WAYLAND_DISPLAY"]))
    return connection


def words(*numbers: int) -> bytes:
    return struct.pack(f"={len(numbers)}I", *(number & 0xFFFFFFFF for number in numbers))


class Hand:
    """wlroots' virtual keyboard and pointer. A request is an object's id, its size and number, and its arguments."""

    def __init__(self, connection: socket.socket):
        self.connection, self.events, self.last_id = connection, connection.makefile("rb"), DISPLAY
        self.registry = self.create(DISPLAY, 1)
        self.globals = [body for sender, body in self.round_trip() if sender == self.registry]
        seat = self.bind(b"wl_seat")
        self.pointer = self.create(self.bind(b"zwlr_virtual_pointer_manager_v1"), 0, words(seat))
        self.keyboard = self.create(self.bind(b"zwp_virtual_keyboard_manager_v1"), 0, words(seat))
        with tempfile.TemporaryFile() as keymap:
            keymap.write(KEYMAP)
            keymap.flush()
            socket.send_fds(connection, [words(self.keyboard, 16 << 16, 1, len(KEYMAP))], [keymap.fileno()])
            self.round_trip()

    def request(self, target: int, number: int, arguments: bytes = b"") -> None:
        self.connection.sendall(words(target, (8 + len(arguments)) << 16 | number) + arguments)

    def create(self, target: int, number: int, arguments: bytes = b"") -> int:
        """For a request whose last argument is the id of a new object."""
        self.last_id += 1
        self.request(target, number, arguments + words(self.last_id))
        return self.last_id

    def bind(self, interface: bytes) -> int:
        # The announcement has the same arguments as the request, and ends on the newest version.
        announcement = next(body for body in self.globals if body[8:].startswith(interface + b"\0"))
        return self.create(self.registry, 0, announcement[:-4] + words(1))

    def round_trip(self) -> list[tuple[int, bytes]]:
        """Waits until sway has handled all requests, and returns the events that came, each with its sender."""
        callback, events = self.create(DISPLAY, 0), []
        while not events or events[-1][0] != callback:
            sender, header = struct.unpack("=2I", self.events.read(8))
            events.append((sender, self.events.read((header >> 16) - 8)))
            assert (sender, header & 0xFFFF) != (DISPLAY, 0), f"sway refused a request: {events[-1]}"
        return events

    def timed(self, target: int, number: int, *arguments: int) -> None:
        self.request(target, number, words(time.monotonic_ns() // 1_000_000, *arguments))
        if target == self.pointer:
            self.request(self.pointer, 4)
        self.round_trip()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.timed(self.keyboard, 1, KEYS[key], 1)
            self.timed(self.keyboard, 1, KEYS[key], 0)

    def shortcut(self, *keys: str) -> None:
        self.timed(self.keyboard, 1, KEYS["Ctrl"], 1)
        self.request(self.keyboard, 2, words(CTRL_MASK, 0, 0, 0))
        self.press(*keys)
        self.timed(self.keyboard, 1, KEYS["Ctrl"], 0)
        self.request(self.keyboard, 2, words(0, 0, 0, 0))

    def move_to(self, x: int, y: int, width: int = WIDTH, height: int = HEIGHT) -> None:
        """To a point of the whole output, as if that were of this size."""
        self.timed(self.pointer, 1, x, y, width, height)

    def move_by(self, x: int, y: int) -> None:
        self.timed(self.pointer, 0, x * 256, y * 256)

    def click(self) -> None:
        self.timed(self.pointer, 2, LEFT_BUTTON, 1)
        self.timed(self.pointer, 2, LEFT_BUTTON, 0)
