"""Naming the misreading behind a wrong output.

One is named only when it gives every line of the output, the right lines too. Extra lines
at the end, such as an editor's "Process finished", are reported but do not count against it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from simulation.cards import Cards
from simulation.check import Answer, Comparison, Run, meaning_of
from simulation.formats import Result
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY, Game
from simulation.judge import Allowance, Judged
from simulation.misreadings import shuffling_patience, ten_twenty_thirty
from simulation.misreadings.caps import draws_at_a_cap, first_dropped, is_early_draw
from simulation.misreadings.misreading import Misreading
from simulation.parting import Parting, cut_short, parting_of

KNOWN = {
    TEN_TWENTY_THIRTY.slug: ten_twenty_thirty.MISREADINGS,
    SHUFFLING_PATIENCE.slug: shuffling_patience.MISREADINGS,
}


class Diagnosis(NamedTuple):
    misreading: Misreading
    judged: Judged  #: the first deck that it gets wrong
    parting: Parting


def diagnose(
    run: Run, seen: Comparison, allowance: Allowance | None = None
) -> list[Diagnosis] | None:
    """The misreadings that fit, or None where there is no wrong play to explain."""
    if not (seen.wrong or seen.first_missing):
        return None
    allowance = allowance or Allowance()
    found = []
    if seen.wrong and not seen.first_missing:
        found = [m for m in KNOWN.get(run.game.slug, ()) if fits_witnesses(run, m, seen, allowance)]
        found = fitting(run, found, allowance)
    diagnoses = [explained(run, misreading, seen) for misreading in found]
    if run.game.slug == TEN_TWENTY_THIRTY.slug:
        diagnoses += giving_up(run, seen)
        diagnoses = diagnoses or remembering(run, seen, allowance)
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
    return Diagnosis(misreading, fault.judged, parting_of(run.game, misreading, fault))


def remembering(run: Run, seen: Comparison, allowance: Allowance) -> list[Diagnosis]:
    """Tried last, as it cannot be tried on one deck alone and keeps every position."""
    if seen.first_missing or not seen.wrong:
        return []
    if not all(is_early_draw(fault.answer, fault.judged) for fault in seen.witnesses):
        return []
    first = seen.witnesses[0]
    opening = run.game.rules.start(first.judged.deck).dealt
    misreading = ten_twenty_thirty.remembering(from_step=int(first.answer.cards > opening))
    if not fitting(run, [misreading], allowance):
        return []
    return [
        Diagnosis(
            ten_twenty_thirty.REMEMBERS,
            first.judged,
            cut_short(run.game, first.judged, first.answer, first.answer.cards),
        )
    ]


def giving_up(run: Run, seen: Comparison) -> Iterator[Diagnosis]:
    if seen.first_missing:
        if dropped := first_dropped(run):
            yield Diagnosis(
                ten_twenty_thirty.GIVES_UP,
                dropped,
                cut_short(run.game, dropped, None, dropped.result.dealt),
            )
    elif seen.wrong and draws_at_a_cap(run, seen):
        first = seen.witnesses[0]
        parting = cut_short(run.game, first.judged, first.answer, first.answer.cards)
        yield Diagnosis(ten_twenty_thirty.GIVES_UP, first.judged, parting)
