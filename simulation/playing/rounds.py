"""Practice rounds: ten positions from numbered deals, the same for everyone in every release.

Each position is found when it is first needed, so a round opens at the cost of one.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from simulation.deals import numbered_deal, splitmix64
from simulation.game import Game
from simulation.playing.drills.drill import Drill, Mistake, Want
from simulation.rules import Match, Place
from simulation.timeline import Moment, play

POSITIONS = 10
LEVELS = (1, 2, 3)
_DEALS = 999_999


class Spot(NamedTuple):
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

    def spot(self, position: int) -> Spot:
        """`position` counts from 1."""
        return _spots(self, position)[-1]

    def mistake(self, position: int, tapped: Sequence[Place]) -> Mistake | None:
        """None for the right answer. No cards at all mean "no match"."""
        spot, tapped = self.spot(position), sorted(set(tapped))
        if tapped == list(spot.answer.places if spot.answer else ()):
            return None
        return self.drill.mistake(spot.moment.position, tapped) if tapped else Mistake.MISSED

    @property
    def drill(self) -> Drill:
        assert self.game.drill
        return self.game.drill


def _chance(round_: Round, position: int) -> Iterator[int]:
    return splitmix64(round_.number << 8 | round_.level << 4 | position)


def _plan(round_: Round) -> list[Want]:
    level, chance = round_.drill.levels[round_.level - 1], _chance(round_, 0)
    without = 2 + next(chance) % 3
    wants = [*level.with_a_match[: POSITIONS - without], *level.with_none[:without]]
    return sorted(wants, key=lambda _: next(chance))


@lru_cache(maxsize=2_000)
def _spots(round_: Round, count: int) -> tuple[Spot, ...]:
    earlier = _spots(round_, count - 1) if count > 1 else ()
    drill, want = round_.drill, _plan(round_)[count - 1]
    seen = {drill.asked_about(spot.moment.position) for spot in earlier}
    habits = Counter(habit for spot in earlier for habit in _habits(drill, spot))
    spot = next(
        spot
        for spot in _candidates(round_, want, _chance(round_, count))
        if drill.asked_about(spot.moment.position) not in seen
        and all(
            habits[habit] < drill.levels[round_.level - 1].most_by_habit
            for habit in _habits(drill, spot)
        )
    )
    return (*earlier, spot)


def _habits(drill: Drill, spot: Spot) -> set[Hashable]:
    return drill.habits(spot.moment.position, spot.answer) if spot.answer else set()


def _candidates(round_: Round, want: Want, chance: Iterator[int]) -> Iterator[Spot]:
    rules, steps = round_.game.rules, round_.drill.levels[round_.level - 1].steps
    while True:
        deal = next(chance) % _DEALS + 1
        # From a random step on, or else an easy want would always be met by the earliest.
        first = steps[next(chance) % (len(steps) // 2)]
        moments = islice(play(rules, numbered_deal(deal)), first, steps.stop + 1)
        for moment, following in pairwise(moments):
            if want(moment.position, rules.matches(moment.position)):
                yield Spot(deal, moment, following)
