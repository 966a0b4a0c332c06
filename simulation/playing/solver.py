"""An exact solver. It knows the order of the hand, as a player does not.

Meeting a position again is a draw, so a win is a path that avoids the game's earlier positions. A
breadth-first search that never revisits a position finds one if there is any, and the shortest.
Where nothing can repeat every win is as long, so the search goes depth first, the rule book's way.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from math import inf
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.game import Game, rules_of
from simulation.messages import InputError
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
    rules: Game | Rules,
    deck: Cards | Position,
    line: str = "",
    step: int = 0,
    budget: int = limits.SOLVER_POSITIONS,
    most_dealt: float = inf,
) -> Solution:
    """Find whether the game can still be won after some steps of a line, within `most_dealt`."""
    rules, history = rules_of(rules), History()
    start = next((one for one in play(rules, deck, line, history) if one.number == step), None)
    if not start:
        raise InputError("That game has no step %(step)s.", step=step)
    line = line_up_to(start, line)
    if start.ending and start.ending.outcome is Outcome.WIN:
        return Solution(Verdict.WINNABLE, 0, line, start.position.dealt)
    seen = set(history.first_seen)
    frontier: deque[tuple[Position, str]] = deque()

    def depth_first(found: Iterable[tuple[Position, str]]) -> None:
        frontier.extendleft(reversed(list(found)))

    look_at = frontier.extend if rules.can_repeat else depth_first
    if not start.ending:
        look_at(moves(rules, start.position, start.options, line))
    searched = 0
    while frontier and searched < budget:
        searched += 1
        position, line = frontier.popleft()
        if position.dealt > most_dealt:
            continue
        options = rules.options(position)
        if not (options and rules.can_repeat):
            outcome = None if options else rules.outcome(position)
            if outcome is Outcome.WIN:
                return Solution(Verdict.WINNABLE, searched, line, position.dealt)
            if outcome or (key := rules.key(position)) in seen:
                continue
            seen.add(key)
        look_at(moves(rules, position, options, line))
    verdict = Verdict.UNKNOWN if frontier else Verdict.NOT_WINNABLE
    return Solution(verdict, searched)


def moves(
    rules: Rules, position: Position, options: list[Match], line: str
) -> Iterator[tuple[Position, str]]:
    if not options:
        yield rules.deal(position).after, line
    for digit, match in zip(CHOICES, options, strict=False):
        yield rules.take(position, match).after, line + digit if len(options) > 1 else line


def last_chance(
    rules: Rules,
    deck: Cards | Position,
    line: str,
    budget: int = limits.SOLVER_POSITIONS,
    before: int | None = None,
) -> tuple[Verdict, int]:
    """Find the last step from which a game that is lost on this line could have been won.

    Where the verdict is unknown, the step is the last that has not been ruled out.
    """
    for moment in reversed(list(islice(play(rules, deck, line), before))):
        if len(moment.options) > 1:
            then = solve(rules, deck, line, moment.number, budget)
            if then.verdict is not Verdict.NOT_WINNABLE:
                return then.verdict, moment.number
            budget -= then.searched + moment.number
    return Verdict.NOT_WINNABLE, 0
