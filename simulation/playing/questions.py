"""What happens next? Questions made from a position, to be answered from the cards on show."""

from itertools import combinations
from typing import NamedTuple

from simulation.cards import RANK_NUMBER
from simulation.rules import Match, Position
from simulation.shuffling_patience import COURT, PAIR_TOTAL, group, is_group
from simulation.ten_twenty_thirty import TOTALS, total, triples
from simulation.timeline import Moment

GROUPS_OFFERED = 3


class Question(NamedTuple):
    #: In an order that tells nothing. The last is None, which means that nothing matches.
    choices: tuple[Match | None, ...]
    answer: Match | None
    worth_asking: bool


def about_triples(moment: Moment) -> Question | None:
    """Which triple is picked up, or none?"""
    tried = triples(moment.position)
    if moment.ending or not tried:
        return None
    # Near misses count as well, or else being asked would give away that there is a triple.
    close = [abs(total(match.cards) - goal) <= 1 for match in tried for goal in TOTALS]
    answer = moment.options[0] if moment.options else None
    return Question((*tried, None), answer, len(tried) > 1 and (sum(close) > 1 or bool(answer)))


def about_groups(moment: Moment) -> Question | None:
    """Which group is covered, or does a new pile start?"""
    position = moment.position
    if moment.ending or len(position.piles) < 2:
        return None
    answer = moment.options[0] if moment.options else None
    candidates = sorted(candidate_groups(position), key=lambda g: (g != answer, how_far_off(g)))
    offered = sorted(candidates[:GROUPS_OFFERED], key=lambda match: match.places)
    tempting = sum(how_far_off(match) <= 1 for match in offered)
    return Question((*offered, None), answer, len(position.piles) >= 5 and tempting == len(offered))


def candidate_groups(position: Position) -> list[Match]:
    piles = range(len(position.piles))
    courts = [pile for pile in piles if RANK_NUMBER[position.piles[pile][-1]] in COURT]
    return [group(position, some) for some in (*combinations(piles, 2), *combinations(courts, 3))]


def how_far_off(match: Match) -> int:
    """0 for a true group, 1 for a likely mistake, and more for cards that tempt nobody."""
    ranks = [RANK_NUMBER[card] for card in match.cards]
    if is_group(match.cards):
        return 0
    if len(ranks) == 3:
        return 1 if len(set(ranks)) == 2 else PAIR_TOTAL
    # A court card and an ace look like 10 + 1.
    if COURT.intersection(ranks):
        return 1 if 1 in ranks else PAIR_TOTAL
    return abs(sum(ranks) - PAIR_TOTAL)
