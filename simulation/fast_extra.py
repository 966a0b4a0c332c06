"""Whether the compiled kernel can play a game, found out without importing it."""

from functools import cache
from importlib.util import find_spec

from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY, Game

COMPILED = (TEN_TWENTY_THIRTY.slug, SHUFFLING_PATIENCE.slug)
HOW_TO_GET_IT = 'pip install ".[fast]"'


@cache
def is_installed() -> bool:
    return find_spec("numba") is not None


def can_play(game: Game) -> bool:
    return is_installed() and game.slug in COMPILED
