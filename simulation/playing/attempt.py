"""A game played by hand: which moves are allowed, and undo and redo.

An attempt is a place on a timeline. Its stops are the steps at which the player acted.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from simulation.rules import Place
from simulation.timeline import CHOICES, Moment, Timeline, line_up_to

#: Says whether the game waits for the player at a moment.
Needs = Callable[[Moment], bool]


class IllegalMoveError(Exception):
    """The rules do not allow that now."""


class Attempt(NamedTuple):
    line: str
    step: int
    stops: tuple[int, ...]

    @property
    def earlier(self) -> tuple[int, ...]:
        return tuple(stop for stop in self.stops if stop < self.step)

    @property
    def later(self) -> tuple[int, ...]:
        return tuple(stop for stop in self.stops if stop > self.step)

    def deal(self, timeline: Timeline) -> "Attempt":
        moment = timeline[self.step]
        if moment.ending or moment.options:
            raise IllegalMoveError
        return self._moved_to(self.step + 1, line_up_to(moment, self.line))

    def played_for_her(self, timeline: Timeline, needs_her: Needs) -> "Attempt":
        """Take one step by itself. Undo passes over it, to the last place where she acted."""
        moment = timeline[self.step]
        if moment.ending or needs_her(moment):
            raise IllegalMoveError
        stops = (*(self.earlier or (self.step,)), self.step + 1)
        return Attempt(line_up_to(moment, self.line), self.step + 1, stops)

    def played_to(self, timeline: Timeline, step: int, needs_her: Needs) -> "Attempt":
        """Go to an earlier or later step of the run that she is watching."""
        if step == self.step:
            return self
        first, last = sorted((step, self.step))
        if last >= len(timeline) - 1 or any(map(needs_her, timeline[first:last])):
            raise IllegalMoveError
        earlier = (stop for stop in self.earlier or (self.step,) if stop < step)
        return Attempt(self.line, step, (*earlier, step))

    def take(self, timeline: Timeline, places: Collection[Place]) -> "Attempt":
        moment = timeline[self.step]
        for digit, match in zip(CHOICES, moment.options, strict=False):
            if sorted(places) == sorted(match.places):
                choice = digit if len(moment.options) > 1 else ""
                return self._moved_to(self.step + 1, line_up_to(moment, self.line) + choice)
        raise IllegalMoveError

    def undo(self) -> "Attempt":
        if not self.earlier:
            raise IllegalMoveError
        return self._replace(step=self.earlier[-1])

    def redo(self) -> "Attempt":
        if not self.later:
            raise IllegalMoveError
        return self._replace(step=self.later[0])

    def back_to(self, step: int) -> "Attempt":
        return Attempt(self.line, step, tuple(sorted({*self.stops, step})))

    def _moved_to(self, step: int, line: str) -> "Attempt":
        return Attempt(line, step, (*self.earlier, self.step, step))
