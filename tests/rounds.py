"""Knowing the answers to a round."""

from simulation.games import GAMES
from simulation.playing.rounds import Round

GAME = {game.slug: game for game in GAMES}


def answers_to(slug, number, level=1):
    """For each position, the match to tap, or None."""
    return [Round(GAME[slug], number, level).puzzle(at).answer for at in range(1, 11)]


def named(match):
    return "-".join(f"{pile + 1}.{depth + 1}" for pile, depth in match.places) if match else "none"
