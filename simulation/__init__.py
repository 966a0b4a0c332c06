"""10-20-30 and Shuffling Patience as a library. docs/python.md shows each of these names."""

from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES, game_named
from simulation.judging.judge import judge, result_of
from simulation.judging.reader import parse_decks
from simulation.messages import InputError
from simulation.odds.survey import survey
from simulation.playing.solver import Verdict, solve
from simulation.rules import Outcome, Position
from simulation.timeline import Moment, play

__all__ = [
    "GAMES",
    "Game",
    "InputError",
    "Moment",
    "Outcome",
    "Position",
    "Verdict",
    "game_named",
    "judge",
    "numbered_deal",
    "parse_decks",
    "play",
    "result_of",
    "solve",
    "survey",
]
