"""What all rigs share: building, running a program and waiting for what it prints, and reporting each check."""

import contextlib
import os
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Callable, Iterator, Sequence

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
# Those of the tests, to share their build.
FEATURES = "cli,gamepad,thai"
# Only a failing check waits this many seconds.
PATIENCE = float(os.environ.get("PATIENCE", 60))


def cargo(*arguments: str) -> str:
    """Runs cargo on the project, and returns its standard output."""
    return subprocess.run(["cargo", *arguments], cwd=ROOT, check=True, text=True, stdout=subprocess.PIPE).stdout


def example(name: str) -> str:
    return str(TARGET / "debug/examples" / name)


def output(*command: str) -> str:
    done = subprocess.run(command, text=True, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, f"{' '.join(command)}: {done.stderr or done.stdout}"
    return done.stdout.strip()


def wait_for(condition: Callable[[], object], what: Callable[[], str]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, what()
        time.sleep(0.02)


@contextlib.contextmanager
def running(command: Sequence[str], **options) -> Iterator[subprocess.Popen]:
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()


class Program:
    """A running program that prints lines of `NAME VALUE`, as probe.rs does."""

    def __init__(self, process: subprocess.Popen):
        self.process = process
        self.lines: list[str] = []
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self) -> None:
        for line in self.process.stdout:
            self.lines.append(line.rstrip("\r\n"))

    def values(self, name: str) -> list[str]:
        """All that it has printed under a name, oldest first."""
        return [value for known, _, value in (line.partition(" ") for line in list(self.lines)) if known == name]

    def latest(self, name: str) -> str:
        wait_for(lambda: self.values(name), lambda: self._failure(f"it never printed {name}"))
        return self.values(name)[-1]

    def expect(self, name: str, value: str) -> None:
        """Waits until this is the latest value."""
        wait_for(lambda: self.values(name)[-1:] == [value], lambda: self._failure(f"{name} is not {value!r}"))

    def expect_line(self, words: str) -> None:
        """Waits until any line has these words."""
        wait_for(lambda: any(words in line for line in self.lines), lambda: self._failure(f"no line has {words!r}"))

    def place_of(self, widget: str) -> tuple[int, int]:
        x, y = self.latest(f"at.{widget}").split()
        return int(x), int(y)

    def command(self, line: str) -> None:
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def report(self) -> tuple[int, float]:
        """Its count of frames, and the seconds of the longest. It has then also run a frame since the call."""
        before = len(self.values("report"))
        self.command("report")
        wait_for(lambda: len(self.values("report")) > before, lambda: self._failure("it runs no frames"))
        frames, longest = self.latest("report").split()
        return int(frames), float(longest)

    def status(self) -> int:
        """Waits for its end."""
        status = self.process.wait(PATIENCE)
        self.reader.join(PATIENCE)
        return status

    def _failure(self, what: str) -> str:
        return f"{what}; its last lines were {self.lines[-12:]}"


@contextlib.contextmanager
def started(*command: str, environment: dict[str, str | None] = {}, **options) -> Iterator[Program]:
    """A variable that is None is taken out of the program's environment."""
    variables = {name: value for name, value in (os.environ | environment).items() if value is not None}
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    with running(command, env=variables, **pipes, **options) as process:
        yield Program(process)


def run_checks(checks: Sequence[Callable[[], None]]) -> None:
    """Runs each whose name has the words of the command line, and prints a line that main.py counts."""
    for check in checks:
        if all(word in check.__name__ for word in sys.argv[1:]):
            name = check.__name__.replace("_", " ")
            try:
                check()
                print(f"ok      {name}", flush=True)
            except Exception as error:
                line = [it for it in traceback.extract_tb(error.__traceback__) if it.name == check.__name__][0].lineno
                print(f"FAILED  {name} (line {line}): {error!r}", flush=True)
