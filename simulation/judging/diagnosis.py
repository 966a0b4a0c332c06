"""Naming the misreading behind a wrong output.

One is named only when it gives every answer in the output, the right ones too. Other lines, and
answers that are missing, are reported but do not count against it. Where several explanations fit,
all are given, and none is claimed. Nor is one on too few decks, where it may fit by chance.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from simulation.cards import Cards
from simulation.formats import Result
from simulation.game import Game
from simulation.judging.check import Answer, Comparison, Run, answered, meaning_of
from simulation.judging.findings import input_fault
from simulation.judging.first_difference import Difference, first_difference
from simulation.judging.judge import Allowance, Judged
from simulation.judging.misreadings.misreading import Misreading
from simulation.judging.misreadings.pairs import in_pairs
from simulation.messages import Message

_MISCOUNT = Message("Counting error")
#: The cards laid out at the start are the most that a count is likely to be out by.
_LIKELY_MISCOUNT = 7
_DECKS_FOR_TWO_FAULTS = 3
#: Enough evidence is so many different wrong decks, or fewer among so many in all.
_WRONG_DECKS_TO_BE_SURE, _DECKS_TO_BE_SURE = 3, 4


class Diagnosis(NamedTuple):
    misreading: Misreading
    judged: Judged  #: the first deck that it gets wrong
    parting: Difference
    is_sure: bool = True  #: whether it fits on enough decks to be claimed


#: Takes the diagnoses made so far, and gives them with any of its own.
SecondOpinion = Callable[[Run, Comparison, Allowance, list[Diagnosis]], list[Diagnosis]]


def diagnose(
    run: Run, seen: Comparison, allowance: Allowance | None = None
) -> list[Diagnosis] | None:
    """The misreadings that fit, or None where there is no wrong play to explain."""
    if not (seen.wrong or seen.first_missing) or input_fault(seen):
        return None
    allowance = allowance or Allowance()
    run = answered(run, seen)
    found = _confirmed(run, seen, run.game.misreadings, allowance)
    diagnoses = [explained(run, misreading, seen) for misreading in found]
    if run.game.second_opinion:
        diagnoses = run.game.second_opinion(run, seen, allowance, diagnoses)
    diagnoses += _miscounting(run, seen, diagnoses)
    if not diagnoses and _different_decks(seen) >= _DECKS_FOR_TWO_FAULTS:
        found = _confirmed(run, seen, in_pairs(run.game.misreadings), allowance)
        diagnoses = [explained(run, misreading, seen) for misreading in found]
    answers = seen.right + seen.wrong
    is_sure = _different_decks(seen) >= _WRONG_DECKS_TO_BE_SURE or answers >= _DECKS_TO_BE_SURE
    diagnoses = [one._replace(is_sure=is_sure) for one in diagnoses]
    return diagnoses if diagnoses or seen.wrong else None


def _different_decks(seen: Comparison) -> int:
    return len({fault.judged.deck for fault in seen.witnesses})


def _confirmed(
    run: Run, seen: Comparison, candidates: Iterable[Misreading], allowance: Allowance
) -> list[Misreading]:
    if not seen.wrong:
        return []
    likely = [one for one in candidates if fits_witnesses(run, one, seen, allowance)]
    return fitting(run, likely, allowance)


def _miscounting(run: Run, seen: Comparison, others: list[Diagnosis]) -> list[Diagnosis]:
    """Where the play may be right, and each outcome's count always right or out by one amount."""
    ways = seen.miscounts.values()
    out_by, *more = set().union(*ways) - {0} or {None}
    if out_by is None or more or any(len(one) > 1 for one in ways):
        return []
    if any(other.misreading.miscount for other in others):
        return []
    # One deck alone is no evidence for it, but is enough to doubt a misreading.
    if _different_decks(seen) == 1 and not (others and abs(out_by) <= _LIKELY_MISCOUNT):
        return []
    if out_by < 0:
        exactly = Message(
            "The play is right, but the count of cards is %(by)d too low.", by=-out_by
        )
    else:
        exactly = Message(
            "The play is right, but the count of cards is %(by)d too high.", by=out_by
        )
    return [explained(run, Misreading(_MISCOUNT, exactly, run.game.rules, miscount=out_by), seen)]


def doubt_about(diagnoses: list[Diagnosis]) -> Message | None:
    """Why none of them is claimed, if so."""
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


def worth_listing(diagnoses: list[Diagnosis]) -> list[Diagnosis]:
    """No misreading is, where a slip in counting would do as well."""
    may_be_a_slip = (
        len(diagnoses) > 1 and diagnoses[-1].misreading.name.template == _MISCOUNT.template
    )
    return [] if may_be_a_slip else diagnoses


def line_of(
    game: Game, misreading: Misreading, number: int, deck: Cards, most: int
) -> tuple[str, int]:
    """What a misreading prints for a deck (nothing, past `most` cards), and the cards dealt."""
    for moment in misreading.play(deck):
        dealt = moment.position.dealt
        if dealt > most:
            break
        if moment.ending:
            result = Result.of(moment.ending.outcome, moment.position)
            return game.format.line(
                number, result._replace(dealt=dealt + misreading.miscount)
            ), dealt
    return "", dealt


def gives(
    run: Run, misreading: Misreading, number: int, deck: Cards, answer: Answer, allowance: Allowance
) -> bool:
    line, dealt = line_of(run.game, misreading, number, deck, max(len(deck), answer.cards))
    allowance.spend(dealt)
    return bool(line) and meaning_of(line) == answer.meaning


def fits_witnesses(
    run: Run, misreading: Misreading, seen: Comparison, allowance: Allowance
) -> bool:
    return all(
        gives(run, misreading, fault.judged.number, fault.judged.deck, fault.answer, allowance)
        for fault in seen.witnesses
    )


def fitting(run: Run, candidates: list[Misreading], allowance: Allowance) -> list[Misreading]:
    """Those that give the whole output. Each is dropped at its first mismatch."""
    for number, (deck, answer) in enumerate(zip(run.decks(), run.answers(), strict=False), 1):
        if not candidates or number > (run.sample or number):
            break
        if not answer.text:
            continue
        candidates = [m for m in candidates if gives(run, m, number, deck, answer, allowance)]
    return candidates


def explained(run: Run, misreading: Misreading, seen: Comparison) -> Diagnosis:
    fault = seen.witnesses[0]
    return Diagnosis(misreading, fault.judged, first_difference(run.game, misreading, fault))
