"""Windows, as far as Wine stands in for it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from rig import FEATURES, ROOT, TARGET, cargo, output, run_checks, started
from xvfb import display, focus, xdotool

TRIPLE = "x86_64-pc-windows-gnu"
PREFIX = TARGET / "wine"
# These start cargo, a shell or an X server.
NEEDS_LINUX = ["window::", "project::", "proof::limits::", "build_script"]
FILES = ["settings::", "editor::", "markup::reload::"]


def build() -> dict[str, str]:
    """Returns each program by its name."""
    options = ["--locked", "--quiet", "--target", TRIPLE, "--features", FEATURES, "--message-format=json-render-diagnostics"]
    messages = map(json.loads, cargo("build", *options, "--test=suite", "--example=minimal", "--example=probe").splitlines())
    return {it["target"]["name"]: it["executable"] for it in messages if it.get("executable")}


def set_up_wine() -> None:
    os.environ.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=", WGPU_BACKEND="vulkan")
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    # One test needs a system font with Armenian letters.
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", PREFIX / "drive_c/windows/Fonts")
    if not library.exists():
        output("x86_64-w64-mingw32-gcc", "-shared", "-o", str(library), str(Path(__file__).with_name("process_prng.c")))


def run_suite(chosen: list[str], skipped: list[str]) -> None:
    command = ["wine", PROGRAMS["suite"], *chosen, *(f"--skip={it}" for it in skipped + NEEDS_LINUX)]
    report = subprocess.run(command, cwd=ROOT, text=True, errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    (PREFIX / "suite.log").write_text(report)
    count = re.search(r"test result: ok\. ([1-9]\d*) passed", report)
    assert count, re.findall(r"test (\S+) \.\.\. FAILED", report) or report[-500:]
    print(f"        {count[1]} tests:")


def the_headless_tests_pass() -> None:
    run_suite([], ["drawing::", *FILES])


def files_are_saved_and_reloaded() -> None:
    run_suite(FILES, ["drawing::"])


def the_snapshots_match_on_vulkan() -> None:
    run_suite(["drawing::"], [])


def the_minimal_menu_is_played_in_a_window() -> None:
    xdotool("mousemove 5 5")
    with started("wine", PROGRAMS["minimal"]) as game:
        focus("Proscenium")
        xdotool("sleep 2 key Down Return")
        game.expect_line("Options")
        xdotool("key Down Return")
        assert game.status() == 0 and game.lines[-1] == "Quit", game.lines


def a_field_is_typed_in_cut_and_pasted() -> None:
    xdotool("mousemove 5 5")
    with started("wine", PROGRAMS["probe"]) as game:
        game.expect("focus", "A")
        focus("Probe")
        xdotool("sleep 1 key Down Down Return")
        game.expect("typing", "true")
        xdotool("key --delay 100 shift+h i ctrl+a ctrl+x ctrl+v ctrl+v")
        game.expect("text.Name", "HiHi")
        game.command("quit")
        assert (game.status(), game.values("exiting")) == (0, ["now"])


output("rustup", "target", "add", TRIPLE)
PROGRAMS = build()
with display():
    set_up_wine()
    try:
        run_checks([
            the_headless_tests_pass,
            files_are_saved_and_reloaded,
            the_snapshots_match_on_vulkan,
            a_field_is_typed_in_cut_and_pasted,
            # This one is last. It quits while Enter is down, and Wine may then tell the next program that Enter is still held.
            the_minimal_menu_is_played_in_a_window,
        ])
    finally:
        subprocess.run(["wineserver", "--kill"])
