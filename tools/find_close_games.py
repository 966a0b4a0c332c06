"""Lists the deals that Watch picks from. It needs the fast extra, and takes about a minute."""

from collections.abc import Callable, Sequence

from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.odds.facts import Wanted
from simulation.odds.finder import find
from simulation.rules import Outcome, Position
from simulation.timeline import play
from webapp.games.close_games import list_for

DEALS, LOOKED_AT, KEPT, MOST_DEALT = range(1, 10_000_000), 4_000, 100, 140

#: How far a game ever was from going the other way.
Margin = Callable[[Sequence[Position]], int]

MARGINS: dict[Game, dict[Outcome, Margin]] = {
    TEN_TWENTY_THIRTY: {
        Outcome.WIN: lambda game: min(len(one.hand) for one in game),
        Outcome.LOSS: lambda game: min(sum(map(bool, one.piles)) for one in game),
    },
    SHUFFLING_PATIENCE: {
        Outcome.WIN: lambda game: -len(game[-1].piles),
        Outcome.OVERFLOW: lambda game: len(game[-1].hand),
    },
}


def closest(game: Game, outcome: Outcome, margin: Margin) -> list[int]:
    def margin_of(number: int) -> int:
        return margin([moment.position for moment in play(game, numbered_deal(number))])

    short = find(game, Wanted(outcome, dealt=(0, MOST_DEALT)), DEALS, LOOKED_AT, use_kernel=True)
    return sorted(short, key=margin_of)[:KEPT]


def main() -> None:
    for game, margins in MARGINS.items():
        deals = sorted(deal for way in margins.items() for deal in closest(game, *way))
        list_for(game.slug).write_text(" ".join(map(str, deals)) + "\n")


if __name__ == "__main__":
    main()
