"""An exact solver for free choice. It knows the order of the hand, as a player does not.

Meeting a position again is a draw, so a win is a path that avoids the game's earlier positions. A
breadth-first search that never revisits a position finds one if there is any, and the shortest.
"""

from collections import deque
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.rules import Match, Outcome, Position, Rules
from simulation.timeline import History, line_up_to, play


class Verdict(StrEnum):
    WINNABLE = "winnable"
    NOT_WINNABLE = "not winnable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    searched: int
    line: str = ""  #: for a win, every choice from the start of the deal
    dealt: int = 0  #: for a win, the cards that it takes


def solve(
    rules: Rules, deck: Cards, line: str = "", step: int = 0, budget: int = limits.SOLVER_POSITIONS
) -> Solution:
    """Whether the game can still be won after so many steps of a line."""
    history = History()
    start = next(islice(play(rules, deck, line, history), step, None))
    line = line_up_to(start, line)
    if start.ending and start.ending.outcome is Outcome.WIN:
        return Solution(Verdict.WINNABLE, 0, line, start.position.dealt)
    seen = set(history.first_seen)
    frontier = deque([] if start.ending else moves(rules, start.position, start.options, line))
    searched = 0
    while frontier and searched < budget:
        searched += 1
        position, line = frontier.popleft()
        options = rules.matches(position)
        if not options:
            outcome = rules.outcome(position)
            if outcome is Outcome.WIN:
                return Solution(Verdict.WINNABLE, searched, line, position.dealt)
            if outcome or (key := rules.key(position)) in seen:
                continue
            seen.add(key)
        frontier.extend(moves(rules, position, options, line))
    return Solution(Verdict.UNKNOWN if frontier else Verdict.NOT_WINNABLE, searched)


def moves(
    rules: Rules, position: Position, options: list[Match], line: str
) -> Iterator[tuple[Position, str]]:
    if not options:
        yield rules.deal(position).after, line
    for digit, match in enumerate(options, 1):
        yield rules.take(position, match).after, line + str(digit) if len(options) > 1 else line


def last_chance(
    rules: Rules, deck: Cards, line: str, budget: int = limits.SOLVER_POSITIONS
) -> tuple[Verdict, int]:
    """In a game that was not won, the last step from which it could have been."""
    decisions = [moment.number for moment in play(rules, deck, line) if len(moment.options) > 1]
    for step in reversed(decisions):
        solution = solve(rules, deck, line, step, budget)
        if solution.verdict is not Verdict.NOT_WINNABLE:
            return solution.verdict, step
        budget -= solution.searched + step
    return Verdict.NOT_WINNABLE, 0
