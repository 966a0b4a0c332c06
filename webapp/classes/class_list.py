"""Reading a class list as a teacher keeps it, and changing one that is in use."""

import re
from difflib import get_close_matches
from itertools import count
from typing import NamedTuple

from simulation import limits
from simulation.messages import InputError, quoted
from webapp.store.seats import Seat
from webapp.web.params import whole_number

_HEADING_WORDS = (
    "names?|surnames?|forenames?|students?|pupils?|children|class|list|register|roll|roster|"
    "year|grade|room|form|group"
)
_HEADING = re.compile(
    rf"\b(?:{_HEADING_WORDS})\b|姓名|名字|名单|学生|序号|年级|班$|[:：]$", re.IGNORECASE
)
_MOST_HEADINGS = 3
#: Her own numbers or bullets, before a name.
_NUMBERING = re.compile(r"^(?:\d{1,3}[.)、,;:\s]+|[-•*]\s+)")
_IN_ONE_LINE = re.compile("[,;，；、\t]")  # noqa: RUF001


class Typed(NamedTuple):
    names: list[str]  #: empty ones, where she gave only a count
    headings: list[str]


def read_list(text: str) -> Typed:
    lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
    if len(lines) == 1 and (size := whole_number(lines[0].strip())) is not None:
        _check_size(size)
        return Typed([""] * size, [])
    if len(lines) == 1 and len(_IN_ONE_LINE.findall(lines[0])) > 1:
        lines = [name for name in _IN_ONE_LINE.split(lines[0]) if name.strip()]
    lines = [" ".join(line.split()).strip(",;") for line in lines]
    headings: list[str] = []
    while lines and len(headings) < _MOST_HEADINGS and _is_heading(lines[0]):
        headings.append(lines.pop(0))
    _check_size(len(lines))
    names = [_NUMBERING.sub("", line) for line in lines]
    for name in names:
        if len(name) > limits.NAME_CHARACTERS:
            raise InputError(
                "A name has at most %(limit)d characters, but %(text)s has more. "
                "Put one on each row.",
                limit=limits.NAME_CHARACTERS,
                text=quoted(name),
            )
    return Typed(names, headings)


def _is_heading(line: str) -> bool:
    return bool(_HEADING.search(line)) and not _NUMBERING.match(line)


def _check_size(size: int) -> None:
    if not 1 <= size <= limits.SEATS:
        raise InputError(
            "A class list has from 1 to %(limit)d students, and this has %(found)d.",
            limit=limits.SEATS,
            found=size,
        )


def numbered(names: list[str], seats: list[Seat]) -> dict[int, str]:
    """Once there are answers, a child keeps his number wherever his name now stands."""
    old = {seat.label: seat.name for seat in seats if seat.is_listed}
    if not any(names):
        return {label: old.get(label, "") for label in range(1, len(names) + 1)}
    if not (any(old.values()) and any(seat.has_answered for seat in seats if seat.is_listed)):
        return dict(enumerate(names, 1))
    unused, kept, new = dict(old), {}, list(names)
    # First the same names, and then those whose spelling has been put right.
    for likeness in (1, 0.8):
        for name in list(new):
            if label := _label_like(name, unused, likeness):
                kept[label] = name
                del unused[label]
                new.remove(name)
    free = (label for label in count(1) if label not in old)
    return kept | dict(zip(free, new, strict=False))


def _label_like(name: str, seats: dict[int, str], likeness: float) -> int | None:
    alike = [name] if likeness == 1 else get_close_matches(name, seats.values(), 1, likeness)
    return next((label for label, other in seats.items() if other in alike), None)
