"""Checking one output: its mark, which is true or in doubt, and all that its author is told."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from simulation.checking import findings
from simulation.checking.answers import Printed, answers_in, lines_of
from simulation.checking.diagnosis import Answers, Diagnosis, diagnose, doubt_about, worth_listing
from simulation.checking.findings import Finding, input_fault, visible
from simulation.checking.first_difference import Difference, first_difference
from simulation.checking.key import AnswerKey, Fault
from simulation.checking.pairing import Pairing, paired
from simulation.judging.judge import Judged
from simulation.messages import InputError, Message, thousands

CORRECT = Message("Correct")
WRONG = Message("Wrong answer")
BY_HAND = Message("Check by hand")
#: An output with more lines than this is from a loop, and is not worth reading.
_LINES_PER_CARD, _SPARE_LINES = 20, 20_000
_LINES_SHOWN = 100


class Line(NamedTuple):
    deck: int
    expected: str
    own: str
    is_right: bool


@dataclass(frozen=True)
class Review:
    verdict: Message
    right: int | None = None  #: the decks, where that is certain
    reason: Message | None = None  #: for checking by hand
    first_wrong: int | None = None
    cause: Message | None = None
    findings: Sequence[Finding] = ()
    #: None where there is no wrong play to explain.
    diagnoses: Sequence[Diagnosis] | None = None
    lines: Sequence[Line] = ()
    answers: int = 0
    fingerprint: int = 0  #: the same for outputs that give the same answers
    shortest: Fault | None = None
    #: A deck that fails, to replay, and where the solution parts from the rules in it.
    example: Judged | None = None
    parting: Difference | None = None

    @property
    def is_correct(self) -> bool:
        return self.verdict == CORRECT


def by_hand(reason: Message) -> Review:
    told = Finding(Message("Check by hand: %(reason)s", reason=reason))
    return Review(BY_HAND, reason=reason, findings=[told])


def reviewed(key: AnswerKey, output: str) -> Review:
    if (count := output.count("\n")) > _SPARE_LINES + _LINES_PER_CARD * key.cards:
        counts = {"lines": thousands(count), "decks": len(key)}
        return by_hand(Message("%(lines)s lines for %(decks)d decks, as from a loop.", **counts))
    lines = lines_of(output)
    found = answers_in(key.game.format, lines, set(key.lines))
    pairing = paired(key, lines, found) if output.strip() else Pairing([], [None] * len(key))
    if pairing.doubt:
        review = _in_doubt(key, pairing.taken, pairing.doubt)
    else:
        review = _certain(key, lines, found, pairing.by_deck)
    if fault := input_fault(key, pairing.taken):
        cause = _possibly(fault.name) if pairing.doubt else fault.name
        review = replace(review, cause=cause, findings=[*review.findings, Finding(fault.exactly)])
    meanings = tuple(one.answer.meaning for one in pairing.taken)
    return replace(review, answers=len(meanings), fingerprint=hash(meanings))


def _in_doubt(key: AnswerKey, taken: list[Printed], reason: Message) -> Review:
    """Give no count. A program that stopped early may still show its misreading."""
    review, answers = by_hand(reason), [one.answer for one in taken]
    if len(answers) >= len(key):
        return review
    explained = _diagnosed(key, answers, review)
    found = explained.diagnoses or ()
    is_plain = found and all(one.misreading in key.game.misreadings for one in found)
    return explained if is_plain else review


def _certain(
    key: AnswerKey, lines: list[str], found: list[Printed], by_deck: Sequence[Printed | None]
) -> Review:
    answers = [one.answer if one else None for one in by_deck]
    faults, given = key.faults(answers), len(key) - answers.count(None)
    first_missing = findings.first_missing(key, by_deck, found)
    by_verdict = {
        WRONG: findings.wrong_answers(key, faults),
        Message("Missing lines"): findings.missing_lines(key, given, first_missing),
        Message("Extra lines"): findings.extra_lines(lines, by_deck),
        (
            Message("Numbered from 0")
            if findings.is_from_zero(by_deck)
            else Message("Written differently")
        ): findings.ways_of_writing(key, lines, by_deck),
    }
    told = [(verdict, one) for verdict, some in by_verdict.items() for one in some] or [
        (CORRECT, Finding(Message("All correct. Decks checked: %(decks)d.", decks=len(key))))
    ]
    failed = [*(fault.judged.number for fault in faults[:1]), *filter(None, [first_missing])]
    review = Review(
        told[0][0],
        given - len(faults),
        first_wrong=min(failed, default=None),
        cause=Message("Only draws miscounted")
        if findings.are_only_draws_miscounted(faults)
        else None,
        findings=[finding for _, finding in told],
        lines=_side_by_side(key, answers) if first_missing or given == len(key) else (),
        example=key.truth[first_missing - 1] if first_missing else None,
    )
    return _diagnosed(key, answers, review) if faults or first_missing else review


def _diagnosed(key: AnswerKey, answers: Answers, review: Review) -> Review:
    shortest = min(key.faults(answers), key=lambda one: one.judged.result.dealt, default=None)
    if shortest:
        review = replace(review, shortest=shortest, example=shortest.judged)
    try:
        found = diagnose(key, answers)
    except InputError:
        too_long = Message("These games are too long to diagnose here. Use patience check.")
        return replace(review, findings=[*review.findings, Finding(too_long)])
    if not found:
        return replace(review, diagnoses=[] if shortest else None)
    review = replace(review, diagnoses=found, cause=_cause(found))
    for likely in worth_listing(found)[:1]:
        if shortest and likely.misreading in key.game.misreadings:
            return replace(review, parting=first_difference(key.game, likely.misreading, shortest))
        return replace(review, example=likely.judged, parting=likely.parting)
    return review


def _cause(found: list[Diagnosis]) -> Message:
    if len(found) > 1:
        return Message("Unclear: use the test pack")
    name = found[0].misreading.name
    return _possibly(name) if doubt_about(found) else name


def _possibly(name: Message) -> Message:
    return Message("Possibly: %(name)s", name=name)


def _side_by_side(key: AnswerKey, answers: Answers) -> list[Line]:
    """List every deck of a short test. Of a long one, list the first that are not right."""
    decks = enumerate(zip(key.lines, key.meanings, answers, strict=True), 1)
    lines = (
        Line(deck, expected, one.line if one else "", bool(one and one.meaning == meaning))
        for deck, (expected, meaning, one) in decks
    )
    shown = (line for line in lines if len(key) <= _LINES_SHOWN or not line.is_right)
    return [line._replace(own=visible(line.own)) for line in islice(shown, _LINES_SHOWN)]
