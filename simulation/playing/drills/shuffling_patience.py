"""Practice at Shuffling Patience."""

from collections.abc import Callable, Hashable, Sequence
from itertools import combinations, product
from typing import ClassVar

from simulation.cards import RANK_NUMBER
from simulation.playing.drills.drill import Drill, Level, Mistake, PuzzleFilter
from simulation.rules import Match, Place, Position
from simulation.shuffling_patience import COURT, PAIR_TOTAL, is_group

_Trap = Callable[[list[int]], bool]


def _tops(position: Position) -> list[int]:
    return [RANK_NUMBER[pile[-1]] for pile in position.piles]


def _court_and_ace(tops: list[int]) -> bool:
    return 1 in tops and bool(COURT.intersection(tops))


def _two_courts(tops: list[int]) -> bool:
    return len(COURT.intersection(tops)) == 2


def _no_trap(tops: list[int]) -> bool:
    return not _court_and_ace(tops) and not _two_courts(tops)


def _near_miss(tops: list[int]) -> bool:
    numbers = [rank for rank in tops if rank not in COURT]
    return any(abs(one + other - PAIR_TOTAL) == 1 for one, other in combinations(numbers, 2))


def _table(piles: range, trap: _Trap, *kinds: str) -> PuzzleFilter:
    """So many piles, with exactly these kinds of match."""
    return lambda position, found: (
        len(position.piles) in piles
        and tuple(match.kind for match in found) == kinds
        and trap(_tops(position))
    )


def _numbers_only(*kinds: str) -> PuzzleFilter:
    return lambda position, found: (
        _table(_FEWEST, bool, *kinds)(position, found)
        and all(RANK_NUMBER[card] not in COURT for pile in position.piles for card in pile)
    )


def _priority(position: Position, found: list[Match]) -> bool:
    return len(position.piles) in _FULL and len(found) > 1


_FEWEST, _FEW, _SOME, _FULL = range(2, 5), range(3, 6), range(6, 11), range(7, 17)


class GroupDrill(Drill):
    levels: ClassVar = {
        0: Level([_numbers_only("pair")] * 8, [_numbers_only()] * 4, range(2, 8)),
        1: Level([_table(_FEW, _no_trap, "pair")] * 8, [_table(_FEW, _no_trap)] * 4, range(3, 9)),
        2: Level(
            [_table(_SOME, _near_miss, kind) for kind in ("pair", "pair", "court", "pair")] * 2,
            [_table(_SOME, _near_miss)] * 4,
            range(6, 22),
        ),
        3: Level(
            [
                _priority,
                _table(_FULL, _court_and_ace, "pair"),
                _priority,
                _table(_FULL, _two_courts, "pair"),
            ]
            * 2,
            [_table(_FULL, _court_and_ace), _table(_FULL, _two_courts)] * 2,
            range(7, 26),
        ),
    }

    def asked_about(self, position: Position) -> Hashable:
        return tuple(sorted(_tops(position)))

    def habits(self, position: Position, answer: Match) -> set[Hashable]:
        """The same piles each time, with each counted from the first or from the last."""
        count = len(position.piles)
        return set(map(frozenset, product(*((pile, pile - count) for pile, _ in answer.places))))

    def mistake(self, position: Position, tapped: Sequence[Place]) -> Mistake:
        cards = tuple(position.piles[pile][depth] for pile, depth in tapped)
        ranks = sorted(RANK_NUMBER[card] for card in cards)
        if is_group(cards):
            return Mistake.NOT_FIRST
        if not COURT.intersection(ranks):
            return Mistake.SUM_IS_OFF if len(ranks) == 2 else Mistake.NO_PATTERN
        return Mistake.COURT_AS_TEN if len(ranks) == 2 and ranks[0] == 1 else Mistake.NO_COURT_SET
