"""Wayland, under sway with no X server."""

import contextlib
import os
import subprocess
import time
from pathlib import Path
from typing import Iterator

from rig import Program, example, output, run_checks, started, wait_for
from sway import Hand, compositor, connect, swaymsg


@contextlib.contextmanager
def probe(hand: Hand, **options) -> Iterator[Program]:
    hand.move_to(5, 5)
    with started(example("probe"), **options) as game:
        game.expect_line("WindowFocus(true)")
        game.expect("size", "1280 720")
        game.report()
        yield game


def click(hand: Hand, game: Program, widget: str) -> None:
    """For a window that fills the output."""
    game.report()
    width, height = map(int, game.latest("size").split())
    hand.move_to(*game.place_of(widget), width, height)
    hand.click()


def type_hi(hand: Hand, game: Program) -> None:
    click(hand, game, "Name")
    game.expect("typing", "true")
    hand.press("H", "I")
    game.expect("text.Name", "hi")


def cpu_seconds(game: Program) -> float:
    user, system = Path(f"/proc/{game.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def keys_and_the_pointer_work_a_menu() -> None:
    with compositor() as hand, probe(hand) as game:
        hand.press("Down", "Enter")
        game.expect("said", "B")
        click(hand, game, "A")
        game.expect("said", "A")
        assert game.values("diagnostic") == []


def the_mouse_is_captured_while_the_game_is_played() -> None:
    with compositor() as hand, probe(hand) as game:
        hand.move_to(100, 100)
        game.command("play")
        game.expect("focus", "-")
        game.report()
        game.report()
        hand.move_by(30, 0)
        game.expect_line("MouseMotion(Vec2(30.0, 0.0))")
        game.report()
        assert not any("PointerMoved(Vec2(130" in line for line in game.lines)
        game.command("menu")
        game.expect("focus", "A")
        click(hand, game, "B")
        game.expect("said", "B")


def the_clipboard_works_both_ways() -> None:
    with compositor() as hand, probe(hand) as game:
        type_hi(hand, game)
        hand.shortcut("A", "X")
        game.expect("text.Name", "")
        assert output("wl-paste") == "hi"
        subprocess.run(["wl-copy", "Wrén"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(lambda: output("wl-paste") == "Wrén", lambda: "wl-copy did not copy")
        hand.shortcut("V")
        game.expect("text.Name", "Wrén")


def with_no_clipboard_cut_loses_nothing() -> None:
    with compositor() as hand, connect() as connection:
        # The window gets a connection, and the clipboard no way to make one.
        environment = {"WAYLAND_SOCKET": str(connection.fileno()), "WAYLAND_DISPLAY": None}
        with probe(hand, environment=environment, pass_fds=[connection.fileno()]) as game:
            type_hi(hand, game)
            hand.shortcut("A", "X", "V", "V")
            game.expect("text.Name", "hihi")
            (diagnostic,) = game.values("diagnostic")
            assert "only within the game" in diagnostic


def clicks_land_at_a_fractional_scale() -> None:
    with compositor() as hand, probe(hand) as game:
        swaymsg("output HEADLESS-1 scale 1.5")
        # A sway that lacks the protocol for fractions asks for twice the size, and scales that down.
        wait_for(lambda: game.latest("scale") in ["1.5", "2"], lambda: "the scale did not arrive")
        time.sleep(0.5)
        game.report()
        click(hand, game, "B")
        game.expect("said", "B")


def the_game_resizes_its_window_and_goes_fullscreen() -> None:
    with compositor() as hand, probe(hand) as game:
        swaymsg("floating enable")
        time.sleep(1)
        game.command("size 800 600")
        game.expect("size", "800 600")
        game.report()
        swaymsg("move position 0 0")
        time.sleep(0.5)
        hand.move_to(*game.place_of("B"))
        hand.click()
        game.expect("said", "B")
        game.command("fullscreen")
        game.expect("size", "1280 720")
        game.command("size 640 480")
        game.report()
        game.command("windowed")
        game.expect("size", "640 480")
        assert game.values("mode") == ["Windowed", "Fullscreen", "Windowed"]


def a_saved_video_setting_comes_back_as_it_was_at_twice_the_scale() -> None:
    for mode in ["Windowed", "Fullscreen"]:
        video = f'{{"mode":"{mode}","window_size":[400,300],"vsync":false}}'
        with compositor():
            swaymsg('output HEADLESS-1 scale 2; for_window [title="Probe"] floating enable')
            with started(example("probe"), environment={"PROBE_VIDEO": video}) as game:
                game.expect("size", "800 600" if mode == "Windowed" else "1280 720")
                game.report()
                swaymsg("kill")
                assert (game.status(), game.values("saved"), game.values("mode")) == (0, [video], [mode]), game.lines


def a_hidden_window_neither_spins_nor_leaps() -> None:
    for vsync in ["on", "off"]:
        with compositor() as hand, probe(hand) as game:
            game.command(f"vsync {vsync}")
            game.command("animate")
            game.report()
            swaymsg("workspace elsewhere")
            game.expect_line("WindowFocus(false)")
            time.sleep(1)
            before = cpu_seconds(game)
            time.sleep(2)
            assert cpu_seconds(game) - before < 0.2
            swaymsg("workspace 1")
            assert game.report()[1] <= 0.5


def closing_the_window_gives_the_game_a_last_call() -> None:
    with compositor() as hand, probe(hand) as game:
        swaymsg("kill")
        assert (game.status(), game.values("exiting")) == (0, ["now"])


def with_no_compositor_the_game_is_told_why() -> None:
    with started(example("probe"), environment={"WAYLAND_DISPLAY": "nowhere"}) as game:
        assert game.status() == 1
        assert "compositor" in "".join(game.lines) and "panicked" not in "".join(game.lines), game.lines


run_checks([
    keys_and_the_pointer_work_a_menu,
    the_mouse_is_captured_while_the_game_is_played,
    the_clipboard_works_both_ways,
    with_no_clipboard_cut_loses_nothing,
    clicks_land_at_a_fractional_scale,
    the_game_resizes_its_window_and_goes_fullscreen,
    a_saved_video_setting_comes_back_as_it_was_at_twice_the_scale,
    a_hidden_window_neither_spins_nor_leaps,
    closing_the_window_gives_the_game_a_last_call,
    with_no_compositor_the_game_is_told_why,
])
