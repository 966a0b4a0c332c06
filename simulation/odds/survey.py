"""Playing many numbered deals, in pieces small enough to show progress and to stop between."""

from collections import Counter

from simulation import fast_extra
from simulation.deals import deal_range, numbered_deal, pieces
from simulation.game import FREE_CHOICE, Game, checked_game
from simulation.odds.facts import facts_of
from simulation.odds.tally import Tally
from simulation.playing.solver import Verdict, solve

#: Deals that take about a third of a second.
READABLE_PIECE = 150
KERNEL_PIECE = 480_000
SOLVER_PIECE = 10


def piece_size(game: Game) -> int:
    return KERNEL_PIECE if fast_extra.can_play(game) else READABLE_PIECE


def survey(game: Game, deals: int, first: int = 1) -> Tally:
    """Play so many numbered deals by the rule book, and count how they end."""
    parts = pieces(deal_range(first, deals), piece_size(checked_game(game)))
    return sum((tally_of(game, part) for part in parts), Tally())


def tally_of(game: Game, deals: range) -> Tally:
    if len(deals) > READABLE_PIECE and fast_extra.can_play(game):
        from simulation.odds import compiled

        return compiled.tally_of(game, deals)
    return sum((Tally.of_deal(number, facts_of(game, number)) for number in deals), Tally())


def verdicts_on(game: Game, deals: range) -> Counter[Verdict]:
    rules = game.rule_sets[FREE_CHOICE]
    return Counter(solve(rules, numbered_deal(number)).verdict for number in deals)
