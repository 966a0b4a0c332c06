"""What the rules of any game are made of.

position  the piles and the hand at one instant; never changed, only replaced
match     cards that the rules let you pick up or cover
step      one deal or one match: the position before and after, and where the cards went
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from enum import StrEnum
from typing import NamedTuple

from simulation import display
from simulation.cards import Cards

#: Where a card lies: its pile, and its depth counted from the oldest card. Both start at 0.
Place = tuple[int, int]


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    OVERFLOW = "overflow"


class Position(NamedTuple):
    piles: tuple[Cards, ...]
    hand: Cards
    dealt: int
    active: int  #: the pile that got the latest card
    #: The pile whose turn is next, where a change by hand has made another one active.
    turn: int | None = None

    def __repr__(self) -> str:
        return display.as_text(self.piles, self.hand)

    def _repr_html_(self) -> str:
        return display.as_html(self.piles, self.hand)


class Match(NamedTuple):
    kind: str
    places: tuple[Place, ...]
    cards: Cards


class Step(NamedTuple):
    before: Position
    after: Position
    match: Match | None
    dealt_to: tuple[int, ...]  #: the piles that got a card from the hand, in order
    removed: tuple[Place, ...] = ()  #: where the cards lay that left the table
    to_hand: Cards = ()  #: those of them that joined the back of the hand

    def went_to(self, place: Place) -> Place | None:
        """Where the card from a place lies after this step, or None if it has left the table."""
        if place in self.removed:
            return None
        (pile, depth), piles = place, self.after.piles
        card = self.before.piles[pile][depth]
        # Its own place comes first, because a deck may hold the same card twice.
        if pile < len(piles) and piles[pile][depth : depth + 1] == (card,):
            return place
        moved = ((at, cards.index(card)) for at, cards in enumerate(piles) if card in cards)
        return next(moved, None)


class Rules(ABC):
    """Take a match while there is one. Otherwise see if the game is over, and deal if it is not."""

    #: Whether the player picks among several matches, or must take the first.
    offers_choice = False
    #: Whether a position can come round again. It cannot where every step deals a card.
    can_repeat = True
    #: How many piles a position may have, where play can start from any. With a fixed number, a
    #: pile may be empty.
    pile_counts = range(0)

    @abstractmethod
    def start(self, deck: Cards) -> Position: ...

    @abstractmethod
    def matches(self, position: Position) -> list[Match]:
        """Every match on the table, the one that the rule book takes first."""

    @abstractmethod
    def take(self, position: Position, match: Match) -> Step: ...

    @abstractmethod
    def next_pile(self, position: Position) -> int: ...

    @abstractmethod
    def deal(self, position: Position) -> Step: ...

    @abstractmethod
    def outcome(self, position: Position) -> Outcome | None:
        """How the game has ended, if it has. Asked only when there is no match."""

    def options(self, position: Position) -> list[Match]:
        """The matches that a player may take: all of them, or else only the first."""
        return self.matches(position)[: None if self.offers_choice else 1]

    def key(self, position: Position) -> Hashable:
        """Positions with equal keys are the same, and to meet one again is a draw."""
        return position.piles, position.hand, position.active
