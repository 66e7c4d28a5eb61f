"""A Korean IME, ibus-hangul, on X11. It must run inside dbus-run-session."""

import os
import subprocess
import tempfile

from rig import Program, output, run_checks, running, wait_for
from xvfb import display, edit, probe, xdotool


def type_slowly(keys: str) -> None:
    xdotool(f"sleep 0.5 key --delay 100 {keys}")


def stop_in_mid_syllable(game: Program) -> None:
    edit(game, "Name")
    type_slowly("g k s r m f")
    game.expect("text.Name", "한")


def expect_the_syllable_in_its_own_field_alone(game: Program) -> None:
    edit(game, "Other")
    type_slowly("r k space")
    game.expect("text.Other", "가 ")
    assert game.latest("text.Name") == "한글"


def syllables_are_composed_and_committed() -> None:
    with probe() as game:
        edit(game, "Name")
        type_slowly("g k s r m")
        game.expect("text.Name", "한")
        type_slowly("f space")
        game.expect("text.Name", "한글 ")


def the_last_syllable_goes_once_into_the_field_that_is_left_for_another() -> None:
    with probe() as game:
        stop_in_mid_syllable(game)
        expect_the_syllable_in_its_own_field_alone(game)


def the_last_syllable_is_kept_when_a_button_is_clicked() -> None:
    with probe() as game:
        stop_in_mid_syllable(game)
        xdotool("sleep 0.3 mousemove {} {} click 1".format(*game.place_of("B")))
        game.expect("said", "B")
        expect_the_syllable_in_its_own_field_alone(game)


def enter_keeps_the_last_syllable_and_ends_the_edit() -> None:
    with probe() as game:
        edit(game, "Name")
        type_slowly("g k s Return")
        game.expect("typing", "false")
        game.expect("text.Name", "한")


with tempfile.TemporaryDirectory() as home, display():
    os.environ.update(HOME=home, XDG_CONFIG_HOME=home, GSETTINGS_BACKEND="keyfile", XMODIFIERS="@im=ibus", LC_ALL="C.UTF-8")
    output("gsettings", "set", "org.freedesktop.ibus.engine.hangul", "initial-input-mode", "hangul")
    output("gsettings", "set", "org.freedesktop.ibus.general", "use-global-engine", "true")
    quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with running(["ibus-daemon", "--xim", "--panel=disable"], **quiet):
        has_engine = lambda: subprocess.run(["ibus", "engine", "hangul"], **quiet).returncode == 0
        wait_for(has_engine, lambda: "ibus has no engine for Hangul")
        xdotool("sleep 2")
        run_checks([
            syllables_are_composed_and_committed,
            the_last_syllable_goes_once_into_the_field_that_is_left_for_another,
            the_last_syllable_is_kept_when_a_button_is_clicked,
            enter_keeps_the_last_syllable_and_ends_the_edit,
        ])
