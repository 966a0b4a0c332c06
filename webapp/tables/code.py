"""The programmer's view: a table as queues, operations, checks and a set."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from simulation.checking.first_difference import Difference
from simulation.messages import InputError, quoted
from simulation.operations import Operation, operations
from simulation.timeline import Moment
from webapp.games.checks import Check, Found
from webapp.tables.piles import PileView
from webapp.tables.table import Table

#: A link's `yours`: what a solution does in a step or after it, as "47-in-popleft.hand.7S".
YOURS = re.compile(
    r"|[0-9]{1,7}-(in|after)(-(append|pop|popleft)\.(hand|[1-9]\d?)\.[2-9ATJQK][CDHS]){0,12}"
)
_MOST_COMPARED = 6
_MOST_NOT_REACHED = 2
_LATEST_KEYS = 2


class Compared(NamedTuple):
    rules: Operation | None
    solution: Operation | None
    is_first_difference: bool


class Seen(NamedTuple):
    """A row of the set."""

    left_out: int  #: how many come between the row before and this one
    step: int
    key: str
    is_repeated: bool


def yours_in(parting: Difference) -> str:
    """Write what a solution does where it parts from the rules, as a link has it."""
    when = "after" if parting.is_after else "in"
    return "-".join([str(parting.step), when, *map(".".join, parting.operations)])


def checked_yours(word: str) -> str:
    if not YOURS.fullmatch(word):
        raise InputError("%(text)s is not a list of operations.", text=quoted(word))
    return word


@dataclass(frozen=True)
class Code:
    table: Table

    @property
    def piles(self) -> list[PileView]:
        """No pile is next to be dealt to while a match is waiting."""
        is_waiting = bool(self.table.moment.options)
        return [pile._replace(is_next=False) if is_waiting else pile for pile in self.table.piles]

    @property
    def operations(self) -> list[Operation]:
        return operations(step) if (step := self.table.led_here) else []

    @property
    def checks(self) -> list[Check]:
        """Those that led to this step or, where a deal ends the game, to that ending."""
        step, table = self.table.led_here, self.table
        if not step:
            return []
        matches = table.deal.rules.matches
        is_stuck = table.moment.ending and not (step.match or matches(step.after))
        position = step.after if is_stuck else step.before
        made = table.presenter.checks(position, matches(position), step.match)
        reached = sum(check.found is not Found.NOT_REACHED for check in made)
        return made[: reached + _MOST_NOT_REACHED]

    @property
    def line(self) -> int | None:
        """Which line of the pseudo-code is lit."""
        table = self.table
        if table.asked or table.hides_match or (table.deal.position and not table.step):
            return None
        return table.presenter.code_line(table.moment)

    @property
    def is_looking_up(self) -> bool:
        """Whether a key is shown apart from the set. Any other is new, and so is its latest."""
        return self.table.is_draw or self.table.asks_about_the_set

    @property
    def looked_up(self) -> Moment:
        """The one whose key is on show."""
        return self.table.deal.timeline[self.table.step + self.table.asks_about_the_set]

    @property
    def key(self) -> str:
        return self._key_at(self.looked_up.number) if self.table.deal.rules.can_repeat else ""

    def _key_at(self, step: int) -> str:
        deal = self.table.deal
        return str(deal.rules.key(deal.timeline[step].position))

    @cached_property
    def steps_in_the_set(self) -> list[int]:
        """Only a position with no match, in a game that goes on, is put in the set.

        While a question is open this one is left out, since it would tell that there is no match.
        """
        is_held_back = self.table.is_open and not self.table.asks_about_the_set
        so_far = islice(self.table.deal.timeline, self.table.step + (not is_held_back))
        return [moment.number for moment in so_far if not (moment.options or moment.ending)]

    @property
    def set_rows(self) -> list[Seen]:
        """Give the latest keys, and those round any that is repeated. A set can hold thousands."""
        steps, ending = self.steps_in_the_set, self.looked_up.ending
        repeated = ending.repeats if ending else None
        places = set(range(len(steps))[-_LATEST_KEYS:])
        if repeated in steps:
            places |= set(range(len(steps))[max(0, steps.index(repeated) - 1) :][:3])
        lit = None if self.table.is_open else repeated
        return [
            Seen(at - before - 1, steps[at], self._key_at(steps[at]), steps[at] == lit)
            for before, at in pairwise([-1, *sorted(places)])
        ]

    @property
    def parts_after(self) -> bool:
        """Whether a solution ends the game where the rules go on, or goes on where they end it."""
        return self.table.yours.startswith(f"{self.table.step}-after")

    @cached_property
    def compared(self) -> list[Compared]:
        """The rules' operations beside a solution's. None stands for having no more."""
        table = self.table
        if not table.yours.startswith(f"{table.step}-"):
            return []
        timeline, number = table.deal.timeline, table.step + self.parts_after
        step = timeline[number].step if number < len(timeline) else None
        theirs = [Operation(*one.split(".")) for one in table.yours.split("-")[2:][:_MOST_COMPARED]]
        pairs = list(zip_longest(operations(step) if step else [], theirs))
        first = next((at for at, (one, other) in enumerate(pairs) if one != other), None)
        shown = pairs[:1] if self.parts_after else pairs
        return [Compared(*pair, at == first) for at, pair in enumerate(shown)]
