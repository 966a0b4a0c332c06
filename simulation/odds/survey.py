"""Playing many numbered deals, in pieces small enough to show progress and to stop between."""

from collections import Counter
from typing import NamedTuple

from simulation import fast
from simulation.deals import numbered_deal
from simulation.facts import facts_of
from simulation.games import FREE_CHOICE, SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY, Game
from simulation.rules import Outcome
from simulation.solver import Verdict, solve
from simulation.tally import Tally

#: Deals that take about a third of a second.
READABLE_PIECE = 150
KERNEL_PIECE = 480_000
SOLVER_PIECE = 10


class Record(NamedTuple):
    """A kind of record, such as the shortest win."""

    key: str
    measure: str
    highest: bool
    outcomes: tuple[Outcome, ...] = tuple(Outcome)

    def holder(self, tally: Tally) -> tuple[int, int] | None:
        """The record value, and the first deal that has it."""
        spread = tally.spread(self.measure, self.outcomes)
        value = (max if self.highest else min)(spread, default=None)
        return None if value is None else (value, spread[value].example)


SHORTEST_WIN = Record("shortest_win", "dealt", False, (Outcome.WIN,))
LONGEST_WIN = Record("longest_win", "dealt", True, (Outcome.WIN,))
LONGEST_GAME = Record("longest_game", "dealt", True)
LONGEST_CHAIN = Record("longest_chain", "chain", True)
FEWEST_PILES = Record("fewest_piles", "piles", False)
LATEST_OVERFLOW = Record("latest_overflow", "dealt", True, (Outcome.OVERFLOW,))

RECORDS = {
    TEN_TWENTY_THIRTY.slug: (SHORTEST_WIN, LONGEST_WIN, LONGEST_GAME, LONGEST_CHAIN),
    SHUFFLING_PATIENCE.slug: (FEWEST_PILES, LONGEST_CHAIN, LATEST_OVERFLOW),
}


def records_in(game: Game, tally: Tally) -> dict[Record, tuple[int, int]]:
    holders = {record: record.holder(tally) for record in RECORDS.get(game.slug, ())}
    return {record: holder for record, holder in holders.items() if holder}


def piece_size(game: Game) -> int:
    return KERNEL_PIECE if fast.can_play(game) else READABLE_PIECE


def tally_of(game: Game, deals: range) -> Tally:
    if len(deals) > READABLE_PIECE and fast.can_play(game):
        from simulation.kernel import batches

        return batches.tally_of(game, deals)
    return sum((Tally.of_deal(number, facts_of(game, number)) for number in deals), Tally())


def verdicts_on(game: Game, deals: range) -> Counter[Verdict]:
    rules = game.rule_sets[FREE_CHOICE]
    return Counter(solve(rules, numbered_deal(number)).verdict for number in deals)
