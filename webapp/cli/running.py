"""Running a program on an input, within limits of time and output."""

import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil

from simulation import limits
from simulation.checking.findings import visible
from simulation.judging.words import output_in
from simulation.messages import Message, thousands

_MARK = "PATIENCE_RUN"
_NOT_FOUND = (126, 127, 9009)
_ERRORS_KEPT = 600
#: Room for each deck's line, however many decks there are.
_BYTES_PER_DECK = 100
#: Closing the terminal sends SIGHUP, or on Windows SIGBREAK.
_ENDINGS = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, n)]
_BUILT_IN = {"", "call", "cd", "echo", "exit", "for", "if", "set", "type"}
#: Python ignores stdbuf, so it is told separately. A program built with AddressSanitizer would
#: refuse to start under stdbuf without its option.
_PLAIN_OUTPUT = {"PYTHONUNBUFFERED": "1", "ASAN_OPTIONS": "verify_asan_link_order=0"}
_COLOURING = {"FORCE_COLOR", "CLICOLOR_FORCE"}


class Task(NamedTuple):
    """What every program is given."""

    text: str
    decks: int
    seconds: float


class Start(NamedTuple):
    """How one program is started."""

    command: str | list[str]  #: a string is run by the system's shell
    environment: Mapping[str, str]
    folder: str | None = None
    is_capped: bool = False  #: whether its memory and processes are limited


class Ran(NamedTuple):
    output: str
    failure: Message | None
    errors: str  #: the end of its standard error
    status: int | None


def most_bytes(decks: int) -> int:
    return limits.RUN_BYTES + _BYTES_PER_DECK * decks


def unconfined(command: str, folder: str | None = None) -> Start:
    inherited = {name: value for name, value in os.environ.items() if name not in _COLOURING}
    return Start(command if sys.platform == "win32" else in_a_shell(command), inherited, folder)


def in_a_shell(command: str) -> list[str]:
    """Run a command with each line of output flushed, so that a crash loses none.

    A terminal would flush them too, but some programs would then print colours.
    """
    stdbuf = shutil.which("stdbuf", path=os.defpath) or shutil.which("stdbuf")
    return [*([stdbuf, "-oL"] if stdbuf else []), "/bin/sh", "-c", command]


def run_solution(start: Start, task: Task) -> Ran:
    output, errors, most = bytearray(), bytearray(), most_bytes(task.decks)

    def keep_output(block: bytes) -> None:
        output.extend(block[: most + 1 - len(output)])

    def keep_errors(block: bytes) -> None:
        errors[:] = (errors + block)[-_ERRORS_KEPT:]

    def limit_passed(process: subprocess.Popen[bytes]) -> Message | None:
        if len(output) > most:
            return Message("Too much output: stopped at %(most)s bytes", most=thousands(most))
        return _cap_passed(process) if start.is_capped else None

    with _started(start, task, keep_output, keep_errors) as process:
        deadline, failure = time.monotonic() + task.seconds, None
        while not failure and process.poll() is None:
            time.sleep(0.01)
            if time.monotonic() > deadline and process.poll() is None:
                failure = Message("Time limit: stopped after %(time)g seconds", time=task.seconds)
            failure = failure or limit_passed(process)
        status = process.poll()
    failure = failure or limit_passed(process) or _crash(status)
    said = "\n".join(map(visible, errors.decode(errors="replace").splitlines()[-3:]))
    return Ran(output_in(bytes(output)), failure, said, status)


@contextmanager
def _started(
    start: Start, task: Task, *keepers: Callable[[bytes], None]
) -> Iterator[subprocess.Popen[bytes]]:
    """Start a program, and afterwards end all that it has started."""
    mark, pipes = secrets.token_hex(8), [os.pipe(), os.pipe()]
    readers = [
        threading.Thread(target=_drain, args=(ours, keep), daemon=True)
        for (ours, _), keep in zip(pipes, keepers, strict=True)
    ]
    # Each gets a copy of its own, since a program can write to the file that it reads.
    with tempfile.TemporaryFile() as given:
        given.write(task.text.encode())
        given.seek(0)
        process = subprocess.Popen(
            start.command,
            shell=isinstance(start.command, str),
            stdin=given,
            stdout=pipes[0][1],
            stderr=pipes[1][1],
            cwd=start.folder,
            env={**_PLAIN_OUTPUT, **start.environment, _MARK: mark},
            start_new_session=True,
        )
    was = {end: signal.signal(end, lambda number, _: sys.exit(128 + number)) for end in _ENDINGS}
    try:
        for (_, theirs), reader in zip(pipes, readers, strict=True):
            os.close(theirs)
            reader.start()
        yield process
    finally:
        _end_everything(process, mark)
        for end, handler in was.items():
            signal.signal(end, handler)
    for reader in readers:
        reader.join(5)


def _cap_passed(process: subprocess.Popen[bytes]) -> Message | None:
    """Count all of a program's processes together, which the system's own limits do not."""
    family, memory = [], 0
    with suppress(psutil.Error):
        family = (
            psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
        )
    for one in family:
        with suppress(psutil.Error):
            memory += one.memory_info().rss
    if len(family) > limits.RUN_PROCESSES:
        return Message("Too many processes: stopped at %(most)d", most=limits.RUN_PROCESSES)
    if memory > limits.RUN_MEMORY:
        return Message("Memory limit: stopped at %(most)d MB", most=limits.RUN_MEMORY >> 20)
    return None


def _crash(status: int | None) -> Message | None:
    if not status:
        return None
    # A shell reports a signal as 128 more than its number.
    with suppress(ValueError):
        name = signal.Signals(-status if status < 0 else status - 128).name
        return Message("Crash: killed by %(signal)s", signal=name)
    return Message("Crash: exit status %(status)d", status=status)


def was_not_found(command: str, ran: Ran) -> bool:
    """Say whether a command is missing. On Windows the status cannot tell, so the PATH does."""
    first = re.match(r'\s*(?:"([^"]*)"|([^\s&|<>()]*))', command)
    name = first[1] or first[2] if first else ""
    is_missing = (
        sys.platform == "win32" and name.lower() not in _BUILT_IN and not shutil.which(name)
    )
    return bool(ran.status) and not ran.output and (ran.status in _NOT_FOUND or is_missing)


def _drain(pipe: int, keep: Callable[[bytes], None]) -> None:
    with open(pipe, "rb", buffering=0) as file:
        while block := file.read(1 << 16):
            keep(block)


def _end_everything(process: subprocess.Popen[bytes], mark: str) -> None:
    """End a program's process group, and any process that left it but still carries our mark."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for other in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if other.environ().get(_MARK) == mark:
                other.kill()
    process.kill()
    process.wait()
