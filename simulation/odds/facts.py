"""What can be said of a whole deal, and what may be wanted of one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.rules import Outcome
from simulation.timeline import play


class Facts(NamedTuple):
    outcome: Outcome
    dealt: int
    chain: int  #: the most matches taken one after another
    piles: int  #: the piles needed, counting the one that did not fit after an overflow


MEASURES = ("dealt", "chain", "piles")


@dataclass(frozen=True)
class Wanted:
    """Bounds on the facts of a deal. Both ends count."""

    outcome: Outcome | None = None
    dealt: tuple[int, int] | None = None
    chain: tuple[int, int] | None = None
    piles: tuple[int, int] | None = None

    def bounds(self) -> Iterator[tuple[str, int, int]]:
        for fact in MEASURES:
            if span := getattr(self, fact):
                yield fact, span[0], span[1]

    def fits(self, facts: Facts) -> bool:
        return self.outcome in (None, facts.outcome) and all(
            least <= getattr(facts, fact) <= most for fact, least, most in self.bounds()
        )


def facts_of(game: Game, number: int) -> Facts:
    chain = longest = 0
    for moment in play(game.rules, numbered_deal(number)):
        chain = chain + 1 if moment.options else 0
        longest = max(longest, chain)
    assert moment.ending
    outcome, position = moment.ending.outcome, moment.position
    piles = len(position.piles) + (outcome is Outcome.OVERFLOW)
    return Facts(outcome, position.dealt, longest, piles)
