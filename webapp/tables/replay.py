"""A whole game in little memory, since a server has hundreds of them on its tables at once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import overload

from simulation import limits
from simulation.cards import Cards
from simulation.messages import InputError, thousands
from simulation.rules import Position, Rules
from simulation.timeline import Moment, play
from webapp.web.workers import ShortQueue, letting_others_in

STRETCH = 16
#: Games longer than this take turns, so that many cannot fill the memory.
LONG_GAME_STEPS = 2_000
_long_games = ShortQueue()


class Replay(Sequence[Moment]):
    """Keeps the position before each stretch of steps, and plays that again when it is wanted."""

    def __init__(self, rules: Rules, start: Cards | Position, line: str) -> None:
        self.rules, self.line = rules, line
        self.kept: list[tuple[Position, int]] = []  #: with the decisions made so far
        self.matches: list[int] = []  #: the steps that take one
        playing = letting_others_in(islice(play(rules, start, line), limits.STEPS_ON_TABLE + 1))
        self.first = next(playing)
        self._keep(chain([self.first], islice(playing, LONG_GAME_STEPS)))
        if not self.last.ending:
            with _long_games.turn(limits.WAITING_LARGE_JOBS):
                self._keep(playing)
        if not self.last.ending:
            raise InputError(
                "This game runs past %(limit)s steps, the limit for the table. "
                "On the command line, patience judge can play it.",
                limit=thousands(limits.STEPS_ON_TABLE),
            )

    def _keep(self, moments: Iterator[Moment]) -> None:
        for moment in moments:
            self.last = moment
            if moment.options:
                self.matches.append(moment.number + 1)
            if moment.number % STRETCH == 0:
                self.kept.append((moment.position, moment.decisions))

    def next_match(self, step: int) -> int:
        """Give the first later step that takes a match, or else the last step."""
        return next((later for later in self.matches if later > step), self.last.number)

    def is_before_any_match(self, step: int) -> bool:
        return not self.matches or step < self.matches[0]

    def __len__(self) -> int:
        return self.last.number + 1

    def __iter__(self) -> Iterator[Moment]:
        return map(self.__getitem__, letting_others_in(range(len(self))))

    @overload
    def __getitem__(self, at: int) -> Moment: ...

    @overload
    def __getitem__(self, at: slice) -> list[Moment]: ...

    def __getitem__(self, at: int | slice) -> Moment | list[Moment]:
        if isinstance(at, slice):
            return [self[number] for number in letting_others_in(range(len(self))[at])]
        number = range(len(self))[at]
        # Only the first playing can tell a draw, since it has seen all of the positions.
        if number in (0, self.last.number):
            return self.last if number else self.first
        index, place = divmod(number - 1, STRETCH)
        steps = range(len(self))[index * STRETCH + 1 :][:STRETCH]
        return _stretch(self.rules, self.line, *self.kept[index], steps)[place]


@lru_cache(maxsize=320)
def _stretch(rules: Rules, line: str, start: Position, decided: int, steps: range) -> list[Moment]:
    playing = islice(play(rules, start, line[decided:]), 1, None)
    return [
        Moment(number, one.position, one.step, one.options, decided + one.decisions, None)
        for number, one in zip(steps, playing, strict=False)
    ]
