"""Reading a class list as a teacher keeps it, and changing one that is in use."""

import re
from difflib import get_close_matches
from itertools import count, filterfalse
from typing import NamedTuple

from simulation import limits
from simulation.messages import InputError, quoted
from webapp.store.seats import Seat

_HEADING_WORDS = (
    "names?|surnames?|forenames?|students?|pupils?|children|class|list|register|roll|roster|"
    "year|grade|room|form|group|term|teacher|mrs?|ms|miss"
)
_HEADING = re.compile(
    rf"\b(?:{_HEADING_WORDS})\b|姓名|名字|名单|学生|序号|年级|老师|班$", re.IGNORECASE
)
_MOST_HEADINGS = 3
#: A heading that may stand anywhere.
_SECTION = re.compile("[:：]$|^(?:girls|boys|男生|女生)$", re.IGNORECASE)
_COUNT = re.compile(r"^(\d{1,9}) ?(?:children|kids|pupils|students|人|[名个位]\w{0,3})?$", re.I)
_HAN = "[\u4e00-\u9fff]"
#: Her own numbers or bullets, before a name.
_NUMBERING = re.compile(rf"^(?:\d{{1,3}}(?:[.)、,;:\s]+|(?={_HAN}))|[-•*]\s+)")
_IN_ONE_LINE = re.compile(f"[,;，；、\t]|(?<={_HAN}{{2}})\\s(?={_HAN}{{2}})")  # noqa: RUF001


class Typed(NamedTuple):
    names: list[str]  #: empty ones, where she gave only a count
    headings: list[str]


def read_list(text: str) -> Typed:
    lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
    if len(lines) == 1 and len(_IN_ONE_LINE.findall(lines[0])) > 1:
        lines = [name for name in _IN_ONE_LINE.split(lines[0]) if name.strip()]
    lines = [" ".join(line.split()).strip(",;") for line in lines]
    headings: list[str] = []
    while lines and len(headings) < _MOST_HEADINGS and _is_a_title(lines[0], lines[1:]):
        headings.append(lines.pop(0))
    headings += filter(_SECTION.search, lines)
    lines = list(filterfalse(_SECTION.search, lines))
    if len(lines) == 1 and (size := _COUNT.match(lines[0])):
        _check_size(int(size[1]))
        return Typed([""] * int(size[1]), headings)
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


def _is_a_title(line: str, below: list[str]) -> bool:
    """It has a heading's word, or a number where the last name has none."""
    if _NUMBERING.match(line):
        return False
    last = _NUMBERING.sub("", below[-1]) if below else line
    has_a_number, last_has_one = (any(map(str.isdigit, text)) for text in (line, last))
    return bool(_HEADING.search(line)) or (has_a_number and not last_has_one)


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
