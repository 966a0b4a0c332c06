"""What an output's author is told about its text. Each finding is a fact that he can see."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simulation.cards import Cards
from simulation.checking.answers import Answer, words_of
from simulation.checking.key import AnswerKey
from simulation.messages import Message, thousands

LONGEST_SHOWN = 120
ONLY_DRAWS = Message("Every outcome is right. Only the count of a draw is wrong.")
#: These count as letters or symbols, but are drawn as blanks.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


class Finding(NamedTuple):
    """One thing to tell the author, with the two lines that show it."""

    message: Message
    expected: str | None = None
    found: str | None = None
    deck: Cards | None = None


class Cause(NamedTuple):
    name: Message
    exactly: Message


def first_different_line(key: AnswerKey, lines: list[str]) -> Finding:
    """Compare an output that differs with the judge's, leaving out blank lines and spacing."""
    written = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for right in key.answers:
        number, line = next(written, (0, ""))
        if not number:
            return Finding(Message("The output ends too soon."), right.line)
        if not key.is_answer(line) or words_of(line) != right.words:
            told = Message("Line %(line)d is the first that differs.", line=number)
            return Finding(told, right.line, visible(line))
    number, line = next(written)
    told = Message("Line %(line)d is the first past the judge's last.", line=number)
    return Finding(told, None, visible(line))


def first_difference_in_spacing(key: AnswerKey, lines: list[str]) -> Finding | None:
    """Compare an output of right answers with the judge's, character by character."""
    for judged, expected, line in zip(key.truth, key.lines, lines, strict=False):
        number = judged.number
        if not line.strip():
            told = Message("Layout only: a blank line comes before deck %(deck)d.", deck=number)
            return Finding(told, expected)
        if line != expected:
            told = Message(
                "Layout only: the answer for deck %(deck)d is right, but is written differently.",
                deck=number,
            )
            return Finding(told, expected.replace(" ", "·"), visible(line).replace(" ", "·"))
    return None


def tally_of(decks: int, answers: int, right: int, others: int) -> Message:
    """Say what an output holds. Without one answer for each deck, none can be called right."""
    given = _counted(answers, Message("1 answer"), Message("%(count)s answers"))
    wanted = _counted(decks, Message("1 deck"), Message("%(count)s decks"))
    tally = Message("%(answers)s for %(decks)s", answers=given, decks=wanted)
    if answers == decks:
        tally = Message("%(tally)s, %(right)d of them right", tally=tally, right=right)
    if others:
        lines = _counted(others, Message("1 other line"), Message("%(count)s other lines"))
        tally = Message("%(tally)s, and %(others)s", tally=tally, others=lines)
    return Message("%(tally)s.", tally=tally)


def _counted(count: int, one: Message, many: Message) -> Message:
    return one if count == 1 else Message(many.template, count=thousands(count))


def patterns_among(key: AnswerKey, answers: Sequence[Answer]) -> Iterator[Cause]:
    """Say what the wrong answers have in common, given one answer for each deck."""
    pairs = zip(key.answers, answers, strict=True)
    wrong = [(right, own) for right, own in pairs if own.words != right.words]
    if misnumbered := sum(own.result == right.result for right, own in wrong):
        exactly = Message(
            "Lines that are wrong in their deck number alone: %(count)d. "
            "The judge numbers the decks 1, 2, 3 and so on.",
            count=misnumbered,
        )
        yield Cause(Message("Wrong deck numbers"), exactly)
    if {(right.result[0], own.result[0]) for right, own in wrong} == {("Draw", "Draw")}:
        yield Cause(Message("Only draws miscounted"), ONLY_DRAWS)


def fault_in_reading(key: AnswerKey, answers: Sequence[Answer], count: int) -> Cause | None:
    """Name a way of misreading the input that would give so many answers."""
    decks, wrong = len(key), len(key.faults(answers))
    if count == decks + 1 and not wrong:
        return Cause(
            Message("End mark taken as a card"),
            Message("One answer follows the last deck's, as if the end mark were taken as a card."),
        )
    if decks > 2 and count == 1 and not wrong:
        return Cause(
            Message("Only the first deck read"),
            Message("There is one answer, as if only the first deck were read."),
        )
    if key.input_lines - count in (0, 1) and count > decks + 1 and 2 * wrong >= decks:
        return Cause(
            Message("Each line taken as a deck"),
            Message(
                "There is an answer for each line of the input. "
                "A deck is 52 cards, over any number of lines."
            ),
        )
    return None


def visible(line: str) -> str:
    """Write out whatever cannot be seen in a line, as Python would."""
    letters = "".join(c if _can_be_seen(c) else ascii(c)[1:-1] for c in line[:LONGEST_SHOWN])
    return letters + "…" * (len(line) > LONGEST_SHOWN)


def _can_be_seen(character: str) -> bool:
    is_a_mark = unicodedata.category(character) in ("Mn", "Me")
    return character.isprintable() and not is_a_mark and character not in _BLANKS
