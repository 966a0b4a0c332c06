"""Telling from its output that a program gives up after a fixed number of cards."""

from simulation import limits
from simulation.judging.check import Answer, Comparison, Run, meaning_of
from simulation.judging.judge import Judged
from simulation.rules import Outcome
from simulation.ten_twenty_thirty import PILES

#: A false draw or a lost line can be chance. A cap is blamed only for a long game, or for several.
LONG_GAME_CARDS = 500
SEVERAL_DECKS = 3
LOWEST_CAP = 100


def is_early_draw(answer: Answer, judged: Judged) -> bool:
    is_draw = len(answer.meaning) == 2 and answer.meaning[0] == Outcome.DRAW
    return is_draw and 0 < answer.cards <= judged.result.dealt


def is_right(run: Run, judged: Judged, answer: Answer | None) -> bool:
    expected = run.game.format.line(judged.number, judged.result)
    return answer is not None and answer.meaning == meaning_of(expected)


def draws_at_a_cap(run: Run, seen: Comparison) -> bool:
    """Whether every game past some length, and no other, is the same early draw."""
    draw = seen.witnesses[0].answer
    cap = draw.cards
    different_decks = len({fault.judged.deck for fault in seen.witnesses})
    if any(fault.answer.meaning != draw.meaning for fault in seen.witnesses):
        return False
    return cap >= (LOWEST_CAP if different_decks >= SEVERAL_DECKS else LONG_GAME_CARDS) and all(
        (is_right(run, judged, answer) and judged.result.dealt <= cap)
        or (answer.meaning == draw.meaning and is_early_draw(answer, judged))
        for judged, answer in zip(run.truth(), run.answers(), strict=False)
    )


def hidden_cap(run: Run, seen: Comparison) -> int | None:
    """The least that a cap can be, if just the long games are draws, with an impossible count."""
    draw, longest_right, shortest_wrong = (
        seen.witnesses[0].answer,
        LONG_GAME_CARDS,
        limits.CARDS_PER_DECK,
    )
    if draw.meaning[:1] != [Outcome.DRAW] or draw.cards >= PILES:
        return None
    for judged, answer in zip(run.truth(), run.answers(), strict=False):
        if is_right(run, judged, answer):
            longest_right = max(longest_right, judged.result.dealt)
        elif answer.meaning == draw.meaning:
            shortest_wrong = min(shortest_wrong, judged.result.dealt)
        elif answer.text:
            return None
    return longest_right if longest_right < shortest_wrong else None


def first_dropped(run: Run) -> Judged | None:
    """The first deck with no line, if all such are longer than every deck that has one."""
    answers = iter(run.answers())
    answer = next(answers, None)
    first, longest_kept, shortest_dropped, gaps = None, 0, limits.CARDS_PER_DECK, 0
    for judged in run.truth():
        if is_right(run, judged, answer):
            longest_kept = max(longest_kept, judged.result.dealt)
            answer = next(answers, None)
        else:
            first = first or judged
            shortest_dropped = min(shortest_dropped, judged.result.dealt)
            gaps += answer is not None
    is_telling = shortest_dropped > (LOWEST_CAP if gaps >= SEVERAL_DECKS else LONG_GAME_CARDS)
    return first if answer is None and longest_kept < shortest_dropped and is_telling else None
