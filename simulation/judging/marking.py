"""Many outputs for one input, a row for each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from simulation.game import Game
from simulation.judging.check import (
    Answer,
    Comparison,
    Run,
    answered,
    answers_in,
    as_printed,
    compare,
    meaning_of,
)
from simulation.judging.diagnosis import Diagnosis, diagnose, doubt_about, gives, worth_listing
from simulation.judging.findings import Finding, findings, input_fault, visible
from simulation.judging.first_difference import Difference, first_difference
from simulation.judging.judge import Allowance, Judged
from simulation.messages import Message

#: Replaying every deck for every wrong output would take minutes.
_DECKS_REPLAYED = 300
_LINES_SHOWN = 100

_CORRECT = Message("Correct")
_WRONG = Message("Wrong answer")
NO_OUTPUT = Message("No output")
UNREADABLE = Message("Cannot be read")
TOO_LARGE = Message("Too large")
HEADINGS = (
    Message("File"),
    Message("Verdict"),
    Message("Decks right"),
    Message("First wrong deck"),
    Message("Misreading"),
)


class Mark(NamedTuple):
    name: str
    verdict: Message
    right: int = 0
    first_wrong: int | None = None
    misreading: Message | None = None

    @property
    def is_correct(self) -> bool:
        return self.verdict.template == _CORRECT.template


class Review(NamedTuple):
    """A mark, and all that its student is told."""

    mark: Mark
    findings: Sequence[Finding] = ()
    diagnoses: Sequence[Diagnosis] = ()
    #: A deck's number, the judge's line, his own, and whether that is right.
    lines: Sequence[tuple[int, str, str, bool]] = ()
    shortest: Judged | None = None  #: of the decks that fail
    parting: Difference | None = None  #: in that deck


def review(
    game: Game, truth: Sequence[Judged], name: str, output: str, input_lines: int = 0
) -> Review:
    if not output.strip():
        return Review(Mark(name, Message("Empty file")))
    if "\0" in output:
        return Review(Mark(name, Message("Binary file, not text")))
    run = Run(
        game,
        lambda: (one.deck for one in truth),
        lambda: truth,
        lambda: answers_in([output]),
        _DECKS_REPLAYED,
        input_lines,
    )
    seen = compare(run)
    found = diagnose(run, seen) or []
    faulty = [*(fault.judged for fault in seen.witnesses[:1]), *filter(None, [seen.first_missing])]
    first_wrong = min((one.number for one in faulty), default=None)
    return Review(
        Mark(name, _verdict(seen), seen.right, first_wrong, _cause(seen, found)),
        list(findings(game, seen)),
        found,
        _side_by_side(run, seen),
        *_shortest(run, seen, found, truth),
    )


def _cause(seen: Comparison, found: list[Diagnosis]) -> Message | None:
    if fault := input_fault(seen):
        return fault.name
    if len(found) > 1:
        return Message("Unclear: use the test pack")
    if doubt_about(found):
        return Message("Possibly: %(name)s", name=found[0].misreading.name)
    return found[0].misreading.name if found else None


def _side_by_side(run: Run, seen: Comparison) -> list[tuple[int, str, str, bool]]:
    """Every deck of a short test. Of a long one, the first that are not right."""
    if seen.is_correct and seen.decks > _LINES_SHOWN:
        return []
    printed = zip(as_printed(run, seen), answered(run, seen).answers(), strict=True)
    nothing = (0, Answer("", False)), Answer("", False)
    rows = (
        (one.number, right, line.text, bare.meaning == meaning_of(right))
        for one, ((_, line), bare) in zip(
            run.truth(), chain(printed, repeat(nothing)), strict=False
        )
        for right in [run.game.format.line(one.number, one.result)]
    )
    shown = (row for row in rows if seen.decks <= _LINES_SHOWN or not row[3])
    return [
        (n, right, visible(own, False), ok) for n, right, own, ok in islice(shown, _LINES_SHOWN)
    ]


def _shortest(
    run: Run, seen: Comparison, found: list[Diagnosis], truth: Sequence[Judged]
) -> tuple[Judged | None, Difference | None]:
    fault, likely = seen.shortest, next(iter(worth_listing(found)), None)
    if likely and fault:
        number, deck, _ = fault.judged
        if gives(run, likely.misreading, number, deck, fault.answer, Allowance()):
            return fault.judged, first_difference(run.game, likely.misreading, fault)
    if likely:
        # Such as giving up, which no deck shows alone.
        return likely.judged, likely.parting
    unanswered = (one for one, line in zip(truth, seen.answered_by, strict=True) if not line)
    return fault.judged if fault else min(
        unanswered, key=lambda one: one.result.dealt, default=None
    ), None


def _verdict(seen: Comparison) -> Message:
    if seen.wrong:
        return _WRONG
    if seen.first_missing:
        return Message("Missing lines")
    if seen.from_zero:
        return Message("Numbered from 0")
    if seen.first_extra:
        return Message("Extra lines")
    return _CORRECT if seen.is_correct else Message("Written differently")


def commonest(marks: Iterable[Mark]) -> list[tuple[Message, int]]:
    """The misreadings, and how many outputs have each."""
    found = [one.misreading for one in marks if one.misreading]
    by_name = {str(misreading): misreading for misreading in found}
    return [(by_name[name], count) for name, count in Counter(map(str, found)).most_common()]


def failures(marks: Iterable[Mark]) -> list[tuple[Message, int]]:
    """Every mark that is not right, counted by its misreading or else by its verdict."""
    unexplained = Message("Wrong answer, with no known misreading")
    return commonest(
        one._replace(
            misreading=one.misreading
            or (unexplained if one.verdict.template == _WRONG.template else one.verdict)
        )
        for one in marks
        if not one.is_correct
    )
