"""Plays the examples of the Bevy plug-in under Xvfb, and runs its tests. Screenshots go to target/bevy/screenshots."""

import contextlib
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Callable, Iterator

from PIL import Image, ImageGrab

from rig import ROOT, TARGET, Program, run_checks, started, wait_for
from xvfb import display, focus, xdotool

BUILD = TARGET / "bevy"
SCREENSHOTS = BUILD / "screenshots"
SCENE, MARKER, ACCENT = (40, 90, 70), (255, 0, 0), (0x5A, 0xD1, 0xFF)


def cargo(task: str, *arguments: str) -> None:
    # Bevy names a newer compiler than it needs.
    options = ["--release", "--locked", "--quiet", "--ignore-rust-version", "--target-dir", str(BUILD)]
    subprocess.run(["cargo", task, *options, *arguments], cwd=ROOT / "bevy", check=True, stdout=2)


def is_near(pixel: tuple, color: tuple, tolerance: int = 3) -> bool:
    return all(abs(one - other) <= tolerance for one, other in zip(pixel, color))


def count(picture: Image.Image, color: tuple, tolerance: int = 3) -> int:
    return sum(number for number, pixel in picture.getcolors(1 << 24) if is_near(pixel, color, tolerance))


def expect_picture(name: str, is_right: Callable[[Image.Image], object]) -> None:
    """Waits until the screen is right, and keeps its last picture."""

    def look() -> object:
        picture = ImageGrab.grab(xdisplay="").convert("RGB")
        picture.save(SCREENSHOTS / f"{name}.png")
        return is_right(picture)

    wait_for(look, lambda: f"the screen is wrong; look at {name}.png")


@contextlib.contextmanager
def arena() -> Iterator[tuple[Program, Path]]:
    """The example, with a copy of its files."""
    xdotool("mousemove 5 5")
    with tempfile.TemporaryDirectory() as folder:
        assets = Path(shutil.copytree(ROOT / "bevy/assets", Path(folder) / "assets"))
        with started(str(BUILD / "release/examples/arena"), environment={"BEVY_ASSET_ROOT": folder}) as game:
            game.expect("ready", "true")
            focus("Arena")
            yield game, assets
            faults = [line for line in game.lines if "ERROR" in line or "panicked" in line]
            assert not faults, faults


def open_menu(game: Program) -> None:
    xdotool("key Escape")
    game.expect("focus", "Weiter")
    expect_picture("menu", lambda picture: count(picture, ACCENT, 24) > 5000)


def its_tests_without_a_window_pass() -> None:
    cargo("test", "--test", "headless")


def the_manuals_samples_compile() -> None:
    cargo("test", "--doc")


def the_pause_menu_opens_resumes_and_quits() -> None:
    assert len((ROOT / "bevy/examples/pause.rs").read_text().splitlines()) < 40
    with started(str(BUILD / "release/examples/pause")) as game:
        focus("pause")
        is_plain = lambda picture: len(picture.getcolors(1 << 24)) == 1 and picture.getpixel((0, 0)) != (0, 0, 0)
        is_paused = lambda picture: count(picture, (255, 195, 90), 40) > 5000
        for key, name, is_right in [("Return", "playing", is_plain), ("Escape", "paused", is_paused)] * 2:
            xdotool(f"sleep 0.5 key {key}")
            expect_picture(name, is_right)
        xdotool("sleep 0.5 key Down sleep 0.2 key Return")
        assert game.status() == 0, game.lines


def a_marker_follows_its_entity_in_exact_colours_over_an_hdr_camera() -> None:
    with arena() as (game, _):
        # The entity is 1 up and 6 ahead, and the camera sees 45 degrees of the window's 720 rows.
        expect_picture("arena", lambda it: is_near(it.getpixel((640, 205)), MARKER) and is_near(it.getpixel((20, 20)), SCENE))
        xdotool("key d")
        expect_picture("moved", lambda it: is_near(it.getpixel((785, 205)), MARKER) and is_near(it.getpixel((640, 205)), SCENE))


