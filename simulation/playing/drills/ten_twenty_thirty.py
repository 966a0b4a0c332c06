"""Practice at 10-20-30."""

from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import ClassVar

from simulation.cards import RANK_NUMBER, Cards
from simulation.playing.drills.drill import Drill, Level, Mistake, PuzzleFilter
from simulation.rules import Match, Place, Position
from simulation.ten_twenty_thirty import PATTERNS, TOTALS, total, triple


def _pile(position: Position) -> Cards:
    return position.piles[position.active]


def _ends(position: Position) -> Cards:
    """The first two and the last three, which are always on show."""
    pile = _pile(position)
    return pile[:2] + pile[2:][-3:]


def _small(size: int, matches: int) -> PuzzleFilter:
    return lambda position, found: len(_pile(position)) == size and len(found) == matches


def _about_ten(*totals: int) -> PuzzleFilter:
    return lambda position, found: (
        len(pile := _pile(position)) == 3
        and total(pile) in totals
        and all(RANK_NUMBER[card] <= 10 for card in pile)
    )


def _near_miss(matches: int) -> PuzzleFilter:
    def fits(position: Position, found: list[Match]) -> bool:
        if len(_pile(position)) < 5 or len(found) != matches:
            return False
        sums = (total(triple(position, pattern).cards) for pattern in PATTERNS)
        return any(abs(made - goal) == 1 for made in sums for goal in TOTALS)

    return fits


def _priority(position: Position, found: list[Match]) -> bool:
    return len(found) > 1


def _out_of_pattern(matches: int) -> PuzzleFilter:
    """More triples add up than the rules take."""
    return lambda position, found: (
        len(_pile(position)) >= 5
        and len(found) == matches
        and sum(total(cards) in TOTALS for cards in combinations(_ends(position), 3)) > matches
    )


def _court_and_ace(matches: int) -> PuzzleFilter:
    def fits(position: Position, found: list[Match]) -> bool:
        ranks = {RANK_NUMBER[card] for card in _ends(position)}
        return (
            len(_pile(position)) >= 4 and len(found) == matches and 1 in ranks and max(ranks) > 10
        )

    return fits


class TripleDrill(Drill):
    levels: ClassVar = {
        0: Level([_about_ten(10)] * 8, [_about_ten(9, 11)] * 4, range(8, 16)),
        1: Level(
            [_small(size, 1) for size in (3, 4, 4, 3, 4, 4, 4, 4)],
            [_small(size, 0) for size in (3, 4, 3, 4)],
            range(8, 30),
            # Its two piles of three suit every habit, which makes five.
            most_by_habit=3,
        ),
        2: Level([_near_miss(1)] * 8, [_near_miss(0)] * 4, range(22, 60)),
        3: Level(
            [_priority, _out_of_pattern(1), _priority, _court_and_ace(1)] * 2,
            [_out_of_pattern(0), _court_and_ace(0)] * 2,
            range(22, 60),
        ),
    }

    def asked_about(self, position: Position) -> Hashable:
        return tuple(card[0] for card in _ends(position))

    def habits(self, position: Position, answer: Match) -> set[Hashable]:
        if len(_pile(position)) == 3:
            return set()
        return {name for name in PATTERNS if triple(position, name).places == answer.places}

    def mistake(self, position: Position, tapped: Sequence[Place]) -> Mistake:
        cards = tuple(position.piles[pile][depth] for pile, depth in tapped)
        if len(cards) != 3:
            return Mistake.NO_PATTERN
        if total(cards) not in TOTALS:
            by_rank = sum(RANK_NUMBER[card] for card in cards)
            return Mistake.COURT_BY_RANK if by_rank in TOTALS else Mistake.SUM_IS_OFF
        in_a_pattern = any(triple(position, name).places == tuple(tapped) for name in PATTERNS)
        return Mistake.NOT_FIRST if in_a_pattern else Mistake.NO_PATTERN
