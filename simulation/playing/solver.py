"""An exact solver for free choice. It knows the order of the hand, as a player does not.

Meeting a position again is a draw, so a win is a path that avoids the game's earlier positions. A
breadth-first search that never revisits a position finds one if there is any, and the shortest.
Where nothing can repeat every win is as long, so the search goes depth first, the rule book's way.
"""

from collections import deque
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.rules import Match, Outcome, Position, Rules
from simulation.timeline import CHOICES, History, line_up_to, play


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
    frontier: deque[tuple[Position, str]] = deque()

    def look_at(found: Iterator[tuple[Position, str]]) -> None:
        if rules.can_repeat:
            frontier.extend(found)
        else:
            frontier.extendleft(reversed(list(found)))

    if not start.ending:
        look_at(moves(rules, start.position, start.options, line))
    searched = 0
    while frontier and searched < budget:
        searched += 1
        position, line = frontier.popleft()
        options = rules.matches(position)
        if not (options and rules.can_repeat):
            outcome = None if options else rules.outcome(position)
            if outcome is Outcome.WIN:
                return Solution(Verdict.WINNABLE, searched, line, position.dealt)
            if outcome or (key := rules.key(position)) in seen:
                continue
            seen.add(key)
        look_at(moves(rules, position, options, line))
    return Solution(Verdict.UNKNOWN if frontier else Verdict.NOT_WINNABLE, searched)


def moves(
    rules: Rules, position: Position, options: list[Match], line: str
) -> Iterator[tuple[Position, str]]:
    if not options:
        yield rules.deal(position).after, line
    for digit, match in zip(CHOICES, options, strict=False):
        yield rules.take(position, match).after, line + digit if len(options) > 1 else line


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
