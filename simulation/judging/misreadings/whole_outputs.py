"""The faults in 10-20-30 that no one deck can show: giving up, and remembering between decks."""

from collections.abc import Iterator

from simulation.judging.check import Comparison, Run
from simulation.judging.diagnosis import Diagnosis, fitting
from simulation.judging.first_difference import cut_short
from simulation.judging.judge import Allowance
from simulation.judging.misreadings import ten_twenty_thirty
from simulation.judging.misreadings.giving_up import draws_at_a_cap, first_dropped, is_early_draw


def with_false_draws(
    run: Run, seen: Comparison, allowance: Allowance, found: list[Diagnosis]
) -> list[Diagnosis]:
    return [*found, *giving_up(run, seen)] or remembering(run, seen, allowance)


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
