"""Deals of 10-20-30 worth playing by hand: the rule book fails, but free choice wins, and soon.

About one deal in a thousand is like that, so finding one would keep a player waiting for seconds.
tools/find_short_wins.py makes the list. Links vouch for these deals, so it may only grow.
"""

from functools import cache
from pathlib import Path

from simulation.deals import numbered_deal
from simulation.games import FREE_CHOICE, TEN_TWENTY_THIRTY
from simulation.judge import result_of
from simulation.rules import Outcome, Rules
from simulation.solver import Verdict, solve

RULES = TEN_TWENTY_THIRTY.rule_sets[FREE_CHOICE]
MOST_CARDS = 150
#: The search is breadth first, so it meets a short win early.
MOST_POSITIONS = 1_000


def is_short_win(number: int) -> bool:
    deck = numbered_deal(number)
    solution = solve(RULES, deck, budget=MOST_POSITIONS)
    return (
        solution.verdict is Verdict.WINNABLE
        and solution.dealt <= MOST_CARDS
        and result_of(TEN_TWENTY_THIRTY.rules, deck).outcome is not Outcome.WIN
    )


@cache
def short_wins(rules: Rules) -> tuple[int, ...]:
    if rules is not RULES:
        return ()
    return tuple(map(int, Path(__file__).with_suffix(".txt").read_text().split()))
