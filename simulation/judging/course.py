"""A whole course's marks."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from simulation.game import Game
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
from simulation.judging.submissions import UNREADABLE_ERRORS, Submission, printable
from simulation.messages import Message


class Handed(NamedTuple):
    """A student's outputs, each by its file's name: its text, or why there is none."""

    name: str
    id: str
    outputs: list[tuple[str, str | Message]]


class Marked(NamedTuple):
    review: Review
    id: str
    file: str = ""
    text: str | None = None


def handed_in(submission: Submission, most_bytes: int) -> Handed:
    outputs: list[tuple[str, str | Message]] = []
    for file in submission.outputs:
        try:
            text = file.text(most_bytes)
            outputs.append((printable(file.path.name), TOO_LARGE if text is None else text))
        except UNREADABLE_ERRORS:
            outputs.append((printable(file.path.name), UNREADABLE))
    return Handed(submission.name, submission.id, outputs)


def marked(game: Game, truth: Sequence[Judged], handed: Handed, input_lines: int) -> Marked:
    """Of several files, the one that does best is taken for his output."""
    tried = [
        Marked(review(game, truth, handed.name, text, input_lines), handed.id, file, text)
        if isinstance(text, str)
        else Marked(Review(Mark(handed.name, text)), handed.id, file)
        for file, text in handed.outputs
    ]

    def merit(one: Marked) -> tuple[bool, int, bool]:
        has_answer = any(map(game.format.answer.search, (own for _, _, own, _ in one.review.lines)))
        return one.review.mark.is_correct, one.review.mark.right, has_answer

    return max(tried, key=merit, default=Marked(Review(Mark(handed.name, NO_OUTPUT)), handed.id))


def sheet_of(course: Iterable[Marked], say: Callable[[Message], str] = str) -> list[list[object]]:
    headings = (*HEADINGS, Message("Id"), Message("Marked from"))
    rows: list[list[object]] = [list(map(say, headings))]
    for found, number, file, _text in course:
        mark = found.mark
        cause = say(mark.misreading) if mark.misreading else ""
        rows.append(
            [mark.name, say(mark.verdict), mark.right, mark.first_wrong or "", cause, number, file]
        )
    return rows
