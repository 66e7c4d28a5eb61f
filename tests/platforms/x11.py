"""X11: keyboard layouts, losing focus, a pointer that another program holds, and the ways out."""

import contextlib
import ctypes
import tempfile
import time
from pathlib import Path
from typing import Iterator

from rig import Program, output, run_checks, wait_for
from xvfb import display, edit, focus, probe, xdotool

# Key codes, named as on a US keyboard.
Q, E, A, EQUALS, BRACKET, CAPS, ALT, ALT_GR = 24, 26, 38, 21, 34, 66, 64, 108


@contextlib.contextmanager
def probe_with(*layout: str) -> Iterator[Program]:
    with display():
        # The server makes xdotool's keyboard at its first key, with the default layout.
        xdotool("key Shift_L")
        output("setxkbmap", *layout)
        with probe() as game:
            yield game


class OtherClient:
    """Stands in for a window manager."""

    def __init__(self) -> None:
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.xlib.XDefaultRootWindow.restype = ctypes.c_ulong
        self.connection = ctypes.c_void_p(self.xlib.XOpenDisplay(None))
        self.root = ctypes.c_ulong(self.xlib.XDefaultRootWindow(self.connection))

    def grab_pointer(self) -> bool:
        none, asynchronous = ctypes.c_ulong(0), 1
        return self.xlib.XGrabPointer(self.connection, self.root, 0, 0, asynchronous, asynchronous, none, none, none) == 0

    def let_go(self) -> None:
        self.xlib.XUngrabPointer(self.connection, ctypes.c_ulong(0))
        self.xlib.XSync(self.connection, 0)

    def can_grab_pointer(self) -> bool:
        could = self.grab_pointer()
        self.let_go()
        return could

    def take_focus(self) -> None:
        self.xlib.XSetInputFocus(self.connection, ctypes.c_ulong(0), 0, ctypes.c_ulong(0))
        self.xlib.XSync(self.connection, 0)


def german_altgr_and_dead_keys_type_and_leave_the_prompts_alone() -> None:
    with probe_with("de") as game:
        edit(game, "Name")
        xdotool(f"keydown {ALT_GR} key {Q} keyup {ALT_GR} key {EQUALS} {E}")
        game.expect("text.Name", "@é")
        assert game.values("legend.Q") == ["Q"]


def french_keys_type_and_shortcuts_go_by_their_letters() -> None:
    with probe_with("fr") as game:
        edit(game, "Name")
        xdotool(f"key {BRACKET} {E} keydown {ALT_GR} key {E} keyup {ALT_GR}")
        game.expect("text.Name", "ê€")
        xdotool(f"keydown Control_L key {Q} keyup Control_L key {A}")
        game.expect("text.Name", "q")
        game.expect("legend.Q", "A")


def caps_lock_as_ctrl_makes_a_shortcut() -> None:
    with probe_with("us", "-option", "ctrl:nocaps") as game:
        edit(game, "Name")
        xdotool(f"key {Q} {Q} keydown {CAPS} key {A} keyup {CAPS} key {E}")
        game.expect("text.Name", "e")


def a_hold_that_loses_focus_is_no_tap() -> None:
    with display(), probe() as game:
        xdotool("keydown F5 sleep 0.1")
        OtherClient().take_focus()
        game.expect("input", "WindowFocus(false)")
        xdotool("keyup F5")
        focus("Probe")
        xdotool("key Return")
        game.expect("said", "A")
        xdotool("key F5")
        game.expect("said", "tapped")
        assert game.values("said") == ["A", "tapped"]


def alt_tab_while_rebinding_binds_nothing() -> None:
    with display(), probe() as game:
        xdotool("mousemove {} {} click 1".format(*game.place_of("Jump")))
        game.expect("rebinding", "true")
        xdotool(f"keydown {ALT} sleep 0.1")
        OtherClient().take_focus()
        game.expect("rebinding", "false")
        assert game.values("jump") == ["J"]


def the_mouse_is_captured_once_another_program_lets_go_of_it() -> None:
    with display(), probe() as game:
        other = OtherClient()
        assert other.grab_pointer()
        game.command("play")
        game.expect("focus", "-")
        game.report()
        other.let_go()
        wait_for(lambda: time.sleep(0.3) or not other.can_grab_pointer(), lambda: "the game never grabbed it")
        assert game.values("diagnostic") == []


def the_clipboard_works_both_ways() -> None:
    with display(), probe() as game:
        edit(game, "Name")
        xdotool("key h i ctrl+a ctrl+x")
        wait_for(lambda: game.values("text.Name")[-2:] == ["hi", ""], lambda: "nothing was cut")
        assert output("xclip", "-selection", "clipboard", "-out") == "hi"
        output("sh", "-c", "printf Wren | xclip -selection clipboard >/dev/null 2>&1")
        xdotool("sleep 0.3 key ctrl+v")
        game.expect("text.Name", "Wren")


def a_video_menu_sets_the_size_and_vsync() -> None:
    with display(), probe() as game:
        game.command("vsync off")
        game.command("size 800 600")
        game.expect("size", "800 600")
        game.report()
        xdotool("mousemove {} {} click 1".format(*game.place_of("B")))
        game.expect("said", "B")
        assert game.latest("largest") == "[1280, 720]" and game.latest("backend") != "-"


def a_saved_size_from_a_larger_display_is_cut_to_this_one() -> None:
    with display(), probe(environment={"PROBE_VIDEO": '{"window_size": [16384, 500]}'}) as game:
        game.expect("size", "1280 500")


def the_game_gets_a_last_call_and_a_recording_outlives_a_panic() -> None:
    ends = {"quit": (0, ["now"]), "panic": (101, [])}
    for command, expected in ends.items():
        with tempfile.TemporaryDirectory() as folder, display(), probe(f"{folder}/input") as game:
            xdotool("key Down")
            game.expect("focus", "B")
            game.command(command)
            assert (game.status(), game.values("exiting")) == expected
            assert "press ArrowDown" in Path(folder, "input").read_text()


run_checks([
    german_altgr_and_dead_keys_type_and_leave_the_prompts_alone,
    french_keys_type_and_shortcuts_go_by_their_letters,
    caps_lock_as_ctrl_makes_a_shortcut,
    a_hold_that_loses_focus_is_no_tap,
    alt_tab_while_rebinding_binds_nothing,
    the_mouse_is_captured_once_another_program_lets_go_of_it,
    the_clipboard_works_both_ways,
    a_video_menu_sets_the_size_and_vsync,
    a_saved_size_from_a_larger_display_is_cut_to_this_one,
    the_game_gets_a_last_call_and_a_recording_outlives_a_panic,
])
