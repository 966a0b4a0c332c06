"""What an output's author is told, once its lines are paired with decks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simulation.cards import Cards
from simulation.checking.answers import Printed
from simulation.checking.key import AnswerKey, Fault
from simulation.checking.pairing import tally_of
from simulation.messages import Message
from simulation.rules import Outcome

LONGEST_SHOWN = 120
ONLY_DRAWS = Message("Every outcome is right. Only the count of a draw is wrong.")


class Finding(NamedTuple):
    """One thing to tell the author, with the two lines that show it."""

    message: Message
    expected: str | None = None
    found: str | None = None
    deck: Cards | None = None


class InputFault(NamedTuple):
    name: Message
    exactly: Message


def wrong_answers(key: AnswerKey, faults: list[Fault]) -> Iterator[Finding]:
    if faults:
        message = Message(
            "Wrong answer at deck %(deck)d. Wrong in all: %(wrong)d of %(decks)d.",
            deck=faults[0].judged.number,
            wrong=len(faults),
            decks=len(key),
        )
        yield _shown(faults[0], message)
    if are_only_draws_miscounted(faults):
        yield Finding(ONLY_DRAWS)


def are_only_draws_miscounted(faults: list[Fault]) -> bool:
    outcomes = {(one.judged.result.outcome, one.answer.meaning[0]) for one in faults}
    return outcomes == {(Outcome.DRAW, Outcome.DRAW)}


def first_missing(
    key: AnswerKey, by_deck: Sequence[Printed | None], found: list[Printed]
) -> int | None:
    """Give the number of the first deck with no line, where the output shows which that is."""
    if all(by_deck):
        return None
    at = by_deck.index(None)
    before = by_deck[at - 1] if at else None
    after = next(filter(None, by_deck[at:]), None)
    # A line that was passed over there may be its answer, and the line before may be.
    start, end = before.number if before else 0, after.number if after else float("inf")
    if any(one.answer.is_exact and start < one.number < end for one in found):
        return None
    is_twin = before and before.answer.deck is None and before.answer.meaning == key.meanings[at]
    return None if is_twin else at + 1


def missing_lines(key: AnswerKey, answers: int, first: int | None) -> Iterator[Finding]:
    tally = tally_of(answers, len(key))
    if first:
        told = Message("Missing lines: %(tally)s. Deck %(deck)d has none.", tally=tally, deck=first)
        yield Finding(told, key.lines[first - 1], None, key.truth[first - 1].deck)
    elif answers < len(key):
        yield Finding(Message("Missing lines: %(tally)s.", tally=tally))


def extra_lines(lines: list[str], by_deck: Sequence[Printed | None]) -> Iterator[Finding]:
    used = {one.number for one in by_deck if one}
    extra = [number for number, line in enumerate(lines, 1) if number not in used and line.strip()]
    if extra:
        message = Message(
            "Extra lines: %(count)d in all. Line %(line)d is the first that answers no deck.",
            count=len(extra),
            line=extra[0],
        )
        yield Finding(message, None, visible(lines[extra[0] - 1]))


def is_from_zero(by_deck: Sequence[Printed | None]) -> bool:
    return any(one and one.answer.deck == at for at, one in enumerate(by_deck))


def ways_of_writing(
    key: AnswerKey, lines: list[str], by_deck: Sequence[Printed | None]
) -> Iterator[Finding]:
    """Name the first right answer that the judge would not take as it is written."""
    for judged, expected, meaning, one in zip(
        key.truth, key.lines, key.meanings, by_deck, strict=True
    ):
        if not one or one.answer.meaning != meaning:
            continue
        fault = Fault(judged, expected, one.answer)
        if one.answer.line != expected:
            yield _written_differently(fault)
            return
        if one.number > 1 and not lines[one.number - 2].strip():
            message = Message(
                "Layout only: a blank line comes before deck %(deck)d.", deck=judged.number
            )
            yield _shown(fault, message)
            return


def _written_differently(fault: Fault) -> Finding:
    deck, answer = fault.judged.number, fault.answer
    if answer.deck == deck - 1:
        message = Message("The decks are numbered from 0, and the judge's are from 1.")
    elif not answer.line.lstrip().startswith(answer.bare):
        message = Message("Extra text comes before the answer, first at deck %(deck)d.", deck=deck)
    elif answer.style.has_remark:
        message = Message("Extra text follows the answer, first at deck %(deck)d.", deck=deck)
    elif _letters(answer.bare) != _letters(fault.expected):
        message = Message("The judge uses another word, first at deck %(deck)d.", deck=deck)
    else:
        message = Message(
            "Layout only: the answer for deck %(deck)d is right, but is written differently.",
            deck=deck,
        )
        return _shown(fault, message, _spacing(answer.line) != _spacing(fault.expected))
    return _shown(fault, message)


def input_fault(key: AnswerKey, taken: list[Printed]) -> InputFault | None:
    """Name a fault in reading the input, which shows in how many answers there are."""
    decks, wrong = len(key), len(key.faults([one.answer for one in taken]))
    if len(taken) == decks + 1 and not wrong:
        return InputFault(
            Message("End mark taken as a card"),
            Message("One answer follows the last deck's, as if the end mark were taken as a card."),
        )
    if decks > 2 and len(taken) == 1 and not wrong:
        return InputFault(
            Message("Only the first deck read"),
            Message("It answers the first deck and stops. Read decks until the end mark."),
        )
    if key.input_lines - len(taken) in (0, 1) and len(taken) > decks + 1 and 2 * wrong >= decks:
        return InputFault(
            Message("Each line taken as a deck"),
            Message(
                "It answers each line of the input. A deck is 52 cards, over any number of lines."
            ),
        )
    return None


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, line.casefold()))


def _spacing(line: str) -> str:
    return re.sub(r"\S+", "x", line)


def _shown(fault: Fault, message: Message, marks_spaces: bool = False) -> Finding:
    expected, found = (visible(line, marks_spaces) for line in (fault.expected, fault.answer.line))
    return Finding(message, expected, found, fault.judged.deck)


def visible(line: str, marks_spaces: bool = False) -> str:
    """Make plain what cannot be seen in a line. A dot for a space can read as a minus."""
    letters = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line[:LONGEST_SHOWN])
    ending = "…" if len(line) > LONGEST_SHOWN else ""
    return (letters.replace(" ", "·") if marks_spaces else letters) + ending
