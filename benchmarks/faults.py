"""Ways to get the rules wrong that are not among the known misreadings."""

from collections.abc import Hashable

from simulation.cards import RANK_NUMBER
from simulation.checking.misreadings.ten_twenty_thirty import JustPickedUp
from simulation.game import Game
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.rules import Match, Outcome, Position, Rules, Step
from simulation.shuffling_patience import ShufflingPatience
from simulation.ten_twenty_thirty import TenTwentyThirty, total, values_of


class NoThirties(TenTwentyThirty):
    def matches(self, position: Position) -> list[Match]:
        return [match for match in super().matches(position) if total(match.cards) != 30]


class NoTens(TenTwentyThirty):
    def matches(self, position: Position) -> list[Match]:
        return [match for match in super().matches(position) if total(match.cards) != 10]


class TwoPatterns(TenTwentyThirty):
    patterns = dict(list(TenTwentyThirty.patterns.items())[::2])  # noqa: RUF012


class SortedTriple(TenTwentyThirty):
    def take(self, position: Position, match: Match) -> Step:
        cards = tuple(sorted(match.cards, key=RANK_NUMBER.__getitem__))
        return super().take(position, match._replace(cards=cards))


class ChainsOfOnePattern(TenTwentyThirty):
    """A near relative of "No chains"."""

    def take(self, position: Position, match: Match) -> Step:
        step = super().take(position, match)
        return step._replace(after=JustPickedUp(*step.after))

    def matches(self, position: Position) -> list[Match]:
        found = super().matches(position)
        is_chain = isinstance(position, JustPickedUp)
        return [match for match in found if not is_chain or match.kind == "first-two-and-last"]


class SizesOnly(TenTwentyThirty):
    def key(self, position: Position) -> Hashable:
        return tuple(map(len, position.piles)), values_of(position.hand[:3])


class LastGroup(ShufflingPatience):
    def matches(self, position: Position) -> list[Match]:
        return super().matches(position)[::-1]


class NoCourts(ShufflingPatience):
    def matches(self, position: Position) -> list[Match]:
        return [match for match in super().matches(position) if match.kind == "pair"]


class CoversBackwards(ShufflingPatience):
    def take(self, position: Position, match: Match) -> Step:
        return super().take(position, match._replace(places=match.places[::-1]))


class NearestFirst(ShufflingPatience):
    def matches(self, position: Position) -> list[Match]:
        return sorted(super().matches(position), key=lambda m: m.places[-1][0] - m.places[0][0])


class SmallTable(ShufflingPatience):
    room = 14


class NeverOverflows(ShufflingPatience):
    def outcome(self, position: Position) -> Outcome | None:
        return None if position.hand else Outcome.WIN


UNKNOWN_FAULTS: dict[Game, list[type[Rules]]] = {
    TEN_TWENTY_THIRTY: [
        NoThirties,
        NoTens,
        TwoPatterns,
        SortedTriple,
        ChainsOfOnePattern,
        SizesOnly,
    ],
    SHUFFLING_PATIENCE: [
        LastGroup,
        NoCourts,
        CoversBackwards,
        NearestFirst,
        SmallTable,
        NeverOverflows,
    ],
}
