"""10-20-30 (UVa 246).

Deal round seven piles. When three cards at the ends of a pile total 10, 20 or 30, they go to the
back of the hand. Clear every pile to win.
"""

from collections.abc import Hashable, Iterable

from simulation.cards import RANK_NUMBER, SUITS, Cards
from simulation.rules import Match, Outcome, Position, Rules, Step

PILES = 7
TOTALS = (10, 20, 30)
VALUE = {card: min(number, 10) for card, number in RANK_NUMBER.items()}

#: Where a triple may lie in its pile. 0 is the oldest card and -1 the newest.
Ends = tuple[int, int, int]
#: In the order tried.
PATTERNS = {
    "first-two-and-last": (0, 1, -1),
    "first-and-last-two": (0, -2, -1),
    "last-three": (-3, -2, -1),
}

#: Drops the suits and makes every court card a ten.
VALUES_ONLY = str.maketrans("JQK", "TTT", SUITS)


class TenTwentyThirty(Rules):
    patterns = PATTERNS
    pile_counts = range(PILES, PILES + 1)

    def start(self, deck: Cards) -> Position:
        piles = tuple((card,) for card in deck[:PILES])
        return Position(piles, hand=deck[PILES:], dealt=PILES, active=PILES - 1)

    def next_pile(self, position: Position) -> int:
        last = position.active if position.turn is None else (position.turn - 1) % PILES
        pile = (last + 1) % PILES
        while not position.piles[pile] and pile != last:
            pile = (pile + 1) % PILES
        return pile

    def deal(self, position: Position) -> Step:
        pile = self.next_pile(position)
        piles = list(position.piles)
        piles[pile] += position.hand[:1]
        after = Position(tuple(piles), position.hand[1:], position.dealt + 1, pile)
        return Step(position, after, None, (pile,))

    def matches(self, position: Position) -> list[Match]:
        cards = position.piles[position.active]
        return [
            triple(position, pattern)
            for pattern, (a, b, c) in patterns_for(cards, self.patterns)
            if VALUE[cards[a]] + VALUE[cards[b]] + VALUE[cards[c]] in TOTALS
        ]

    def take(self, position: Position, match: Match) -> Step:
        left = list(position.piles[position.active])
        for _, depth in reversed(match.places):
            del left[depth]
        piles = list(position.piles)
        piles[position.active] = tuple(left)
        hand = position.hand + match.cards
        after = Position(tuple(piles), hand, position.dealt, position.active, position.turn)
        return Step(position, after, match, dealt_to=(), removed=match.places, to_hand=match.cards)

    def outcome(self, position: Position) -> Outcome | None:
        if not any(position.piles):
            return Outcome.WIN
        if not position.hand:
            return Outcome.LOSS
        return None

    def key(self, position: Position) -> Hashable:
        return values_of(*position.piles, position.hand)


class FreeChoice(TenTwentyThirty):
    """A triple must still be picked up when there is one, but the player chooses which."""

    offers_choice = True


def patterns_for(pile: Cards, patterns: dict[str, Ends] = PATTERNS) -> Iterable[tuple[str, Ends]]:
    """The patterns to try. In a pile of three they are all the same cards, so one is enough."""
    if len(pile) > 3:
        return patterns.items()
    return list(patterns.items())[:1] if len(pile) == 3 else []


def triples(position: Position) -> list[Match]:
    """Every triple that is tried in the active pile, whatever it totals."""
    return [triple(position, name) for name, _ in patterns_for(position.piles[position.active])]


def triple(position: Position, pattern: str) -> Match:
    """The three cards that a pattern names in the active pile, whatever they total."""
    cards = position.piles[position.active]
    depths = [end % len(cards) for end in PATTERNS[pattern]]
    places = tuple([(position.active, depth) for depth in depths])
    return Match(pattern, places, tuple([cards[depth] for depth in depths]))


def total(cards: Cards) -> int:
    return sum(VALUE[card] for card in cards)


def values_of(*lists: Cards) -> str:
    """The values in each list of cards, with the boundaries between the lists."""
    return "|".join(map("".join, lists)).translate(VALUES_ONLY)
