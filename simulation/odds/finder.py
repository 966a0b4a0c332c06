"""The deal finder."""

from itertools import islice

from simulation.game import Game
from simulation.odds.facts import Facts, Wanted, facts_of


def find(
    game: Game, wanted: Wanted, deals: range, most: int, use_kernel: bool = False
) -> dict[int, Facts]:
    """The first few of some deals that are as wanted."""
    if use_kernel:
        from simulation.odds.compiled import fitting

        numbers = fitting(game, wanted, deals)
    else:
        numbers = (number for number in deals if wanted.fits(facts_of(game, number)))
    return {number: facts_of(game, number) for number in islice(numbers, most)}
