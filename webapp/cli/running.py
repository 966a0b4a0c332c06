"""Running a user's own program on an input. There is no sandbox."""

import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, NamedTuple

import psutil

from webapp.cli.options import BadInput

_MARK = "PATIENCE_RUN"
_NOT_FOUND = (126, 127, 9009)
_ERRORS_KEPT = 600


class Ran(NamedTuple):
    failure: str  #: empty if it ended well
    errors: str  #: the end of its standard error


def run_solution(
    command: str, given: BinaryIO, output: BinaryIO, seconds: float, most_bytes: int
) -> Ran:
    mark, errors, flooded = secrets.token_hex(8), bytearray(), threading.Event()

    def keep_output(block: bytes) -> None:
        room = most_bytes - output.tell()
        output.write(block[:room])
        if len(block) > room:
            flooded.set()

    def keep_errors(block: bytes) -> None:
        errors[:] = (errors + block)[-_ERRORS_KEPT:]

    pipes = [_line_buffered_pipe(), os.pipe()]
    readers = [
        threading.Thread(target=_drain, args=(ours, keep), daemon=True)
        for (ours, _), keep in zip(pipes, (keep_output, keep_errors), strict=True)
    ]
    given.seek(0)
    process = subprocess.Popen(
        command,
        shell=True,
        stdin=given,
        stdout=pipes[0][1],
        stderr=pipes[1][1],
        env=os.environ | {_MARK: mark},
        start_new_session=True,
    )
    was = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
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
        signal.signal(signal.SIGTERM, was)
    for reader in readers:
        reader.join(5)
    said = errors.decode(errors="replace")
    if status in _NOT_FOUND and not output.tell():
        raise BadInput(f"The command could not be run: {said.strip()}")
    if flooded.is_set():
        return Ran(f"Too much output: stopped at {most_bytes:,} bytes", said)
    if status is None:
        return Ran(f"Time limit: stopped after {seconds:g} seconds", said)
    return Ran(f"Crash: {_ending(status)}" if status else "", said)


def _line_buffered_pipe() -> tuple[int, int]:
    """A program that writes to a terminal holds no lines back, so a crash loses none."""
    if sys.platform == "win32":
        return os.pipe()
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    return ours, theirs


def _drain(pipe: int, keep: Callable[[bytes], None]) -> None:
    # A terminal ends with an error, where a pipe just ends.
    with suppress(OSError), open(pipe, "rb", buffering=0) as file:
        while block := file.read(1 << 16):
            keep(block)


def _end_everything(process: subprocess.Popen[bytes], mark: str) -> None:
    """Its group, and whatever left the group but still has its environment."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for other in psutil.process_iter():
        with suppress(psutil.Error):
            if other.environ().get(_MARK) == mark:
                other.kill()
    process.kill()
    process.wait()


def _ending(status: int) -> str:
    # A shell reports a signal as 128 more than its number.
    with suppress(ValueError):
        return f"killed by {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exit status {status}"
