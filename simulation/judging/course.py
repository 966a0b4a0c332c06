"""A whole course's marks."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from simulation.game import Game
from simulation.judging.handed_files import UNREADABLE_ERRORS
from simulation.judging.judge import Judged
from simulation.judging.marking import (
    HEADINGS,
    NO_OUTPUT,
    TOO_LARGE,
    UNREADABLE,
    Mark,
    Review,
    review,
)
from simulation.judging.submissions import Submission, printable
from simulation.messages import Message

#: The right answers may have been handed out, and handed back with the rest.
_HANDED_OUT = re.compile(
    r"expected|sample|correct|judge|test.?pack|\A(?:246|178)\.out", re.IGNORECASE
)
_FILES_NAMED = 4


class Handed(NamedTuple):
    """A student's outputs, each by its file's name: its text, or why there is none."""

    name: str
    id: str
    outputs: list[tuple[str, str | Message]]
    others: Sequence[str] = ()  #: the names of his files that are no outputs


class Marked(NamedTuple):
    review: Review
    id: str
    file: Message | None = None  #: which of his files counted
    text: str | None = None


def handed_in(submission: Submission, most_bytes: int) -> Handed:
    outputs: list[tuple[str, str | Message]] = []
    for file in submission.outputs:
        try:
            text = file.text(most_bytes)
            outputs.append((printable(file.own_name), TOO_LARGE if text is None else text))
        except UNREADABLE_ERRORS:
            outputs.append((printable(file.own_name), UNREADABLE))
    others = [printable(file.own_name) for file in submission.files if not file.may_be_output]
    return Handed(submission.name, submission.id, outputs, others)


def marked(game: Game, truth: Sequence[Judged], handed: Handed, input_lines: int) -> Marked:
    """Of several files with answers, the best that is his own counts."""
    if not handed.outputs:
        seen = Message("Not marked: %(files)s", files=", ".join(handed.others[:_FILES_NAMED]))
        return Marked(Review(Mark(handed.name, NO_OUTPUT)), handed.id, seen)
    tried = [
        (review(game, truth, handed.name, text, input_lines), file, text)
        if isinstance(text, str)
        else (Review(Mark(handed.name, text)), file, None)
        for file, text in handed.outputs
    ]

    def has_answers(found: Review) -> bool:
        lines = (own for _, _, own, _ in found.lines)
        return bool(found.mark.right) or any(map(game.format.answer.search, lines))

    rivals = [one for one in tried if has_answers(one[0])] or tried[:1]
    best, file, text = max(
        rivals,
        key=lambda one: (not _HANDED_OUT.search(one[1]), one[0].mark.is_correct, one[0].mark.right),
    )
    if len({found.mark.right for found, _, _ in rivals}) > 1:
        source = Message("%(file)s, one of %(count)d", file=file, count=len(rivals))
    else:
        source = Message("%(text)s", text=file)
    return Marked(best, handed.id, source, text)


def is_named(course: Iterable[Marked]) -> bool:
    """Whether a course site has named its students. Otherwise a row is known by its file."""
    return any(one.id and one.id not in one.review.mark.name for one in course)


def sheet_of(course: Iterable[Marked], say: Callable[[Message], str] = str) -> list[list[object]]:
    headings = (*HEADINGS, Message("Id"), Message("Marked from"))
    rows: list[list[object]] = [list(map(say, headings))]
    for found, number, file, _text in course:
        mark = found.mark
        cause = say(mark.misreading) if mark.misreading else ""
        source = say(file) if file else ""
        rows.append(
            [
                mark.name,
                say(mark.verdict),
                mark.right,
                mark.first_wrong or "",
                cause,
                number,
                source,
            ]
        )
    return rows