def a_surface_is_drawn_in_the_scene_and_clicked() -> None:
    with arena() as (game, _):
        wait_for(lambda: game.place_of("Open") != (0, 0), lambda: "the surface is never in view")
        expect_picture("surface", lambda picture: not is_near(picture.getpixel(game.place_of("Open")), SCENE, 12))
        xdotool("mousemove {} {} sleep 0.3 click 1".format(*game.place_of("Open")))
        game.expect("gate", "open")


def a_menu_keeps_its_keys_from_the_game_and_frees_the_cursor() -> None:
    with arena() as (game, _):
        xdotool("key F3 sleep 0.3 keydown w")
        game.expect("held", "[KeyW]")
        wait_for(lambda: game.latest("cursor") in ["Locked false", "Confined false"], lambda: "the mouse is not captured")
        open_menu(game)
        game.expect("held", "[]")
        game.expect("cursor", "None true")
        xdotool("keyup w key Down sleep 0.3 key Return sleep 0.3 type Ada")
        game.expect("typed", "Ada")
        xdotool("key ctrl+a ctrl+c End ctrl+v")
        game.expect("typed", "AdaAda")
        assert game.values("hero") == ["0"], game.values("hero")


def saving_a_file_changes_the_open_menu() -> None:
    with arena() as (game, assets):
        open_menu(game)
        (assets / "de.ftl").write_text("paused = Pause\nresume = Los\n", encoding="utf-16")
        game.expect("focus", "Los")
        (assets / "theme.dui").write_text("theme { Accent = #FF40C0 }")
        expect_picture("theme", lambda picture: count(picture, (0xFF, 0x40, 0xC0), 32) > 5000)
        Image.new("RGB", (8, 8), (0, 255, 0)).save(assets / "green.png")
        menu = assets / "menu.dui"
        menu.write_text(menu.read_text().replace("gem.png", "green.png"))
        expect_picture("reloaded", lambda picture: count(picture, (0, 255, 0)) > 900)


def a_split_screen_has_a_camera_for_each_player() -> None:
    with arena() as (game, _):
        xdotool("key F2")
        halves = lambda picture: [picture.crop((left, 0, left + 640, 720)) for left in (0, 640)]
        is_split = lambda left, right: count(left, MARKER) > 400 and count(right, MARKER) == 0 and 0 < count(right, SCENE) < 640 * 700
        expect_picture("split", lambda picture: is_near(picture.getpixel((320, 205)), MARKER) and is_split(*halves(picture)))
        xdotool("key F4")
        expect_picture("shrunk", lambda picture: count(picture.crop((0, 0, 320, 180)), MARKER) > 50)


def a_2d_camera_in_a_part_of_the_window_has_markers_and_surfaces() -> None:
    with arena() as (game, _):
        xdotool("key F5")
        # A world unit is 200 pixels, around the middle of the right half.
        expect_picture("2d", lambda it: is_near(it.getpixel((960, 150)), MARKER) and is_near(it.getpixel((960, 480)), (30, 36, 54), 25))
        xdotool("mousemove {} {} sleep 0.3 click 1".format(*game.place_of("Open")))
        game.expect("gate", "open")


cargo("build", "--example", "pause", "--example", "arena")
SCREENSHOTS.mkdir(exist_ok=True)
with display():
    run_checks([
        its_tests_without_a_window_pass,
        the_manuals_samples_compile,
        the_pause_menu_opens_resumes_and_quits,
        a_marker_follows_its_entity_in_exact_colours_over_an_hdr_camera,
        a_surface_is_drawn_in_the_scene_and_clicked,
        a_menu_keeps_its_keys_from_the_game_and_frees_the_cursor,
        saving_a_file_changes_the_open_menu,
        a_split_screen_has_a_camera_for_each_player,
        a_2d_camera_in_a_part_of_the_window_has_markers_and_surfaces,
    ])
