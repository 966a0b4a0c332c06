"""What thought can see at a choice in 10-20-30, and the deals in which that is enough to win.

A player sees the next three cards that are bound for the pile. The best triple is the one after
which the pile matches again soonest.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from simulation.cards import Cards
from simulation.rules import Match, Outcome, Position
from simulation.ten_twenty_thirty import FreeChoice, TenTwentyThirty
from simulation.timeline import CHOICES, Moment, play

CARDS_SEEN = 3
#: A fair deal is won within so many cards, by so many choices that have one best triple.
MOST_CARDS, FEWEST_CLEAR_CHOICES = 120, 3
_RULES = FreeChoice()


class Prospect(NamedTuple):
    """What can be seen to follow from taking a match."""

    match: Match
    left: Cards  #: in the pile
    coming: Cards  #: bound for the pile, if no other is cleared meanwhile
    wait: float  #: how many of those come before it matches again, or inf if they do not help
    then: Match | None


def prospects(moment: Moment) -> list[Prospect]:
    """Give one for each match that may be taken."""
    return [_prospect(moment.position, match) for match in moment.options]


def _prospect(position: Position, match: Match) -> Prospect:
    piles = sum(map(bool, position.piles))
    coming = position.hand[piles - 1 :: piles][:CARDS_SEEN]
    left = _RULES.take(position, match).after.piles[position.active]
    for wait in range(len(coming) + 1):
        if found := _RULES.matches(Position((left + coming[:wait],), (), 0, 0)):
            return Prospect(match, left, coming, wait, found[0])
    return Prospect(match, left, coming, inf, None)


def best_of(seen: list[Prospect]) -> list[Match]:
    soonest = min(one.wait for one in seen)
    return [one.match for one in seen if one.wait == soonest]


def is_fair(deck: Cards) -> bool:
    """Say whether the best triples win, however ties are broken, where the rule book does not."""
    *_, end = play(TenTwentyThirty(), deck)
    if end.ending and end.ending.outcome is Outcome.WIN:
        return False
    return all(clear >= FEWEST_CLEAR_CHOICES for clear in _clear_choices_in_wins(deck))


def _clear_choices_in_wins(deck: Cards, line: str = "", clear: int = 0) -> Iterator[int]:
    """Count the choices with one best triple, on each way of thought. A way that fails has none."""
    for moment in play(_RULES, deck, line):
        if moment.position.dealt > MOST_CARDS:
            break
        if moment.ending and moment.ending.outcome is Outcome.WIN:
            yield clear
            return
        if len(moment.options) > 1 and moment.decisions == len(line):
            best = best_of(prospects(moment))
            for match in best:
                choice = CHOICES[moment.options.index(match)]
                yield from _clear_choices_in_wins(deck, line + choice, clear + (len(best) == 1))
            return
    yield 0
