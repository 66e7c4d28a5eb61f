"""Pads, from udev and evdev through gilrs."""

import contextlib
from typing import Iterator

from evdev import ABSOLUTE, HAT_Y, LEFT_TRIGGER, LEFT_Y, NO_NAME, PEDALS, SOUTH, STEAM, XBOX, Device, Model, UMockdev
from rig import Program, run_checks, wait_for
from xvfb import display, probe

# A process can have only one.
BED = UMockdev.Testbed.new()
NUMBERS = iter(range(1, 64))


@contextlib.contextmanager
def probe_with(*models: Model, environment: dict[str, str] = {}) -> Iterator[tuple[Program, list[Device]]]:
    devices = [Device(BED, next(NUMBERS), model) for model in models]
    try:
        with probe(environment={"UMOCKDEV_DIR": BED.get_root_dir(), **environment}) as game:
            yield game, devices
    finally:
        for device in devices:
            BED.remove_device("/sys" + device.path)


def a_pad_works_a_menu() -> None:
    with probe_with(XBOX) as (game, [pad]):
        game.expect("pads", "[[0]]")
        pad.send(ABSOLUTE, HAT_Y, 1, 0)
        pad.press(SOUTH)
        game.expect("said", "B")
        pad.send(ABSOLUTE, LEFT_Y, -30000, 0)
        game.expect("focus", "A")
        game.expect("method", "Pad(Xbox)")


def a_trigger_that_is_eased_off_stays_held() -> None:
    with probe_with(XBOX) as (game, [pad]):
        game.expect("pads", "[[0]]")
        game.command("play")
        game.expect("focus", "-")
        pad.send(ABSOLUTE, LEFT_TRIGGER, 150, 240, 140)
        game.expect_line("LeftTrigger, 0.54")
        game.report()
        assert game.values("aiming") == ["false", "true"]
        pad.send(ABSOLUTE, LEFT_TRIGGER, 20)
        game.expect("aiming", "false")


def two_alike_pads_keep_their_players_through_unplugging() -> None:
    with probe_with(XBOX, XBOX) as (game, pads):
        game.command("join")
        game.expect("pads", "[[0], [1]]")
        pads[1].unplug()
        game.expect("notice", "PadLost(PadId(1))")
        pads[1].plug()
        game.expect("notice", "PadReturned(PadId(1))")
        game.expect("pads", "[[0], [1]]")


def a_pad_that_steam_has_replaced_presses_once() -> None:
    with probe_with(XBOX, STEAM, environment={"SDL_GAMECONTROLLER_IGNORE_DEVICES": "0x054c/0x05c4,0x045e/0x028e"}) as (game, [real, twin]):
        wait_for(lambda: game.latest("pads") != "[[]]", lambda: "no pad came")
        for pad in [real, twin]:
            pad.press(SOUTH)
        twin.send(ABSOLUTE, HAT_Y, 1, 0)
        game.expect("focus", "B")
        assert (game.values("said"), game.latest("method")) == (["A"], "Pad(Xbox)")


def only_the_pads_of_the_except_list_count() -> None:
    with probe_with(XBOX, NO_NAME, environment={"SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT": "0x1234/0x5678"}) as (game, pads):
        wait_for(lambda: game.latest("pads") != "[[]]", lambda: "no pad came")
        for pad in pads:
            pad.press(SOUTH)
        pads[1].send(ABSOLUTE, HAT_Y, 1, 0)
        game.expect("focus", "B")
        assert (game.values("said"), game.latest("method")) == (["A"], "Pad(Generic)")


def pedals_neither_steer_nor_take_a_players_place() -> None:
    with probe_with(PEDALS, XBOX) as (game, [pedals, pad]):
        game.command("join")
        wait_for(lambda: game.latest("pads") in ["[[0], []]", "[[1], []]"], lambda: game.latest("pads"))
        pedals.send(ABSOLUTE, LEFT_Y, 32767)
        pad.press(SOUTH)
        game.expect("said", "A")
        (diagnostic,) = game.values("diagnostic")
        assert "Rudder Pedals" in diagnostic and game.values("focus") == ["A"]


def the_game_rumbles_a_pad() -> None:
    with probe_with(XBOX) as (game, [pad]):
        game.expect("pads", "[[0]]")
        game.command("rumble")
        is_half_and_quarter = lambda strong, weak: abs(strong - 32767) < 400 and abs(weak - 16383) < 400
        wait_for(lambda: any(is_half_and_quarter(*it) for it in pad.rumbles), lambda: f"it got {pad.rumbles}")
        wait_for(lambda: pad.rumbles[-1] == (0, 0), lambda: "it never stopped")


with display():
    run_checks([
        a_pad_works_a_menu,
        a_trigger_that_is_eased_off_stays_held,
        two_alike_pads_keep_their_players_through_unplugging,
        a_pad_that_steam_has_replaced_presses_once,
        only_the_pads_of_the_except_list_count,
        pedals_neither_steer_nor_take_a_players_place,
        the_game_rumbles_a_pad,
    ])
