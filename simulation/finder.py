"""The deal finder."""

from itertools import islice

from simulation.facts import Wanted, facts_of
from simulation.games import Game


def find(game: Game, wanted: Wanted, deals: range, most: int) -> list[int]:
    """The first few of some deals that are as wanted."""
    return list(islice((number for number in deals if wanted.fits(facts_of(game, number))), most))
