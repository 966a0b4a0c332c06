"""Practice rounds: ten puzzles from numbered deals, the same for everyone in every release.

Each puzzle is found when it is first needed, so a round opens at the cost of one.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from simulation.deals import numbered_deal, splitmix64
from simulation.game import Game
from simulation.playing.drills.drill import Drill, Level, Mistake, PuzzleFilter
from simulation.rules import Match, Place
from simulation.timeline import Moment, play

PUZZLES = 10
_DEALS = 999_999


class Puzzle(NamedTuple):
    """A position to answer, and the step that the rule book takes from it."""

    deal: int
    moment: Moment
    following: Moment

    @property
    def answer(self) -> Match | None:
        return self.moment.options[0] if self.moment.options else None


@dataclass(frozen=True)
class Round:
    game: Game
    number: int
    level: int = 1

    def puzzle(self, number: int) -> Puzzle:
        """`number` counts from 1."""
        return _puzzles(self, number)[-1]

    def mistake_in(self, puzzle: Puzzle, tapped: Sequence[Place]) -> Mistake | None:
        """None for the right answer. No cards at all mean "no match"."""
        tapped = sorted(set(tapped))
        if tapped == sorted(puzzle.answer.places if puzzle.answer else ()):
            return None
        return self.drill.mistake(puzzle.moment.position, tapped) if tapped else Mistake.MISSED

    @property
    def drill(self) -> Drill:
        assert self.game.drill
        return self.game.drill

    @property
    def difficulty(self) -> Level:
        return self.drill.levels[self.level]


def _chance(round_: Round, index: int) -> Iterator[int]:
    return splitmix64(round_.number << 8 | round_.level << 4 | index)


def _plan(round_: Round) -> list[PuzzleFilter]:
    level, chance = round_.difficulty, _chance(round_, 0)
    without = 2 + next(chance) % 3
    filters = [*level.with_a_match[: PUZZLES - without], *level.with_none[:without]]
    return sorted(filters, key=lambda _: next(chance))


@lru_cache(maxsize=600)
def _puzzles(round_: Round, count: int) -> tuple[Puzzle, ...]:
    earlier = _puzzles(round_, count - 1) if count > 1 else ()
    drill, fits = round_.drill, _plan(round_)[count - 1]
    seen = {drill.asked_about(puzzle.moment.position) for puzzle in earlier}
    habits = Counter(habit for puzzle in earlier for habit in _habits(drill, puzzle))
    puzzle = next(
        puzzle
        for puzzle in _candidates(round_, fits, _chance(round_, count))
        if drill.asked_about(puzzle.moment.position) not in seen
        and all(habits[habit] < round_.difficulty.most_by_habit for habit in _habits(drill, puzzle))
    )
    return (*earlier, puzzle)


def _habits(drill: Drill, puzzle: Puzzle) -> set[Hashable]:
    return drill.habits(puzzle.moment.position, puzzle.answer) if puzzle.answer else set()


def _candidates(round_: Round, fits: PuzzleFilter, chance: Iterator[int]) -> Iterator[Puzzle]:
    rules, steps = round_.game.rules, round_.difficulty.steps
    while True:
        deal = next(chance) % _DEALS + 1
        # From a random step on, or else an easy filter would always pick the earliest.
        first = steps[next(chance) % (len(steps) // 2)]
        moments = islice(play(rules, numbered_deal(deal)), first, steps.stop + 1)
        for moment, following in pairwise(moments):
            if fits(moment.position, rules.matches(moment.position)):
                yield Puzzle(deal, moment, following)
