"""Running a user's own program on an input. There is no sandbox."""

import os
import re
import secrets
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, NamedTuple

import psutil

from simulation.judging.findings import visible
from webapp.cli.options import BadInput

_MARK = "PATIENCE_RUN"
_NOT_FOUND = (126, 127, 9009)
_ERRORS_KEPT = 600
_SPARE_LINES = 20_000
#: Closing the terminal sends SIGHUP, or on Windows SIGBREAK.
_ENDINGS = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, n)]
_BUILT_IN = {"", "call", "cd", "echo", "exit", "for", "if", "set", "type"}
#: Without the second, a program built with a sanitizer would refuse to start under stdbuf.
_PLAIN_OUTPUT = {"PYTHONUNBUFFERED": "1", "ASAN_OPTIONS": "verify_asan_link_order=0"}
_COLOURING = {"FORCE_COLOR", "CLICOLOR_FORCE"}


class Ran(NamedTuple):
    failure: str  #: empty if it ended well
    errors: str  #: the end of its standard error


def run_solution(
    command: str,
    given: BinaryIO,
    output: BinaryIO,
    seconds: float,
    most_bytes: int,
    must_start: bool = True,
    folder: str | None = None,
) -> Ran:
    """Unless it `must_start`, a command that is not found is one more crash."""
    mark, errors, flooded = secrets.token_hex(8), bytearray(), threading.Event()

    def keep_output(block: bytes) -> None:
        room = most_bytes - output.tell()
        output.write(block[:room])
        if len(block) > room:
            flooded.set()

    def keep_errors(block: bytes) -> None:
        errors[:] = (errors + block)[-_ERRORS_KEPT:]

    pipes = [os.pipe(), os.pipe()]
    readers = [
        threading.Thread(target=_drain, args=(ours, keep), daemon=True)
        for (ours, _), keep in zip(pipes, (keep_output, keep_errors), strict=True)
    ]
    inherited = {name: value for name, value in os.environ.items() if name not in _COLOURING}
    given.seek(0)
    process = subprocess.Popen(
        _line_by_line(command),
        shell=True,
        stdin=given,
        stdout=pipes[0][1],
        stderr=pipes[1][1],
        cwd=folder,
        env=_PLAIN_OUTPUT | inherited | {_MARK: mark},
        start_new_session=True,
    )
    was = {end: signal.signal(end, lambda number, _: sys.exit(128 + number)) for end in _ENDINGS}
    try:
        for (_, theirs), reader in zip(pipes, readers, strict=True):
            os.close(theirs)
            reader.start()
        deadline = time.monotonic() + seconds
        while process.poll() is None and time.monotonic() < deadline and not flooded.wait(0.01):
            pass
        status = process.poll()
    finally:
        _end_everything(process, mark)
        for end, handler in was.items():
            signal.signal(end, handler)
    for reader in readers:
        reader.join(5)
    lines = errors.decode(errors="replace").splitlines()
    said = "\n".join(visible(line, False) for line in lines)
    if (
        must_start
        and status
        and not output.tell()
        and (status in _NOT_FOUND or is_missing(command))
    ):
        raise BadInput(f"The command could not be run: {said.strip()}")
    if flooded.is_set():
        return Ran(f"Too much output: stopped at {most_bytes:,} bytes", said)
    return Ran(_failure(status, seconds), said)


def _failure(status: int | None, seconds: float) -> str:
    if status is None:
        return f"Time limit: stopped after {seconds:g} seconds"
    return f"Crash: {_ending(status)}" if status else ""


def is_missing(command: str) -> bool:
    """The shell of Windows gives 1 for a command that it cannot find, as a program may."""
    first = re.match(r'\s*(?:"([^"]*)"|([^\s&|<>()]*))', command)
    name = first[1] or first[2] if first else ""
    return sys.platform == "win32" and name.lower() not in _BUILT_IN and not shutil.which(name)


def what_was_finished(output: bytes, ran: Ran, decks: int) -> bytes:
    """Half a line is no wrong answer, and a flood is not worth reading to its end."""
    if not ran.failure:
        return output
    return output[: len(output) - len(output.split(b"\n", _SPARE_LINES + 2 * decks)[-1])]


def _line_by_line(command: str) -> str:
    """So that a crash loses no line. A terminal would do that too, but some programs colour it."""
    if sys.platform == "win32" or not shutil.which("stdbuf"):
        return command
    return f"exec stdbuf -oL /bin/sh -c {shlex.quote(command)}"


def _drain(pipe: int, keep: Callable[[bytes], None]) -> None:
    with open(pipe, "rb", buffering=0) as file:
        while block := file.read(1 << 16):
            keep(block)


def _end_everything(process: subprocess.Popen[bytes], mark: str) -> None:
    """Its group, and whatever left the group but still has its environment."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for other in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if other.environ().get(_MARK) == mark:
                other.kill()
    process.kill()
    process.wait()


def _ending(status: int) -> str:
    # A shell reports a signal as 128 more than its number.
    with suppress(ValueError):
        return f"killed by {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exit status {status}"
