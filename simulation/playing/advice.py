"""Which match to take at a choice, by the solver and by what a player can see."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.playing.foresight import MOST_CARDS, Prospect
from simulation.playing.solver import Verdict, solve
from simulation.rules import Match, Position, Rules
from simulation.timeline import CHOICES, Moment, chosen, line_up_to, play


class Advice(NamedTuple):
    verdict: Verdict
    match: Match | None = None  #: one that wins
    prospect: Prospect | None = None  #: what can be seen to follow from it


def quick_win_limit(fewest_cards: int) -> int:
    """Give the most cards in a win that keeps to the limit, or else is not far off the shortest."""
    return MOST_CARDS if fewest_cards <= MOST_CARDS else 2 * fewest_cards


class Adviser(NamedTuple):
    rules: Rules
    deck: Cards | Position
    line: str
    prospects: Callable[[Moment], list[Prospect]]

    def moment(self, step: int) -> Moment:
        return next(islice(play(self.rules, self.deck, self.line), step, None))

    def advice(self, step: int, budget: int = limits.SOLVER_POSITIONS) -> Advice:
        """Of the matches that win quickly, choose the one that looks best."""
        moment = self.moment(step)
        shortest = solve(self.rules, self.deck, self.line, step, budget)
        if shortest.verdict is not Verdict.WINNABLE:
            return Advice(shortest.verdict)
        fastest = chosen(moment.options, shortest.line, moment.decisions)
        most = quick_win_limit(shortest.dealt)
        for one in sorted(self.prospects(moment), key=lambda p: (p.wait, p.match != fastest)):
            line = line_up_to(moment, self.line) + CHOICES[moment.options.index(one.match)]
            if (
                one.match == fastest
                or solve(self.rules, self.deck, line, step + 1, budget, most).dealt
            ):
                return Advice(Verdict.WINNABLE, one.match, one)
        return Advice(Verdict.WINNABLE, fastest)
