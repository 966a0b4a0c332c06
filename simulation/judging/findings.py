"""What a comparison has to tell a solution's author."""

import re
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
        yield Finding(message, None, visible(seen.first_extra.text, False))
    yield from _ways_of_writing(game, seen)
    if fault := input_fault(seen):
        yield Finding(fault.exactly)


class InputFault(NamedTuple):
    name: Message
    exactly: Message


def input_fault(seen: Comparison) -> InputFault | None:
    """A fault in reading the input, which shows in how many answers there are."""
    if (
        seen.answer_like == seen.decks + 1
        and seen.right == seen.decks
        and seen.last_answer_like > seen.answered_by[-1]
    ):
        return InputFault(
            Message("End mark taken as a card"),
            Message("One answer follows the last deck's, as if the end mark were taken as a card."),
        )
    if seen.decks > 2 and seen.answer_like == seen.right == seen.last_answered == 1:
        return InputFault(
            Message("Only the first deck read"),
            Message("It answers the first deck and stops. Read decks until the end mark."),
        )
    is_one_a_line = (
        seen.input_lines - seen.answer_like in (0, 1) and seen.answer_like > seen.decks + 1
    )
    if is_one_a_line and 2 * seen.right <= seen.decks:
        return InputFault(
            Message("Each line taken as a deck"),
            Message(
                "It answers each line of the input. A deck is 52 cards, over any number of lines."
            ),
        )
    return None


def _missing(game: Game, seen: Comparison) -> Iterator[Finding]:
    if not (missing := seen.first_missing):
        return
    line = visible(game.format.line(missing.number, missing.result), False)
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


def _ways_of_writing(game: Game, seen: Comparison) -> Iterator[Finding]:
    if fault := seen.from_zero:
        yield shown(fault, Message("The decks are numbered from 0, and the judge's are from 1."))
    if fault := seen.prefixed:
        deck = fault.judged.number
        yield shown(
            fault,
            Message("Extra text comes before the answer, first at deck %(deck)d.", deck=deck)
            if game.format.answer.search(fault.answer.text[-LONGEST_SHOWN:])
            else Message("Extra text follows the answer, first at deck %(deck)d.", deck=deck),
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
        yield shown(layout, message, _spacing(layout.answer.text) != _spacing(layout.expected))


def _spacing(line: str) -> str:
    return re.sub(r"\S+", "x", line)


def shown(fault: Fault, message: Message, is_spacing: bool = False) -> Finding:
    lines = (visible(line, is_spacing) for line in (fault.expected, fault.answer.text))
    return Finding(message, next(lines), next(lines), fault.judged.deck)


def visible(line: str, marks_spaces: bool) -> str:
    """A line with what cannot be seen made plain. A dot for a space can read as a minus."""
    letters = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line[:LONGEST_SHOWN])
    return (letters.replace(" ", "·") if marks_spaces else letters) + "…" * (
        len(line) > LONGEST_SHOWN
    )
