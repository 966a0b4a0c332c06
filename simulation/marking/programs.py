"""Which of some source files are programs, and which are only parts of one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from pathlib import PurePosixPath

from simulation import limits
from simulation.marking.files import File
from simulation.marking.sites import first_name_of
from simulation.marking.submissions import Submission

_NEEDS_A_MAIN = {".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".java"}
_A_MAIN = re.compile(r"\bmain\s*\(")
_AN_IMPORT = re.compile(r"(?:^[ \t]*(?:import|from|#include)\b|\brequire\b).*", re.MULTILINE)
_FROM_A_MODULE = re.compile(r"\A\s*from\s+([\w.]*\w)\s+import\b")
#: The word "test" at either end of a name, as in test_game or GameTests, but not in "latest".
_A_TEST = re.compile(r"\A[Tt]ests?(?![a-z])|(?:[_-]t|T)ests?\Z")


def programs_among(sources: Mapping[PurePosixPath, File]) -> list[PurePosixPath]:
    """Leave out tests, what another file uses, and what lacks a main function that it needs.

    If that leaves none, each is tried.
    """
    texts = {name: _text_of(file) for name, file in sources.items()}
    parts = _parts_among(texts)

    def can_start(name: PurePosixPath) -> bool:
        if name.suffix.lower() in _NEEDS_A_MAIN:
            return bool(_A_MAIN.search(texts[name])) and not _A_TEST.search(name.stem)
        return name not in parts

    return list(filter(can_start, sources)) or list(sources)


def _parts_among(texts: Mapping[PurePosixPath, str]) -> set[PurePosixPath]:
    """Find the tests, and the files that another imports. In Java a class's name is enough."""
    stems = {name: PurePosixPath(first_name_of(name.name)).stem for name in texts}
    tests = {name for name, stem in stems.items() if _A_TEST.search(stem)}
    used, folders = {"__init__"}, {name.parent.name for name in texts}
    for name in texts.keys() - tests:
        uses = texts[name] if name.suffix == ".java" else " ".join(_imports(texts[name], folders))
        used |= set(re.findall(r"\w+", uses)) - {stems[name]}
    return tests | {name for name, stem in stems.items() if stem in used}


def _imports(text: str, folders: set[str]) -> Iterator[str]:
    """Give what may name a file. In "from a import b", b can do so only if a is a folder."""
    for line in _AN_IMPORT.findall(text):
        found = _FROM_A_MODULE.match(line)
        yield found[1] if found and found[1].rpartition(".")[2] not in folders else line


def _text_of(file: File) -> str:
    data = file.read(limits.RUN_BYTES)
    return data.decode("latin-1") if isinstance(data, bytes) else ""


def with_their_parts(submissions: Iterable[Submission]) -> Iterator[Submission]:
    """Join the sources in each of a class's folders, where they make just one program.

    Any other source stays alone, since it may be a classmate's.
    """
    folders: dict[tuple[str, ...], list[Submission]] = defaultdict(list)
    loose = []
    for one in submissions:
        if one.student.site or not _file_of(one).is_source:
            yield one
        else:
            loose.append(one)
    levels = zip(*(_file_of(one).path.parent.parts for one in loose), strict=False)
    top = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    for one in loose:
        folders[_file_of(one).path.parts[: top + 1]].append(one)
    for inside in folders.values():
        files = {PurePosixPath(*_file_of(one).path.parts[top:]): _file_of(one) for one in inside}
        program, *others = programs_among(files)
        parts = _parts_among({name: _text_of(file) for name, file in files.items()})
        if others or files.keys() - parts - {program}:
            yield from inside
        else:
            yield Submission(inside[list(files).index(program)].student, files)


def _file_of(loose: Submission) -> File:
    return next(iter(loose.files.values()))
