"""What a comparison has to tell a solution's author."""

from collections.abc import Iterator
from typing import NamedTuple

from simulation.cards import Cards
from simulation.game import Game
from simulation.judging.check import Comparison, Fault
from simulation.messages import Message

LONGEST_SHOWN = 120


class Finding(NamedTuple):
    """One thing to tell the author, with the two lines that show it."""

    message: Message
    expected: str | None = None
    found: str | None = None
    deck: Cards | None = None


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
    yield from _missing(game, seen)
    if seen.first_extra:
        message = Message(
            "Extra lines: the output has %(lines)d for %(decks)d decks. Line %(line)d is the first "
            "that answers none.",
            line=seen.first_extra_line,
            **counts,
        )
        yield Finding(message, None, visible(seen.first_extra.text))
    yield from _ways_of_writing(seen)


def _missing(game: Game, seen: Comparison) -> Iterator[Finding]:
    if not (missing := seen.first_missing):
        return
    line = visible(game.format.line(missing.number, missing.result))
    if seen.gaps:
        message = Message(
            "Missing lines: deck %(deck)d has none. Skipped in all: %(count)d.",
            deck=missing.number,
            count=len(seen.gaps),
        )
        yield Finding(message, line, None, missing.deck)
    if seen.last_answered < seen.decks:
        message = Message(
            "Missing lines: the output ends before deck %(deck)d of %(decks)d.",
            deck=seen.last_answered + 1,
            decks=seen.decks,
        )
        yield Finding(message) if seen.gaps else Finding(message, line, None, missing.deck)


def _ways_of_writing(seen: Comparison) -> Iterator[Finding]:
    if fault := seen.prefixed:
        deck = fault.judged.number
        yield shown(
            fault, Message("Extra text comes before the answer, first at deck %(deck)d.", deck=deck)
        )
    if fault := seen.misworded:
        deck = fault.judged.number
        yield shown(
            fault, Message("The judge uses another word, first at deck %(deck)d.", deck=deck)
        )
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
