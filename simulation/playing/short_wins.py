"""Deals of 10-20-30 worth playing by hand: the rule book fails, but free choice wins, and soon.

About one deal in a thousand is like that, so finding one would keep a player waiting for seconds.
tools/find_short_wins.py makes the list. Links vouch for these deals, so it may only grow.
"""

from functools import cache
from pathlib import Path

from simulation.deals import numbered_deal
from simulation.game import FREE_CHOICE, Game
from simulation.playing.solver import Verdict, solve
from simulation.rules import Outcome
from simulation.timeline import play

MOST_CARDS = 150
#: The search is breadth first, so it meets a short win early.
MOST_POSITIONS = 1_000


def qualifies(game: Game, number: int) -> bool:
    deck = numbered_deal(number)
    solution = solve(game.rule_sets[FREE_CHOICE], deck, budget=MOST_POSITIONS)
    if solution.verdict is not Verdict.WINNABLE or solution.dealt > MOST_CARDS:
        return False
    return next(m.ending for m in play(game.rules, deck) if m.ending).outcome is not Outcome.WIN


@cache
def of_ten_twenty_thirty() -> tuple[int, ...]:
    return tuple(map(int, Path(__file__).with_suffix(".txt").read_text().split()))
