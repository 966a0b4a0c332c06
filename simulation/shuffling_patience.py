"""Shuffling Patience (UVa 178).

Deal into a grid of up to 16 piles. Cover any pair of top cards that totals 11, or a jack, a queen
and a king. Place all 52 cards to win.
"""

from collections.abc import Hashable
from itertools import product

from simulation.cards import RANK_NUMBER, Cards
from simulation.rules import Match, Outcome, Position, Rules, Step

PILES = 16
PAIR_TOTAL = 11
COURT = {11, 12, 13}

#: The other ranks that make a group with each rank.
PARTNERS = {rank: {PAIR_TOTAL - rank} for rank in range(1, PAIR_TOTAL)} | {
    rank: COURT - {rank} for rank in COURT
}


class ShufflingPatience(Rules):
    room = PILES
    can_repeat = False
    pile_counts = range(PILES + 1)

    def start(self, deck: Cards) -> Position:
        return Position(piles=(), hand=deck, dealt=0, active=0)

    def matches(self, position: Position) -> list[Match]:
        """For each pile in turn, the group that it makes with its earliest partners."""
        if not position.hand:
            return []
        tops = [RANK_NUMBER[pile[-1]] for pile in position.piles]
        on_show = set(tops)
        groups = [
            tuple(sorted([pile, *map(tops.index, PARTNERS[rank])]))
            for pile, rank in enumerate(tops)
            if PARTNERS[rank] <= on_show
        ]
        return [group(position, piles) for piles in dict.fromkeys(groups)]

    def take(self, position: Position, match: Match) -> Step:
        # The deck may end in the middle of a cover.
        covered = tuple(pile for pile, _ in match.places)[: len(position.hand)]
        return Step(position, place_cards(position, covered), match, covered)

    def next_pile(self, position: Position) -> int:
        return len(position.piles)

    def deal(self, position: Position) -> Step:
        pile = self.next_pile(position)
        with_space = position._replace(piles=(*position.piles, ()))
        return Step(position, place_cards(with_space, (pile,)), None, (pile,))

    def outcome(self, position: Position) -> Outcome | None:
        if not position.hand:
            return Outcome.WIN
        if len(position.piles) == self.room:
            return Outcome.OVERFLOW
        return None

    def key(self, position: Position) -> Hashable:
        return position.dealt


class AnyGroup(ShufflingPatience):
    """Free choice: a group must still be covered when there is one, but the player picks which."""

    offers_choice = True

    def matches(self, position: Position) -> list[Match]:
        tops = [RANK_NUMBER[pile[-1]] for pile in position.piles] if position.hand else []
        showing = {
            rank: [pile for pile, top in enumerate(tops) if top == rank] for rank in PARTNERS
        }
        groups = {
            tuple(sorted([pile, *partners]))
            for pile, rank in enumerate(tops)
            for partners in product(*(showing[partner] for partner in PARTNERS[rank]))
        }
        return [group(position, piles) for piles in sorted(groups)]

    def key(self, position: Position) -> Hashable:
        # Where each rank lies makes no difference to what can be won.
        return position.dealt, *sorted(pile[-1][0] for pile in position.piles)


def group(position: Position, piles: tuple[int, ...]) -> Match:
    """The top cards of some piles, whether or not they may be covered."""
    places = tuple((pile, len(position.piles[pile]) - 1) for pile in piles)
    cards = tuple(position.piles[pile][-1] for pile in piles)
    return Match("pair" if len(piles) == 2 else "court", places, cards)


def is_group(cards: Cards) -> bool:
    first, *others = (RANK_NUMBER[card] for card in cards)
    return sorted(others) == sorted(PARTNERS[first])


def place_cards(position: Position, targets: tuple[int, ...]) -> Position:
    piles = list(position.piles)
    for pile, card in zip(targets, position.hand, strict=False):
        piles[pile] += (card,)
    count = len(targets)
    return Position(tuple(piles), position.hand[count:], position.dealt + count, targets[-1])
