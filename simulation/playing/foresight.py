"""What thought can see at a choice in 10-20-30.

A player sees the next three cards that are bound for the pile. The best triple is the one after
which the pile matches again soonest.
"""

from math import inf
from typing import NamedTuple

from simulation.cards import Cards
from simulation.rules import Match, Position
from simulation.ten_twenty_thirty import FreeChoice
from simulation.timeline import Moment

CARDS_SEEN = 3
#: The limit of a deal that has a par. In a fair deal, the best triples win within it.
MOST_CARDS = 120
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
