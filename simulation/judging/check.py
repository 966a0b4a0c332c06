"""Comparing a solution's output with the judge's, a line at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.game import Game
from simulation.judging.judge import Judged
from simulation.judging.words import numbered_lines
from simulation.messages import Message

#: A misreading is tried on these wrong decks first, and most fail there.
WITNESSES_KEPT = 6
LONGEST_SHOWN = 120


class Answer(NamedTuple):
    """A line of output that is not blank."""

    text: str
    after_blank: bool

    @property
    def meaning(self) -> list[str]:
        return meaning_of(self.text)

    @property
    def cards(self) -> int:
        """The count that ends the line, which no replay need go past."""
        last = "".join(self.meaning[-1:])
        return min(int(last[:9]), limits.CARDS_PER_DECK) if last.isdecimal() else 0


class Run(NamedTuple):
    """An input and an output. Each is read more than once and neither is kept, being any size."""

    game: Game
    decks: Callable[[], Iterable[Cards]]
    truth: Callable[[], Iterable[Judged]]
    answers: Callable[[], Iterable[Answer]]


class Fault(NamedTuple):
    judged: Judged
    expected: str
    answer: Answer


@dataclass
class Comparison:
    decks: int = 0
    answers: int = 0
    wrong: int = 0
    witnesses: list[Fault] = field(default_factory=list)
    layout: Fault | None = None
    first_missing: Judged | None = None
    first_extra: Answer | None = None

    @property
    def is_correct(self) -> bool:
        return not (self.wrong or self.layout or self.decks != self.answers)


class Finding(NamedTuple):
    """One thing to tell the author, with the two lines that show it."""

    message: Message
    expected: str | None = None
    found: str | None = None
    deck: Cards | None = None


def meaning_of(line: str) -> list[str]:
    """A line's words and numbers, without its spacing, punctuation or letter case."""
    return re.findall(r"[^\W\d]+|-?\d+", line.casefold())


def answers_in(text: Iterable[str]) -> Iterator[Answer]:
    after_blank = False
    for _, line in numbered_lines(text):
        if line.strip():
            yield Answer(line, after_blank)
        after_blank = not line.strip()


def compare(run: Run) -> Comparison:
    seen = Comparison()
    for judged, answer in zip_longest(run.truth(), run.answers()):
        seen.decks += judged is not None
        seen.answers += answer is not None
        if judged is None or answer is None:
            seen.first_missing = seen.first_missing or judged
            seen.first_extra = seen.first_extra or answer
            continue
        expected = run.game.format.line(judged.number, judged.result)
        if answer == (expected, False):
            continue
        if answer.meaning == meaning_of(expected):
            seen.layout = seen.layout or Fault(judged, expected, answer)
            continue
        seen.wrong += 1
        if seen.wrong <= WITNESSES_KEPT:
            seen.witnesses.append(Fault(judged, expected, answer))
    return seen


def findings(game: Game, seen: Comparison) -> Iterator[Finding]:
    counts = {"decks": seen.decks, "lines": seen.answers}
    if seen.is_correct:
        yield Finding(Message("All correct. Decks checked: %(decks)d.", **counts))
    if seen.wrong:
        first = seen.witnesses[0]
        yield shown(
            first,
            Message(
                "Wrong answer at deck %(deck)d. Wrong in all: %(wrong)d of %(decks)d.",
                deck=first.judged.number,
                wrong=seen.wrong,
                **counts,
            ),
        )
    if missing := seen.first_missing:
        message = Message(
            "Missing lines: the output ends before deck %(deck)d of %(decks)d.",
            deck=missing.number,
            **counts,
        )
        yield Finding(
            message, visible(game.format.line(missing.number, missing.result)), None, missing.deck
        )
    if seen.first_extra:
        message = Message(
            "Extra lines: the output has %(lines)d, and should have %(decks)d.", **counts
        )
        yield Finding(message, None, visible(seen.first_extra.text))
    if layout := seen.layout:
        if layout.answer.after_blank:
            message = Message(
                "Layout only: a blank line comes before deck %(deck)d.", deck=layout.judged.number
            )
        else:
            message = Message(
                "Layout only: the answer for deck %(deck)d is right, but is written differently.",
                deck=layout.judged.number,
            )
        yield shown(layout, message)


def shown(fault: Fault, message: Message) -> Finding:
    return Finding(message, visible(fault.expected), visible(fault.answer.text), fault.judged.deck)


def visible(line: str) -> str:
    """A line with its spaces, and anything else that cannot be seen, made plain."""
    letters = (c if c.isprintable() else ascii(c)[1:-1] for c in line[:LONGEST_SHOWN])
    return "".join(letters).replace(" ", "·") + "…" * (len(line) > LONGEST_SHOWN)
