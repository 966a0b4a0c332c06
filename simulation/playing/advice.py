"""Which match to take at a choice, by the solver and by what a player can see."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.playing.foresight import MOST_CARDS, Prospect
from simulation.playing.solver import Verdict, last_chance, solve
from simulation.rules import Match, Position, Rules
from simulation.timeline import CHOICES, Moment, chosen, line_up_to, play


class Advice(NamedTuple):
    verdict: Verdict
    match: Match | None = None  #: one that wins
    prospect: Prospect | None = None  #: what can be seen to follow from it


class BadChoice(NamedTuple):
    step: int
    is_lost: bool  #: or else the game has become a long one
    reason: Prospect | None  #: of a match that wins, and could be seen to be better


def quick_win_limit(fewest_cards: int) -> int:
    """Give the most cards in a win that is not much longer than the shortest."""
    return max(2 * fewest_cards, MOST_CARDS)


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

    def bad_choice(self, step: int, par: int | None, budget: int) -> BadChoice | None:
        """Find whether the choice at a step has lost the game, or has visibly lengthened it."""
        game = self.rules, self.deck, self.line
        if (
            par
            and solve(*game, step + 1, budget, quick_win_limit(par)).verdict
            is not Verdict.NOT_WINNABLE
        ):
            return None
        if solve(*game, step + 1, budget).verdict is Verdict.NOT_WINNABLE:
            verdict, step = last_chance(*game, budget, before=step + 1)
            was_never_won = verdict is Verdict.NOT_WINNABLE
            return None if was_never_won else BadChoice(step, True, self._reason(step, budget))
        was_quick = par and solve(*game, step, budget, quick_win_limit(par)).dealt
        reason = self._reason(step, budget) if was_quick else None
        return BadChoice(step, False, reason) if reason else None

    def _reason(self, step: int, budget: int) -> Prospect | None:
        moment, better = self.moment(step), self.advice(step, budget).prospect
        taken = chosen(moment.options, self.line, moment.decisions)
        waits = {one.match: one.wait for one in self.prospects(moment)}
        return better if better and better.wait < waits[taken] else None
