"""Naming the misreading behind a wrong output.

The answers are taken to be for the decks in order. A misreading is named only when it gives every
one that it is tried on, the right ones too. Where several explanations fit, all are given, and none
is claimed. Nor is one on too few decks, where it may fit by chance.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from simulation.checking.answers import Answer
from simulation.checking.first_difference import Difference, first_difference
from simulation.checking.key import AnswerKey, Fault
from simulation.checking.misreadings.misreading import Misreading
from simulation.checking.misreadings.pairs import in_pairs
from simulation.judging.judge import Judged
from simulation.messages import Message
from simulation.rules import Outcome

_MISCOUNT = Message("Counting error")
#: The cards laid out at the start are the most that a count is likely to be out by.
_LIKELY_MISCOUNT = 7
_DECKS_FOR_TWO_FAULTS = 3
#: Enough evidence is so many different wrong decks, or fewer among so many different ones in all.
_WRONG_DECKS_TO_BE_SURE, _DECKS_TO_BE_SURE = 3, 4

#: Of more answers than this, a misreading is tried on this many at most.
SAMPLE = 30

#: One for each deck in turn, though they may stop short.
Answers = Sequence[Answer]


class Diagnosis(NamedTuple):
    misreading: Misreading
    judged: Judged  #: the first deck that it was seen to get wrong
    parting: Difference | None  #: where the output shows it
    is_sure: bool = True  #: whether it fits on enough decks to be claimed


#: Takes the diagnoses made so far, and gives them with any of its own.
WholeOutputFaults = Callable[[AnswerKey, Answers, list[Diagnosis]], list[Diagnosis]]


def diagnose(key: AnswerKey, answers: Answers) -> list[Diagnosis]:
    """Find the misreadings that fit."""
    faults = key.faults(answers)
    found = fitting(key, answers, key.game.misreadings)
    if key.game.whole_output_faults:
        found = key.game.whole_output_faults(key, answers, found)
    found += _miscounting(key, answers, found)
    if not found and different_decks(faults) >= _DECKS_FOR_TWO_FAULTS:
        found = fitting(key, answers, in_pairs(key.game.misreadings))
    answered = {one.deck for one in key.truth[: len(answers)]}
    is_sure = (
        different_decks(faults) >= _WRONG_DECKS_TO_BE_SURE or len(answered) >= _DECKS_TO_BE_SURE
    )
    return [one._replace(is_sure=is_sure) for one in found]


def different_decks(faults: list[Fault]) -> int:
    return len({fault.judged.deck for fault in faults})


def fitting(key: AnswerKey, answers: Answers, candidates: Iterable[Misreading]) -> list[Diagnosis]:
    """Find those that give every answer of the sample."""
    if not (faults := key.faults(answers)):
        return []
    numbers = _sample(len(answers), faults)
    tests = [(number, answers[number - 1]) for number in numbers]
    first = next(one for one in faults if one.judged.number in numbers)
    return [
        Diagnosis(one, first.judged, first_difference(key.game, one, first))
        for one in candidates
        if all(key.gives(one, *test) for test in tests)
    ]


def _sample(decks: int, faults: list[Fault]) -> list[int]:
    """Choose decks from all through the input: half wrong and half right, if there are enough.

    The shortest wrong games come first, since most misreadings fail there, and soon.
    """
    wrong = [one.judged.number for one in sorted(faults, key=lambda one: one.judged.result.dealt)]
    right = sorted(set(range(1, decks + 1)).difference(wrong))
    some_wrong = _spread(wrong, max(SAMPLE // 2, SAMPLE - len(right)))
    return some_wrong + _spread(right, SAMPLE - len(some_wrong))


def _spread(numbers: list[int], most: int) -> list[int]:
    count = min(most, len(numbers))
    return [numbers[at * len(numbers) // count] for at in range(count)]


def _miscounting(key: AnswerKey, answers: Answers, others: list[Diagnosis]) -> list[Diagnosis]:
    """Name a count that is, for each outcome, always right or always out by the same amount."""
    ways: set[tuple[Outcome, int | None]] = {
        (judged.result.outcome, miscount(key, judged, answer))
        for judged, answer in zip(key.truth, answers, strict=False)
    }
    out_by, *more = {out_by for _, out_by in ways} - {0} or {None}
    if out_by is None or more or len(ways) > len(dict(ways)):
        return []
    if any(other.misreading.miscount for other in others):
        return []
    # One deck alone is no evidence for it, but is enough to doubt a misreading.
    faults = key.faults(answers)
    if different_decks(faults) == 1 and not (others and abs(out_by) <= _LIKELY_MISCOUNT):
        return []
    if out_by < 0:
        exactly = Message(
            "The play is right, but the count of cards is %(by)d too low.", by=-out_by
        )
    else:
        exactly = Message(
            "The play is right, but the count of cards is %(by)d too high.", by=out_by
        )
    slip = Misreading(_MISCOUNT, exactly, key.game.rules, miscount=out_by)
    return [Diagnosis(slip, faults[0].judged, first_difference(key.game, slip, faults[0]))]


def miscount(key: AnswerKey, judged: Judged, answer: Answer) -> int | None:
    """Give the cards by which an answer is out, if nothing else in it is wrong."""
    number, _, result = judged
    right = key.answers[number - 1]
    if answer.result == right.result:
        return 0
    out_by = answer.cards - right.cards
    recounted = key.game.format.line(number, result._replace(dealt=result.dealt + out_by))
    return out_by if key.answer_of(recounted).result == answer.result else None


def doubt_about(diagnoses: Sequence[Diagnosis]) -> Message | None:
    """Say why none of them is claimed, if so."""
    if len(diagnoses) < 2:
        if all(one.is_sure for one in diagnoses):
            return None
        return Message("This fits, but on so few decks that may be chance. The test pack can tell.")
    if not worth_listing(diagnoses):
        return Message(
            "These decks cannot tell a misreading from a plain counting error. The test pack can."
        )
    return Message(
        "%(count)d known misreadings fit this output. The test pack tells them apart.",
        count=len(diagnoses),
    )


def worth_listing(diagnoses: Sequence[Diagnosis]) -> Sequence[Diagnosis]:
    """Leave every misreading out, where a slip in counting would do as well."""
    may_be_a_slip = len(diagnoses) > 1 and diagnoses[-1].misreading.name == _MISCOUNT
    return [] if may_be_a_slip else diagnoses
