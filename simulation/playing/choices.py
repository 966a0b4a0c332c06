"""Choices in a game with free choice, and the ones that miss.

A deal that has a par is played to a limit. A miss is a choice after which no win fits the limit. It
could be seen if a match that keeps such a win also matches again sooner.
"""

from functools import lru_cache
from typing import NamedTuple

from simulation.deals import numbered_deal
from simulation.playing.foresight import MOST_CARDS, Prospect, prospects
from simulation.playing.solver import Verdict, solve
from simulation.rules import Match, Rules
from simulation.timeline import CHOICES, Moment, play

MISSES_TO_LOSE = 2


def rivals(rules: Rules, moment: Moment) -> dict[str, Match]:
    """Give the matches to choose from by their digits, less any that come to an earlier one."""
    if len(moment.options) < 2:
        return dict(zip(CHOICES, moment.options, strict=False))
    outcomes = [rules.key(rules.take(moment.position, one).after) for one in moment.options]
    firsts = sorted(set(map(outcomes.index, outcomes)))
    return {CHOICES[at]: moment.options[at] for at in firsts}


def is_a_choice(rules: Rules, moment: Moment) -> bool:
    return len(rivals(rules, moment)) > 1


class Pick(NamedTuple):
    """A match that was picked at a choice, and how good it was."""

    step: int
    digit: str  #: of that match, or of the first that comes to the same
    seen: dict[str, Prospect]  #: what each rival could be seen to lead to
    keeping: tuple[str, ...] = ()  #: after a miss, the rivals that keep a win within the limit

    @property
    def is_miss(self) -> bool:
        return bool(self.keeping)

    @property
    def better(self) -> Prospect | None:
        """After a miss that could be seen, the match that should have been taken."""
        soonest = min((self.seen[one] for one in self.keeping), key=lambda p: p.wait, default=None)
        return soonest if soonest and soonest.wait < self.seen[self.digit].wait else None

    @property
    def best(self) -> str | None:
        """The one rival that matches again soonest, unless there is a tie."""
        first, second, *_others = sorted(self.seen, key=lambda digit: self.seen[digit].wait)
        return first if self.seen[first].wait < self.seen[second].wait else None


@lru_cache(maxsize=2048)
def last_pick(rules: Rules, deal: int, line: str) -> Pick:
    """Judge the last choice of a line. Where no match keeps a win, none is a miss."""
    deck, before = numbered_deal(deal), line[:-1]
    moment = next(
        m for m in play(rules, deck, before) if m.options[1:] and m.decisions == len(before)
    )
    offered, views = rivals(rules, moment), dict(zip(CHOICES, prospects(moment), strict=False))

    def outcome(digit: str) -> object:
        return rules.key(rules.take(moment.position, views[digit].match).after)

    def keeps_a_win(digit: str) -> bool:
        found = solve(rules, deck, before + digit, moment.number + 1, most_dealt=MOST_CARDS)
        return found.verdict is Verdict.WINNABLE

    digit = next(one for one in offered if outcome(one) == outcome(line[-1]))
    pick = Pick(moment.number, digit, {one: views[one] for one in offered})
    if keeps_a_win(digit):
        return pick
    return pick._replace(keeping=tuple(one for one in offered if one != digit and keeps_a_win(one)))
