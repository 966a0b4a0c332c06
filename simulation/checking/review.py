"""Checking one output: its mark, and all that its author is told.

An output with one answer for each deck, and nothing else but blank lines, is marked in order and
gets a count. No other output gets one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from simulation.checking import findings
from simulation.checking.answers import lines_of
from simulation.checking.diagnosis import (
    SAMPLE,
    Answers,
    Diagnosis,
    diagnose,
    doubt_about,
    worth_listing,
)
from simulation.checking.findings import Finding, visible
from simulation.checking.first_difference import Difference, first_difference
from simulation.checking.key import AnswerKey, Fault
from simulation.judging.judge import Judged
from simulation.messages import InputError, Message, thousands

CORRECT = Message("Correct")
WRONG = Message("Wrong answer")
BY_HAND = Message("Check by hand")
NO_OUTPUT = Message("No output")
SAMPLED = Message("Each misreading was tried on a sample of %(count)d decks.", count=SAMPLE)
_LINES_SHOWN = 100


class Line(NamedTuple):
    deck: int
    expected: str
    own: str
    is_right: bool


@dataclass(frozen=True)
class Review:
    verdict: Message
    right: int | None = None  #: the count of decks
    reason: Message | None = None  #: why there is no count
    first_wrong: int | None = None
    cause: Message | None = None
    #: Its first line that is not the judge's. It is among the findings too.
    difference: Finding | None = None
    findings: Sequence[Finding] = ()
    #: None where there is no wrong play to explain.
    diagnoses: Sequence[Diagnosis] | None = None
    caveats: Sequence[Message] = ()  #: what the diagnosis did not look at
    lines: Sequence[Line] = ()
    answers: int = 0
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
    lines = lines_of(output)
    written = [line for line in lines if line.strip()]
    found = list(filter(key.is_answer, written))
    answers, others = list(map(key.answer_of, found[: len(key)])), len(written) - len(found)
    if len(found) == len(key) and not others:
        review = _counted(key, lines, answers)
    else:
        review = _not_counted(key, lines, answers, len(found), others)
    # With too many answers, there is no telling which are the decks'.
    if 0 < len(found) <= len(key):
        review = _diagnosed(key, answers, others, review)
    return replace(review, answers=len(found))


def after_failure(review: Review, failure: Message, errors: str = "") -> Review:
    """Make a crash or a limit the verdict on a program, whatever it had printed by then."""
    told = list(review.findings[review.verdict in (CORRECT, BY_HAND) :])
    facts = [Finding(review.reason)] if review.reason else []
    return replace(
        review, verdict=failure, findings=[Finding(failure, None, errors), *facts, *told]
    )


def _counted(key: AnswerKey, lines: list[str], answers: Answers) -> Review:
    marked = list(_marked(key, answers))
    if wrong := [line for line in marked if not line.is_right]:
        first, patterns = wrong[0], list(findings.patterns_among(key, answers))
        told = Message(
            "Wrong answer at deck %(deck)d. Wrong in all: %(wrong)d of %(decks)d.",
            deck=first.deck,
            wrong=len(wrong),
            decks=len(key),
        )
        shown = Finding(told, first.expected, visible(first.own), key.truth[first.deck - 1].deck)
        review = Review(
            WRONG,
            first_wrong=first.deck,
            cause=patterns[0].name if patterns else None,
            difference=shown,
            findings=[shown, *(Finding(one.exactly) for one in patterns)],
        )
    elif layout := findings.first_difference_in_spacing(key, lines):
        review = Review(Message("Written differently"), difference=layout, findings=[layout])
    else:
        told = Message("All correct. Decks checked: %(decks)d.", decks=len(key))
        review = Review(CORRECT, findings=[Finding(told)])
    # Of a long test, only the first lines that are wrong are listed.
    listed = islice(marked if len(key) <= _LINES_SHOWN else wrong, _LINES_SHOWN)
    side_by_side = [line._replace(own=visible(line.own)) for line in listed]
    return replace(review, right=len(key) - len(wrong), lines=side_by_side)


def _marked(key: AnswerKey, answers: Answers) -> Iterator[Line]:
    for deck, (right, own) in enumerate(zip(key.answers, answers, strict=False), 1):
        yield Line(deck, right.line, own.line, own.words == right.words)


def _not_counted(
    key: AnswerKey, lines: list[str], answers: Answers, count: int, others: int
) -> Review:
    right = sum(line.is_right for line in _marked(key, answers))
    if count or others:
        review = by_hand(findings.tally_of(len(key), count, right, others))
    else:
        review = Review(NO_OUTPUT, findings=[Finding(Message("The output is empty."))])
    shown = findings.first_different_line(key, lines)
    review = replace(review, difference=shown, findings=[*review.findings, shown])
    if fault := findings.fault_in_reading(key, answers, count):
        told = [*review.findings, Finding(fault.exactly)]
        return replace(review, cause=_possibly(fault.name), findings=told)
    return review


def _diagnosed(key: AnswerKey, answers: Answers, others: int, review: Review) -> Review:
    try:
        found = diagnose(key, answers)
    except InputError:
        too_long = Message("These games are too long to diagnose here. Use patience check.")
        return replace(review, findings=[*review.findings, Finding(too_long)])
    if others and len(answers) < len(key):
        # One of the other lines may stand for the answer that seems to be missing.
        found = [one for one in found if one.parting]
    # Where an answer is missing, only a misreading that fits shows which deck each is for.
    faults = key.faults(answers) if found or len(answers) == len(key) else []
    if not (found or faults):
        return review
    shortest = min(faults, key=lambda one: one.judged.result.dealt, default=None)
    left_out = Message(
        "The diagnosis goes by the answers. Other lines left out: %(count)s.",
        count=thousands(others),
    )
    review = replace(
        review,
        diagnoses=found,
        cause=_cause(found) if found else review.cause,
        caveats=[left_out] * bool(others) + [SAMPLED] * (len(answers) > SAMPLE),
        shortest=shortest,
        example=shortest and shortest.judged,
    )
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
