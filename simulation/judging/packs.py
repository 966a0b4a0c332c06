"""Test packs. A seed gives a course its own, the same in every release."""

from pathlib import Path

from simulation.cards import Cards
from simulation.deals import numbered_deal, splitmix64
from simulation.game import Game

LAST_SEED = 10**15
_OTHER_DECKS, _OTHER_DEALS = 6, 10**12


def pack_of(game: Game, seed: int | None = None) -> list[Cards]:
    """A deal from each pool, which together tell every misreading apart, among some others."""
    if seed is None:
        return list(map(numbered_deal, game.test_pack))
    chance, file = splitmix64(seed), Path(__file__).with_name(f"pools-{game.problem}.txt")
    pools = [line.split() for line in file.read_text().splitlines()] if file.exists() else []
    deals = [int(pool[next(chance) % len(pool)]) for pool in pools] or list(game.test_pack)
    deals += [next(chance) % _OTHER_DEALS + 1 for _ in range(_OTHER_DECKS)]
    deals = sorted(dict.fromkeys(deals), key=lambda _: next(chance))
    # One comes twice, for a program that keeps anything from deck to deck.
    return list(map(numbered_deal, [*deals, deals[0]]))
