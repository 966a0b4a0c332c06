"""The deal finder."""

from itertools import islice

from simulation.facts import Facts, Wanted, facts_of
from simulation.games import Game


def find(
    game: Game, wanted: Wanted, deals: range, most: int, use_kernel: bool = False
) -> dict[int, Facts]:
    """The first few of some deals that are as wanted."""
    if use_kernel:
        from simulation.kernel import batches

        return {
            number: facts_of(game, number) for number in batches.find(game, wanted, deals, most)
        }
    played = ((number, facts_of(game, number)) for number in deals)
    return dict(islice(((number, facts) for number, facts in played if wanted.fits(facts)), most))
