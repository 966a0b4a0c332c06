"""The programmer's view: a table as queues, operations, checks and a set."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

from simulation.checking.first_difference import Difference
from simulation.messages import InputError, quoted
from simulation.operations import Operation, operations
from webapp.games.checks import Check
from webapp.tables.table import Table

#: A link's `yours`: what a solution does in this step or after it, as "in-popleft.hand.7S".
_YOURS = re.compile(r"(in|after)(-(append|pop|popleft)\.(hand|[1-9]\d?)\.[2-9ATJQK][CDHS]){0,12}")
_MOST_COMPARED = 6


class Compared(NamedTuple):
    rules: Operation | None
    solution: Operation | None
    is_first_difference: bool


def yours_in(parting: Difference) -> str:
    """Write what a solution does where it parts from the rules, as a link has it."""
    return "-".join(["after" if parting.is_after else "in", *map(".".join, parting.operations)])


def checked_yours(word: str) -> str:
    if word and not _YOURS.fullmatch(word):
        raise InputError("%(text)s is not a list of operations.", text=quoted(word))
    return word


@dataclass(frozen=True)
class Code:
    table: Table

    @property
    def operations(self) -> list[Operation]:
        return operations(step) if (step := self.table.led_here) else []

    @property
    def checks(self) -> list[Check]:
        """Those that led to this step."""
        step, table = self.table.led_here, self.table
        if not step:
            return []
        return table.presenter.checks(
            step.before, table.deal.rules.matches(step.before), step.match
        )

    @property
    def line(self) -> int | None:
        """Which line of the pseudo-code is lit."""
        table = self.table
        if table.asked or table.hides_match or (table.deal.position and not table.step):
            return None
        return table.presenter.code_line(table.moment)

    @property
    def key(self) -> str:
        rules = self.table.deal.rules
        return str(rules.key(self.table.moment.position)) if rules.can_repeat else ""

    @property
    def positions_seen(self) -> int:
        """Only a position with no match, in a game that goes on, is put in the set."""
        so_far = islice(self.table.deal.timeline, self.table.step + 1)
        return sum(not (moment.options or moment.ending) for moment in so_far)

    @cached_property
    def compared(self) -> list[Compared]:
        """The rules' operations beside a solution's. None stands for having no more."""
        table, (when, *written) = self.table, self.table.yours.split("-")
        timeline, number = table.deal.timeline, table.step + (when == "after")
        step = timeline[number].step if table.yours and number < len(timeline) else None
        theirs = [Operation(*one.split(".")) for one in written[:_MOST_COMPARED]]
        pairs = list(zip_longest(operations(step) if step else [], theirs))
        first = next((at for at, (one, other) in enumerate(pairs) if one != other), None)
        return [Compared(*pair, at == first) for at, pair in enumerate(pairs)]
