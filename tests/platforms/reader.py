"""A screen reader's view through AT-SPI, and what Orca says. It must run inside dbus-run-session."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator

from rig import example, output, run_checks, running, started, wait_for
from xvfb import display, focus, probe, xdotool


def descendants(node) -> Iterator:
    for child in filter(None, node):
        yield child
        yield from descendants(child)


def find(name: str, role: str):
    """Waits for a node, as a reader would find it."""
    found = []

    def search() -> list:
        desktop = pyatspi.Registry.getDesktop(0)
        found[:] = [node for node in descendants(desktop) if (node.name, node.getRoleName()) == (name, role)]
        return found

    names = lambda: [(node.name, node.getRoleName()) for node in descendants(pyatspi.Registry.getDesktop(0))]
    wait_for(search, lambda: f"there is no {role} {name!r} among {names()}")
    return found[0]


def the_demos_settings_are_read_and_worked() -> None:
    with started(example("demo"), "--guest"):
        focus("Shardkeeper")
        xdotool("sleep 2")
        find("Settings", "push button").queryAction().doAction(0)
        slider = find("Field of view", "slider").queryValue()
        assert (slider.minimumValue, slider.maximumValue) == (40, 90)
        xdotool("sleep 2")
        slider.currentValue = 70
        wait_for(lambda: slider.currentValue == 70, lambda: f"it is {slider.currentValue}")
        switch = find("Reduced motion", "toggle button")
        switch.queryAction().doAction(0)
        wait_for(lambda: switch.getState().contains(pyatspi.STATE_PRESSED), lambda: "it is still off")


def a_field_is_read_by_words_and_its_caret_is_moved() -> None:
    with probe() as game:
        field = find("Name", "entry")
        field.queryAction().doAction(0)
        game.expect("typing", "true")
        xdotool("key o n e space t w o")
        text = field.queryText()
        wait_for(lambda: text.getText(0, -1) == "one two", lambda: f"it reads {text.getText(0, -1)!r}")
        assert tuple(text.getStringAtOffset(5, pyatspi.TEXT_GRANULARITY_WORD)) == ("two", 4, 7)
        text.setCaretOffset(3)
        wait_for(lambda: text.caretOffset == 3, lambda: f"the caret is at {text.caretOffset}")
        xdotool("key s")
        game.expect("text.Name", "ones two")


def orca_speaks_the_control_that_gets_focus() -> None:
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "log")
        command = ["orca", "--replace", "--disable", "braille", "--user-prefs", home, "--debug-file", str(log)]
        speech = lambda: [line for line in log.read_text(errors="replace").splitlines() if "SPEECH OUTPUT" in line] if log.exists() else []
        with running(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), probe():
            find("B", "push button")

            def has_spoken() -> bool:
                xdotool("key Down sleep 0.5 key Up sleep 0.5")
                return any("'B push button" in line for line in speech())

            wait_for(has_spoken, lambda: f"it said {speech()[-5:]}")


def with_no_bus_the_game_works_and_says_so() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with probe(environment={"DBUS_SESSION_BUS_ADDRESS": None, "XDG_RUNTIME_DIR": folder}) as game:
            xdotool("key Return")
            game.expect("said", "A")
            (diagnostic,) = game.values("diagnostic")
            assert "D-Bus" in diagnostic and "panicked" not in "".join(game.lines), game.lines


with display():
    os.environ.update(GSETTINGS_BACKEND="memory")
    output("dbus-update-activation-environment", "GSETTINGS_BACKEND", "DISPLAY")
    for setting in ["IsEnabled", "ScreenReaderEnabled"]:
        output(
            "dbus-send", "--session", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus",
            "org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status", f"string:{setting}", "variant:boolean:true",
        )
    # It connects to the bus as it is imported.
    import pyatspi

    run_checks([
        the_demos_settings_are_read_and_worked,
        a_field_is_read_by_words_and_its_caret_is_moved,
        orca_speaks_the_control_that_gets_focus,
        with_no_bus_the_game_works_and_says_so,
    ])
