"""Naming the misreading behind a wrong output.

One is named only when it gives every line of the output, the right lines too. Extra lines
at the end, such as an editor's "Process finished", are reported but do not count against it.
"""

from collections.abc import Callable
from typing import NamedTuple

from simulation.cards import Cards
from simulation.formats import Result
from simulation.game import Game
from simulation.judging.check import Answer, Comparison, Run, meaning_of
from simulation.judging.first_difference import Difference, first_difference
from simulation.judging.judge import Allowance, Judged
from simulation.judging.misreadings.misreading import Misreading


class Diagnosis(NamedTuple):
    misreading: Misreading
    judged: Judged  #: the first deck that it gets wrong
    parting: Difference


#: Takes the diagnoses made so far, and gives them with any of its own.
SecondOpinion = Callable[[Run, Comparison, Allowance, list[Diagnosis]], list[Diagnosis]]


def diagnose(
    run: Run, seen: Comparison, allowance: Allowance | None = None
) -> list[Diagnosis] | None:
    """The misreadings that fit, or None where there is no wrong play to explain."""
    if not (seen.wrong or seen.first_missing):
        return None
    allowance = allowance or Allowance()
    found = []
    if seen.wrong and not seen.first_missing:
        found = [m for m in run.game.misreadings if fits_witnesses(run, m, seen, allowance)]
        found = fitting(run, found, allowance)
    diagnoses = [explained(run, misreading, seen) for misreading in found]
    if run.game.second_opinion:
        diagnoses = run.game.second_opinion(run, seen, allowance, diagnoses)
    return diagnoses if diagnoses or seen.wrong else None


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
        if not candidates:
            break
        candidates = [m for m in candidates if gives(run, m, number, deck, answer, allowance)]
    return candidates


def explained(run: Run, misreading: Misreading, seen: Comparison) -> Diagnosis:
    fault = seen.witnesses[0]
    return Diagnosis(misreading, fault.judged, first_difference(run.game, misreading, fault))
