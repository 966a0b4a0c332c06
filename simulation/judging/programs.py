"""Which of some source files are programs, and which are only parts of one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from simulation import limits
from simulation.judging.handed_files import UNREADABLE_ERRORS, File

_HAS_A_MAIN = re.compile(r"__main__|\bmain\s*\(", re.IGNORECASE)
_AN_IMPORT = re.compile(r"(?:^[ \t]*(?:import|from|#include)\b|\brequire\b).*", re.MULTILINE)
_A_TEST = re.compile(r"\Atests?(?:_|\Z)|[_.]tests?\Z")


def _text_of(file: File) -> str:
    with suppress(*UNREADABLE_ERRORS):
        return file.text(limits.RUN_BYTES) or ""
    return ""


def programs_among(sources: Sequence[File]) -> list[File]:
    """All but tests, and what a file in its folder or above imports, unless that leaves none."""
    imported: dict[PurePosixPath, set[str]] = defaultdict(lambda: {"__init__"})
    plain = [file for file in sources if not _A_TEST.search(file.stem)]
    for file in plain:
        words = re.findall(r"\w+", " ".join(_AN_IMPORT.findall(_text_of(file))).lower())
        imported[file.path.parent] |= set(words) - {file.stem}
    programs = {f for f in plain if not any(f.stem in imported[up] for up in f.path.parents)}
    folders = {file.path.parent for file in programs}
    return [file for file in sources if file in programs or folders.isdisjoint(file.path.parents)]


def start_of(sources: Sequence[File]) -> File | None:
    """Of one student's programs, the one with a main function, or else the longest."""

    def merit(file: File) -> tuple[bool, bool, int]:
        text = _text_of(file)
        return bool(_HAS_A_MAIN.search(text)), file.stem.endswith("main"), len(text)

    return max(programs_among(sources), key=merit, default=None)
