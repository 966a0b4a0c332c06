"""Ways to get 10-20-30 wrong."""

from collections.abc import Hashable
from dataclasses import replace

from simulation.checking.misreadings.misreading import Misreading
from simulation.messages import Message
from simulation.rules import Match, Position, Rules, Step
from simulation.ten_twenty_thirty import PATTERNS, TenTwentyThirty, values_of
from simulation.timeline import History


class ReversedTriple(TenTwentyThirty):
    def take(self, position: Position, match: Match) -> Step:
        return super().take(position, match._replace(cards=match.cards[::-1]))


class PatternOrder(TenTwentyThirty):
    def __init__(self, *order: int) -> None:
        """`order` gives the patterns by their true places, from 1."""
        true_order = list(PATTERNS.items())
        self.patterns = dict(true_order[place - 1] for place in order)


class JustPickedUp(Position):
    """Marks a position as the one after a pick-up."""


class NoChains(TenTwentyThirty):
    def take(self, position: Position, match: Match) -> Step:
        step = super().take(position, match)
        return step._replace(after=JustPickedUp(*step.after))

    def matches(self, position: Position) -> list[Match]:
        return [] if isinstance(position, JustPickedUp) else super().matches(position)


class EarlyLoss(TenTwentyThirty):
    def matches(self, position: Position) -> list[Match]:
        return super().matches(position) if position.hand else []


class HandAlone(TenTwentyThirty):
    def key(self, position: Position) -> Hashable:
        return values_of(position.hand)


class PilesAlone(TenTwentyThirty):
    def key(self, position: Position) -> Hashable:
        return values_of(*position.piles)


class NoBoundaries(TenTwentyThirty):
    def key(self, position: Position) -> Hashable:
        return values_of(position.hand, sum(position.piles, ()))


class HandThenPiles(TenTwentyThirty):
    def key(self, position: Position) -> Hashable:
        return values_of(sum(position.piles, position.hand))


class PilesThenHand(TenTwentyThirty):
    def key(self, position: Position) -> Hashable:
        return values_of(sum(position.piles, ()) + position.hand)


class OnceARound(History):
    def visit(self, rules: Rules, position: Position, number: int) -> int | None:
        earlier = super().visit(rules, position, number)
        return None if any(position.piles[: rules.next_pile(position)]) else earlier


class NeverForgets(History):
    """One history for a whole run of decks. It starts at some step of each."""

    def __init__(self, from_step: int) -> None:
        super().__init__()
        self.from_step = from_step

    def visit(self, rules: Rules, position: Position, number: int) -> int | None:
        if number < self.from_step:
            return None
        earlier = self.first_seen.get(rules.key(position))
        super().visit(rules, position, number)
        return earlier


REMEMBERS = Misreading(
    Message("Positions kept between decks"),
    Message("Positions are remembered from one deck to the next, which gives an early draw."),
    TenTwentyThirty(),
)


def remembering(from_step: int) -> Misreading:
    """Good for one run through an input, since it keeps what it has seen."""
    history = NeverForgets(from_step)
    return replace(REMEMBERS, history=lambda: history)


GIVES_UP = Misreading(
    Message("Gives up"),
    Message("The program stops after a fixed number of cards, and prints a draw or nothing."),
    TenTwentyThirty(),
)

MISREADINGS = (
    Misreading(
        Message("Reversed triple"),
        Message("The three cards go to the hand newest first, not in pile order."),
        ReversedTriple(),
    ),
    Misreading(
        Message("Patterns backwards"),
        Message(
            "It tries the last three, then the first and last two, then the first two and last."
        ),
        PatternOrder(3, 2, 1),
    ),
    Misreading(
        Message("Patterns swapped"),
        Message(
            "It tries the first and last two, then the first two and last, then the last three."
        ),
        PatternOrder(2, 1, 3),
    ),
    Misreading(
        Message("Last three first"),
        Message(
            "It tries the last three, then the first two and last, then the first and last two."
        ),
        PatternOrder(3, 1, 2),
    ),
    Misreading(
        Message("Last three second"),
        Message(
            "It tries the first two and last, then the last three, then the first and last two."
        ),
        PatternOrder(1, 3, 2),
    ),
    Misreading(
        Message("First pattern last"),
        Message(
            "It tries the first and last two, then the last three, then the first two and last."
        ),
        PatternOrder(2, 3, 1),
    ),
    Misreading(
        Message("No chains"),
        Message("It picks up at most one triple for each card dealt."),
        NoChains(),
    ),
    Misreading(
        Message("Early loss"),
        Message("It calls a loss as soon as the hand's last card is dealt, before any pick-up."),
        EarlyLoss(),
    ),
    Misreading(
        Message("Hand alone"),
        Message("In looking for a repeat it compares the hand, without the piles."),
        HandAlone(),
    ),
    Misreading(
        Message("Piles alone"),
        Message("In looking for a repeat it compares the piles, without the hand."),
        PilesAlone(),
    ),
    Misreading(
        Message("No boundaries"),
        Message("In looking for a repeat it runs the seven piles together as one list."),
        NoBoundaries(),
    ),
    Misreading(
        Message("Hand and piles run together"),
        Message("In looking for a repeat it makes one list of the hand and then the piles."),
        HandThenPiles(),
    ),
    Misreading(
        Message("Piles and hand run together"),
        Message("In looking for a repeat it makes one list of the piles and then the hand."),
        PilesThenHand(),
    ),
    Misreading(
        Message("Once a round"),
        Message("It looks for a repeat only when the leftmost pile is next."),
        TenTwentyThirty(),
        OnceARound,
    ),
)
