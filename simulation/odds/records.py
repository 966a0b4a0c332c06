"""The records that a survey can set."""

from typing import NamedTuple

from simulation.game import Game
from simulation.messages import Message
from simulation.odds.tally import Tally
from simulation.rules import Outcome


class Record(NamedTuple):
    """A kind of record, such as the shortest win."""

    key: str
    name: Message
    measure: str
    highest: bool
    outcomes: tuple[Outcome, ...] = tuple(Outcome)

    def holder(self, tally: Tally) -> tuple[int, int] | None:
        """The record value, and the first deal that has it."""
        spread = tally.spread(self.measure, self.outcomes)
        value = (max if self.highest else min)(spread, default=None)
        return None if value is None else (value, spread[value].example)


SHORTEST_WIN = Record("shortest_win", Message("Shortest win"), "dealt", False, (Outcome.WIN,))
LONGEST_WIN = Record("longest_win", Message("Longest win"), "dealt", True, (Outcome.WIN,))
LONGEST_GAME = Record("longest_game", Message("Longest game"), "dealt", True)
LONGEST_CHAIN = Record("longest_chain", Message("Longest chain"), "chain", True)
FEWEST_PILES = Record("fewest_piles", Message("Fewest piles"), "piles", False)
LATEST_OVERFLOW = Record(
    "latest_overflow", Message("Last to run out of room"), "dealt", True, (Outcome.OVERFLOW,)
)


def records_in(game: Game, tally: Tally) -> dict[Record, tuple[int, int]]:
    holders = {record: record.holder(tally) for record in game.records}
    return {record: holder for record, holder in holders.items() if holder}
