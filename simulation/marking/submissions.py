"""Whose file is whose. Two files are one student's only where a course site's id says so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from simulation.marking.files import HIDDEN, NAMES_NOT_READ, UNREADABLE, File, shown
from simulation.marking.sites import Entry, entries_in
from simulation.messages import InputError, Message


class Student(NamedTuple):
    """Where no site names him, he is known by his file."""

    name: str
    id: str
    site: str = ""
    tag: str = ""  #: see `Entry`


@dataclass
class Submission:
    student: Student
    #: By the names that he gave them.
    files: dict[PurePosixPath, File] = field(default_factory=dict)


def submissions_in(found: Iterable[File]) -> list[Submission]:
    """Give one for each student whom a course site names, and one for each other file."""
    files = list({file.path: file for file in found}.values())
    _refuse_unopened(files)
    owned = dict(_owners([file for file in files if file.open != HIDDEN]))
    handed: dict[object, list[File]] = defaultdict(list)
    for file in files:
        entry = owned[file.path][0] if file.path in owned else None
        handed[(entry.site, entry.student, entry.id) if entry else file.path].append(file)
    return [_submission(his, owned) for his in handed.values()]


def _refuse_unopened(files: list[File]) -> None:
    """Raise where a whole export could not be opened. A student's zip file costs only his row."""
    for file in files:
        is_given = len(file.path.parts) == file.outside + 1
        if is_given and file.open == NAMES_NOT_READ:
            raise InputError("%(file)s: %(reason)s", file=file.name, reason=NAMES_NOT_READ)
        if is_given and file.open == UNREADABLE and len(files) == 1:
            raise InputError(
                "%(file)s cannot be read. It may be missing, or cut short.", file=file.name
            )


#: A file's entry in an export, and its path inside that.
_Owner = tuple[Entry, PurePosixPath]


def _owners(files: list[File]) -> Iterable[tuple[PurePosixPath, _Owner]]:
    """Find the layout of all that was given together, or else of each thing that was given."""
    if owned := list(_owners_at(files, 0)):
        return owned
    given: dict[tuple[str, ...], list[File]] = defaultdict(list)
    for file in files:
        given[file.path.parts[: file.outside + 1]].append(file)
    return (owner for inside in given.values() for owner in _owners_inside(inside, 1))


def _owners_inside(files: list[File], depth: int) -> Iterable[tuple[PurePosixPath, _Owner]]:
    """Look through folders that only wrap an export, but never into one of several."""
    names = _names_at(files, depth)
    if owned := list(_owners_at(files, depth)):
        return owned
    return _owners_inside(files, depth + 1) if len(names) == 1 else ()


def _names_at(files: list[File], depth: int) -> set[str]:
    return {name for file in files for name in file.path.parts[file.outside + depth :][:1]}


def _owners_at(files: list[File], depth: int) -> Iterator[tuple[PurePosixPath, _Owner]]:
    entries = entries_in(_names_at(files, depth))
    for file in files:
        name, *inner = file.path.parts[file.outside + depth :] or [""]
        if entry := entries.get(name):
            yield file.path, (entry, PurePosixPath(entry.own_name, *inner))


def _submission(files: list[File], owned: dict[PurePosixPath, _Owner]) -> Submission:
    first = files[0]
    if first.path not in owned:
        student = Student(first.name, shown(first.path.stem))
        return Submission(student, {PurePosixPath(first.path.name): first})
    entry = owned[first.path][0]
    names = [owned[file.path][1] for file in files]
    uses = Counter(names)
    return Submission(
        Student(shown(entry.student), entry.id, entry.site, entry.tag),
        {n if n.name and uses[n] == 1 else f.path: f for n, f in zip(names, files, strict=True)},
    )


def layout_of(students: Iterable[Student]) -> Message:
    if sites := sorted({one.site for one in students} - {""}):
        return Message("An export from %(site)s: a row for each student.", site=", ".join(sites))
    return Message("No course site's layout was found: a row for each output.")
