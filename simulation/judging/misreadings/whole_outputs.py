"""The faults in 10-20-30 that no one deck can show: giving up, and remembering between decks."""

from collections.abc import Iterator

from simulation.judging.check import Comparison, Run
from simulation.judging.diagnosis import Diagnosis, fitting
from simulation.judging.first_difference import cut_short
from simulation.judging.judge import Allowance
from simulation.judging.misreadings import ten_twenty_thirty
from simulation.judging.misreadings.giving_up import (
    draws_at_a_cap,
    first_dropped,
    hidden_cap,
    is_early_draw,
)
from simulation.timeline import play


def with_false_draws(
    run: Run, seen: Comparison, allowance: Allowance, found: list[Diagnosis]
) -> list[Diagnosis]:
    return [*found, *giving_up(run, seen)] or remembering(run, seen, allowance)


def remembering(run: Run, seen: Comparison, allowance: Allowance) -> list[Diagnosis]:
    """Tried last, as it cannot be tried on one deck alone and keeps every position."""
    if not seen.wrong:
        return []
    if not all(is_early_draw(fault.answer, fault.judged) for fault in seen.witnesses):
        return []
    first = seen.witnesses[0]
    # Programs differ on when they start to remember, and the false draw shows when.
    moments = play(run.game.rules, first.judged.deck)
    start = next(one.number for one in moments if one.position.dealt >= first.answer.cards)
    if not fitting(run._replace(sample=None), [ten_twenty_thirty.remembering(start)], allowance):
        return []
    return [
        Diagnosis(
            ten_twenty_thirty.REMEMBERS,
            first.judged,
            cut_short(run.game, first.judged, first.answer, first.answer.cards),
        )
    ]


def giving_up(run: Run, seen: Comparison) -> Iterator[Diagnosis]:
    if not seen.wrong:
        if dropped := first_dropped(
            run._replace(answers=lambda: (one for one in run.answers() if one.text))
        ):
            difference = cut_short(run.game, dropped, None, dropped.result.dealt)
            yield Diagnosis(ten_twenty_thirty.GIVES_UP, dropped, difference)
        return
    first = seen.witnesses[0]
    if cap := first.answer.cards if draws_at_a_cap(run, seen) else hidden_cap(run, seen):
        difference = cut_short(run.game, first.judged, first.answer, cap)
        yield Diagnosis(ten_twenty_thirty.GIVES_UP, first.judged, difference)
