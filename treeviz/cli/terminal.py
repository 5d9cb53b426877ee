"""Writing to a terminal, a pipe or a file."""

import atexit
import errno
import gc
import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from treeviz.errors import Cure, TreevizError, Wording
from treeviz.progress import watched_by
from treeviz.words import one_line

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141
SECONDS_BETWEEN_DRAWINGS = 0.25


def with_flag(cure: Cure, command: str = "") -> str:
    if not cure.option:
        return cure.action
    prefix = "--no-" if cure.switch is False else "--"
    return f"{cure.action} ({command}{prefix}{cure.option.replace('_', '-')})"


def guarded(command: Callable[[], int], wording: Wording = with_flag) -> int:
    """Run a command, and turn whatever a user can cause into an exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console shows what it can. A file gets UTF-8, where Windows would choose a lossy code page.
            keep = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keep else "utf-8", errors="backslashreplace")
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()  # also after --help, which exits
    except TreevizError as error:
        warn(f"Error: {error.message.worded(wording)}")
        return BAD_INPUT
    except MemoryError:
        warn("Error: there is not enough memory. Use fewer rows, or set --max-depth.")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would complain
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
            return CLOSED_PIPE
        warn(f"Error: {error}.")
        return BAD_INPUT


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For a command that soon ends. Searching for cycles, at the exit above all, would take a fifth of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def say(*lines: str) -> None:
    say_all(lines)


def say_all(lines: Iterable[str]) -> None:
    """The one way that users' text reaches a terminal."""
    sys.stdout.writelines(f"{one_line(line)}\n" for line in lines)


def say_csv(text: str) -> None:
    """A file or a pipe gets the cells as they are, and a terminal only what is printable."""
    if sys.stdout.isatty():
        say_all(text.removesuffix("\n").split("\n"))
    else:
        sys.stdout.write(text)


def warn(line: str) -> None:
    print(one_line(line), file=sys.stderr)


def say_table(records: Sequence[Mapping[str, object]]) -> None:
    """Columns that line up: words to the left, and figures to the right."""
    rows = [list(records[0])]
    for record in records:
        rows.append([f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in record.values()])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligns = [str.ljust if cell[:1].isalpha() else str.rjust for cell in rows[1]]
    for row in rows:
        say("  ".join(align(cell, width) for align, cell, width in zip(aligns, row, widths, strict=True)).rstrip())


@contextmanager
def showing_progress(doing: str) -> Iterator[None]:
    """Say what is going on and how far it is, on a terminal only, and wipe it afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    # Half the width, since a Chinese character takes two cells and a wrapped line could not be wiped.
    room = max(shutil.get_terminal_size().columns - len(" 100% "), 0) // 2
    line = one_line(f"{doing}...")[:room]
    next_drawing = time.monotonic() + SECONDS_BETWEEN_DRAWINGS

    def draw(share: float) -> None:
        nonlocal next_drawing
        if time.monotonic() >= next_drawing:
            next_drawing = time.monotonic() + SECONDS_BETWEEN_DRAWINGS
            print(f"\r{line} {share:4.0%}", end="", file=sys.stderr, flush=True)

    print(line, end="", file=sys.stderr, flush=True)
    try:
        with watched_by(draw):
            yield
    finally:
        print(f"\r{' ' * (2 * len(line) + len(' 100%'))}\r", end="", file=sys.stderr, flush=True)
