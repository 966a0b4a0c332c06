"""Whether the compiled kernel can play a game, found out without importing it."""

import sys
from functools import cache
from importlib.util import find_spec

from simulation.game import Game

HOW_TO_GET_IT = ("py -m " if sys.platform == "win32" else "") + 'pip install ".[fast]"'


@cache
def is_installed() -> bool:
    return find_spec("numba") is not None


def can_play(game: Game) -> bool:
    return is_installed() and game.kernel is not None
