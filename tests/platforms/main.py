"""Plays real programs through real platform stacks. `./dev platforms [NAME]..` installs what they need, and runs this."""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from rig import FEATURES, cargo


@dataclass
class Rig:
    """The script of its name, what that needs built, and the programs that it runs inside."""

    examples: list[str] = field(default_factory=lambda: ["probe"])
    features: str = FEATURES
    wrapper: list[str] = field(default_factory=list)


RIGS = {
    "wayland": Rig(),
    "x11": Rig(),
    "pad": Rig(wrapper=["umockdev-wrapper"]),
    "ime": Rig(wrapper=["dbus-run-session", "--"]),
    "reader": Rig(["probe", "demo"], FEATURES + ",screen-reader", ["dbus-run-session", "--"]),
    "windows": Rig([]),
    "macos": Rig([]),
    "bevy": Rig([]),
    "neovim": Rig([]),
}


def play(name: str, rig: Rig) -> list[str]:
    """Returns the lines of its checks. A rig that cannot be set up fails."""
    if rig.examples:
        cargo("build", "--locked", "--quiet", "--features", rig.features, *(f"--example={it}" for it in rig.examples))
    # No rig may reach the desktop that it was started from.
    desktop = ["DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS"]
    environment = {variable: value for variable, value in os.environ.items() if variable not in desktop}
    command = [*rig.wrapper, sys.executable, "-B", str(Path(__file__).with_name(f"{name}.py"))]
    lines = []
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            lines.append(line)
    if process.returncode != 0 or not lines:
        lines.append(f"FAILED  the rig ended with status {process.returncode}, for the reason above")
        print(lines[-1])
    return lines


def main() -> int:
    lines = []
    for name in sys.argv[1:]:
        print(f"\n{name}", flush=True)
        lines += play(name, RIGS[name])
    passed, failed = (sum(line.startswith(word) for line in lines) for word in ["ok ", "FAILED "])
    print(f"\n{passed} passed, {failed} failed")
    return 1 if failed else 0


sys.exit(main())
