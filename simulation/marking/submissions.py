"""Whose file is whose. Two are one student's only by Moodle's marker, or by the lecturer's word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from simulation.marking.files import HIDDEN, NAMES_NOT_READ, OUR_OWN, UNREADABLE, File, shown
from simulation.marking.sites import Entry, entry_in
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


def submissions_in(found: Iterable[File], is_canvas: bool = False) -> list[Submission]:
    """Give one for each student whom a course site names, and one for each other file."""
    files = list({file.path: file for file in found}.values())
    _refuse_unopened(files)
    owned = dict(_owners([file for file in files if file.open not in (HIDDEN, OUR_OWN)], is_canvas))
    handed: dict[object, list[File]] = defaultdict(list)
    for file in files:
        entry = owned[file.path][0] if file.path in owned else None
        handed[(entry.site, entry.student, entry.id) if entry else file.path].append(file)
    return [_submission(his, owned) for his in handed.values()]


def canvas_students(files: Iterable[File]) -> list[Submission]:
    """Give the students that there would be, if the lecturer said that these are from Canvas."""
    return [one for one in submissions_in(files, is_canvas=True) if one.student.site == "Canvas"]


def _refuse_unopened(files: list[File]) -> None:
    """Raise where a whole export could not be opened. A student's zip file costs only his row."""
    for file in files:
        if file.is_given and file.open == NAMES_NOT_READ:
            raise InputError("%(file)s: %(reason)s", file=file.name, reason=NAMES_NOT_READ)
        if file.is_given and file.open == UNREADABLE and len(files) == 1:
            raise InputError(
                "%(file)s cannot be read. It may be missing, or cut short.", file=file.name
            )


#: A file's entry in an export, and its path inside that.
_Owner = tuple[Entry, PurePosixPath]


def _owners(
    files: list[File], is_canvas: bool, depth: int = 0
) -> Iterator[tuple[PurePosixPath, _Owner]]:
    """Read the names of what was given. Look inside each, and through folders that only wrap one.

    The names inside one of several are a student's own, and say nothing about who he is.
    """
    inside: dict[tuple[str, ...], list[File]] = defaultdict(list)
    for file in files:
        if len(file.path.parts) > file.outside + depth:
            inside[file.path.parts[: file.outside + depth + 1]].append(file)
    # A zip file or a folder that is given is an export, even if Canvas could have named it.
    entries = {
        path: entry_in(path[-1], is_canvas and (depth > 0 or held[0].is_given))
        for path, held in inside.items()
    }
    for path, entry in entries.items():
        if entry:
            for file in inside[path]:
                own = PurePosixPath(entry.own_name, *file.path.parts[len(path) :])
                yield file.path, (entry, own)
        elif not any(entries.values()) and (depth == 0 or len(inside) == 1):
            yield from _owners(inside[path], is_canvas, depth + 1)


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
    return Message("A row for each file, since no course site says whose they are.")
