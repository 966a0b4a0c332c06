"""Deals of 10-20-30 worth playing by hand: the rule book fails, but free choice wins, and soon.

Few deals are like that, so finding one would keep a player waiting for seconds.
tools/find_short_wins.py lists those that Play offers. Links vouch for a deal that was ever offered,
so one that is dropped from offered.txt goes into short_wins.txt.
"""

from functools import cache
from pathlib import Path

from simulation.deals import numbered_deal, splitmix64
from simulation.game import FREE_CHOICE, Game
from simulation.playing.solver import Verdict, solve
from simulation.rules import Outcome, Rules
from simulation.timeline import play

MOST_CARDS = 200
#: The search is breadth first, so it meets a short win early.
MOST_POSITIONS = 2_500
_TRIES, _MOST_LUCKY_WINS = 12, 3


def qualifies(game: Game, number: int) -> bool:
    solution = solve(game.rule_sets[FREE_CHOICE], numbered_deal(number), budget=MOST_POSITIONS)
    if solution.verdict is not Verdict.WINNABLE or solution.dealt > MOST_CARDS:
        return False
    return (
        next(m.ending for m in play(game.rules, numbered_deal(number)) if m.ending).outcome
        is not Outcome.WIN
    )


def is_worth_offering(game: Game, number: int) -> bool:
    """A short win that is seldom had by luck."""
    rules = game.rule_sets[FREE_CHOICE]
    lucky = (wins_at_random(rules, number, seed) for seed in range(_TRIES))
    return qualifies(game, number) and sum(lucky) <= _MOST_LUCKY_WINS


def wins_at_random(rules: Rules, number: int, seed: int) -> bool:
    chance = splitmix64(seed << 50 | number)
    for moment in play(rules, numbered_deal(number)):
        # The game takes the first of its options, so this makes the choice for it.
        if len(moment.options) > 1:
            moment.options[0] = moment.options[next(chance) % len(moment.options)]
    return moment.ending is not None and moment.ending.outcome is Outcome.WIN


@cache
def offered() -> tuple[int, ...]:
    return _listed("offered.txt")


@cache
def of_ten_twenty_thirty() -> tuple[int, ...]:
    return tuple(sorted({*offered(), *_listed("short_wins.txt")}))


def _listed(name: str) -> tuple[int, ...]:
    return tuple(map(int, Path(__file__).with_name(name).read_text().split()))
