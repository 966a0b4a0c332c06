"""Ways to get Shuffling Patience wrong."""

from simulation.cards import RANK_NUMBER
from simulation.checking.misreadings.misreading import Misreading
from simulation.messages import Message
from simulation.rules import Match, Position, Step
from simulation.shuffling_patience import PILES, ShufflingPatience


class DivisibleCover(ShufflingPatience):
    def take(self, position: Position, match: Match) -> Step:
        return super().take(position, match._replace(places=match.places[:1]))


class RankOrder(ShufflingPatience):
    def take(self, position: Position, match: Match) -> Step:
        if match.kind == "court":
            by_rank = sorted(match.places, key=lambda at: RANK_NUMBER[position.piles[at[0]][-1]])
            match = match._replace(places=tuple(by_rank))
        return super().take(position, match)


class CompletedFirst(ShufflingPatience):
    def matches(self, position: Position) -> list[Match]:
        return sorted(super().matches(position), key=lambda match: match.places[::-1])


class KindFirst(ShufflingPatience):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def matches(self, position: Position) -> list[Match]:
        return sorted(super().matches(position), key=lambda match: match.kind != self.kind)


class NoPartialCover(ShufflingPatience):
    def matches(self, position: Position) -> list[Match]:
        first = super().matches(position)[:1]
        return [match for match in first if len(match.cards) <= len(position.hand)]


class EarlyOverflow(ShufflingPatience):
    room = PILES - 1


MISREADINGS = (
    Misreading(
        Message("Divisible cover"),
        Message("Before every card it finds the earliest group afresh, and covers its first pile."),
        DivisibleCover(),
    ),
    Misreading(
        Message("Rank order"),
        Message("It covers a triple as jack, queen, king, not in pile order."),
        RankOrder(),
    ),
    Misreading(
        Message("Completed first"),
        Message("It takes the group whose last pile is earliest, not whose first pile is."),
        CompletedFirst(),
    ),
    Misreading(
        Message("Pairs first"),
        Message("It covers a triple only when there is no pair."),
        KindFirst("pair"),
    ),
    Misreading(
        Message("Triples first"),
        Message("It covers a pair only when there is no triple."),
        KindFirst("court"),
    ),
    Misreading(
        Message("No partial cover"),
        Message("When too few cards are left to finish a cover, it starts a new pile."),
        NoPartialCover(),
    ),
    Misreading(
        Message("Early overflow"),
        Message("It overflows on the card that should start pile 16."),
        EarlyOverflow(),
    ),
    Misreading(
        Message("Overflow count"),
        Message("It reports the cards placed, which is one less than the card that overflowed."),
        ShufflingPatience(),
        miscount=-1,
    ),
)
