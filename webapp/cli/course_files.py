"""Finding a course's files on disk, and running a student's program."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from simulation import limits
from simulation.judging.handed_files import File, is_hidden, unpacked
from simulation.judging.programs import start_of
from simulation.judging.submissions import Submission
from simulation.judging.words import decoded
from webapp.cli.options import BadInput
from webapp.cli.own_files import is_ours
from webapp.cli.running import Ran, run_solution, what_was_finished

_A_WORD = re.compile(r"""'[^']*'|"[^"]*"|[^\s;&|<>()"']+""")
#: By a word in the command, the endings of the files that it takes.
_LANGUAGES = {
    r"python[\d.]*|pypy3?|py": (".py",),
    r"node": (".js", ".mjs"),
    r"javac?": (".java",),
    r"g\+\+|clang\+\+|gcc|clang|cc": (".cpp", ".cc", ".cxx", ".c"),
}


def files_in(path: Path, left_out: set[str], above: frozenset[str] = frozenset()) -> Iterator[File]:
    """Links are followed, but never back to a folder that they are in."""
    real = os.path.realpath(path)
    if os.path.isdir(path):  # noqa: PTH112  (Path's own raises for a link to itself)
        with suppress(PermissionError):
            for inner in sorted(path.iterdir()) if real not in above else ():
                if not (is_hidden(inner.name) or _is_no_submission(inner, left_out)):
                    yield from files_in(inner, left_out, above | {real})
            return
    yield from unpacked(File(PurePosixPath(path.as_posix()), 0, lambda: path.open("rb")))


def _is_no_submission(path: Path, left_out: set[str]) -> bool:
    with suppress(OSError):
        return os.path.realpath(path) in left_out or path.is_fifo() or is_ours(path)
    return False


def check_that_it_starts(command: str) -> None:
    """Or else a slip of hers would be every student's crash."""
    first = command.split()[0].strip("\"'")
    if re.fullmatch(r"[\w./+-]+", first) and first != "cd" and not shutil.which(first):
        raise BadInput(f"The command could not be run: there is no {first}.")


def program_of(submission: Submission, command: str) -> File | None:
    """The file to start, in the command's language."""
    words = [Path(word).stem for word in command.split()]
    known = (ends for name, ends in _LANGUAGES.items() if any(re.fullmatch(name, w) for w in words))
    endings = next(known, None)
    return start_of(
        [
            file
            for file in submission.files
            if file.is_source and (not endings or file.path.suffix.lower() in endings)
        ]
    )


def run_program(
    command: str, program: File, others: list[File], given: BinaryIO, seconds: float, decks: int
) -> tuple[Ran, str]:
    """In a folder of its own, on a copy of his sources under the names that he gave them."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for file in (*others, program):
            if file.is_source and program.path.parent in file.path.parents:
                inner = (*file.path.parent.relative_to(program.path.parent).parts, file.own_name)
                copy = Path(folder, *(re.sub(r"[^\w .+-]|^\.", "_", part) for part in inner))
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(file.read(limits.RUN_BYTES) or b"")
        line = re.sub(r"""(["']?)\{\}\1""", lambda _: _quoted(copy), _from_anywhere(command))
        output, most = BytesIO(), limits.RUN_BYTES + 100 * decks
        ran = run_solution(line, given, output, seconds, most, must_start=False, folder=folder)
    return ran, "".join(decoded([what_was_finished(output.getvalue(), ran, decks)]))


def _from_anywhere(command: str) -> str:
    """With the files of hers that it names, such as a script, given in full."""

    def in_full(word: re.Match[str]) -> str:
        path = Path(word[0].strip("\"'"))
        return _quoted(path.absolute()) if os.path.isfile(path) else word[0]  # noqa: PTH113

    return _A_WORD.sub(in_full, command)


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))
