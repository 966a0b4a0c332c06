"""A pasted class list as a table. Which parts are names is only suggested, and she decides."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from simulation import limits
from simulation.messages import InputError
from webapp.web.workers import letting_others_in

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_LINE = 2 * limits.SEATS, 30, 50_000
_HAN = "[\u4e00-\u9fff]"
#: What she may split a paste at: each mark in all its forms, and in its plain one.
SEPARATORS = {
    "none": ("\x1f", "\x1f"),
    "tab": ("\t", "\t"),
    "comma": ("[,，、]", ","),
    "semicolon": ("[;；]", ";"),  # noqa: RUF001
    "space": (r"\s+", " "),
}
#: Her own numbers or bullets, before a name.
_NUMBERING = re.compile(rf"^(?:\d{{1,3}}(?:[.)、:\s]+|(?={_HAN}))|[-•*]\s+)(?=[^\W\d])")
_COUNT = re.compile(r"(\d{1,4}) ?(?:children|kids|pupils|students|人|[名个位]\w{0,3})?", re.I)
_OF_NAMES = re.compile(r"name|\A(?:student|pupil|child|学生|姓|名)\Z|姓名|名字", re.IGNORECASE)
_OF_OTHERS = re.compile(r"user|login|parent|guardian|teacher|class|家长", re.IGNORECASE)
#: A cell that has only these words is no name.
_HEADING = re.compile(
    r"(?:\b(?:(?:sur|fore)?names?|first|last|full|given|family|students?|pupils?|child(?:ren)?|id|no"
    r"|number|class|list|register|roll|roster|year|grade|room|form|group|term|date|points|possible"
    r"|test|totals?|average|girls|boys|male|female|[mf])\b"
    r"|姓名|名字|学生|序号|学号|合计|总计|平均|[男女]生?|[\W\d])++",
    re.IGNORECASE,
)
_TITLE = re.compile(r"\A(?:mrs?|ms|miss|teacher)\b|名单|年级|老师|班\Z|[:：]\Z", re.IGNORECASE)

Grid = list[list[str]]


class Ticks(NamedTuple):
    rows: Collection[int]
    columns: Collection[int]
    is_side_by_side: bool = False  #: whether each ticked column is a list of its own


def likely_separator(text: str) -> str:
    lines, marks = _lines_of(text), {name: forms for name, (forms, _plain) in SEPARATORS.items()}
    if len(lines) == 1:
        marks["space"] = rf"(?<={_HAN}{{2}})\s(?={_HAN}{{2}})"
        names = ["semicolon", "comma", "tab", "space"]
        return next((one for one in names if len(re.findall(marks[one], lines[0])) > 1), "none")
    # A comma with a space after it is in a name, as in "Okoro, Nia".
    names, text = ["tab", "semicolon", "comma"], "\n".join(lines)
    return next((one for one in names if re.search(f"{marks[one]}(?! )", text)), "none")


def _lines_of(text: str) -> list[str]:
    return [line for line in text.splitlines() if any(map(str.isalnum, line))]


def grid_of(text: str, separator: str) -> Grid:
    """Split each line into cells. A single line is a list of names, and so becomes a column."""
    forms, mark = SEPARATORS[separator]
    lines = letting_others_in(_lines_of(text)[: _MOST_ROWS + 1], 100)
    plain = (re.sub(forms, mark, line[:_LONGEST_LINE]) for line in lines)
    rows = [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in plain]
    if len(rows) == 1:
        rows = [[cell] for cell in rows[0]]
    _check_size(len(rows), max((sum(map(bool, row)) for row in rows), default=0))
    tidy = (list(map(_tidied, row)) for row in letting_others_in(rows, 100))
    columns = [column for column in zip_longest(*filter(any, tidy), fillvalue="") if any(column)]
    _check_size(len(rows), len(columns))
    return list(map(list, zip(*columns, strict=True)))


def _check_size(rows: int, columns: int) -> None:
    if rows > _MOST_ROWS or columns > _MOST_COLUMNS:
        raise InputError(
            "That has over %(rows)d rows or %(columns)d columns. Paste only the names, "
            "of which there may be %(limit)d.",
            rows=_MOST_ROWS,
            columns=_MOST_COLUMNS,
            limit=limits.SEATS,
        )


def _tidied(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell if _COUNT.fullmatch(cell) else _NUMBERING.sub("", cell)


def likely_ticks(grid: Grid) -> Ticks:
    columns = dict(enumerate(zip(*grid, strict=True)))
    headed = {at: title for at, cells in columns.items() if (title := _heading_of_names(cells))}
    chosen = (
        list(headed)
        or [at for at, cells in columns.items() if _are_names(cells)]
        or sorted(columns, key=lambda at: -len("".join(set(columns[at]))))[:1]
    )
    texts = [" ".join(row[at] for at in chosen).strip() for row in grid]
    rows = [at for at, text in enumerate(texts) if text and not _is_no_name(text, at, texts[-1])]
    # Most of a class list is children, so a guess that says otherwise is wrong.
    if 2 * len(rows) < len(grid):
        rows = list(range(len(grid)))
    return Ticks(rows, chosen, len(set(headed.values())) < len(headed))


def _heading_of_names(cells: Sequence[str]) -> str | None:
    headings = (cell for cell in cells[:3] if _HEADING.fullmatch(cell) or cell in ("姓", "名"))
    return next((h for h in headings if _OF_NAMES.search(h) and not _OF_OTHERS.search(h)), None)


def _are_names(cells: Sequence[str]) -> bool:
    names = {c for c in cells if c and not (re.search(r"[\d@]", c) or _HEADING.fullmatch(c))}
    return 2 * len(names) > len(cells)


def _is_no_name(text: str, row: int, last: str) -> bool:
    has_a_number, last_has_one = (any(map(str.isdigit, one)) for one in (text, last))
    if any(map(str.isalpha, text)) and (_HEADING.fullmatch(text) or _TITLE.search(text)):
        return not _COUNT.fullmatch(text)
    return row < 3 and has_a_number and not last_has_one


def names_in(grid: Grid, ticks: Ticks) -> dict[str, str]:
    """Give the ticked names, each by its cell. A count alone gives so many empty ones."""
    groups = [[at] for at in ticks.columns] if ticks.is_side_by_side else [list(ticks.columns)]
    names = dict(_joined(grid, ticks.rows, groups))
    if len(names) == 1 and (size := _COUNT.fullmatch("".join(names.values()))):
        return {str(at): "" for at in range(int(size[1]))}
    return names


def _joined(
    grid: Grid, rows: Collection[int], groups: list[list[int]]
) -> Iterator[tuple[str, str]]:
    for group in groups:
        for at, row in enumerate(grid):
            name = " ".join(cell for column, cell in enumerate(row) if cell and column in group)
            if name and at in rows:
                yield f"{at}-{group[0]}", name
