"""A browser's own record, by its own calendar."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, takewhile

from simulation.playing.rounds import PUZZLES
from simulation.rules import Outcome
from webapp.rounds.days import round_number_of
from webapp.store.rounds import RoundSoFar
from webapp.tables.stored import Resumable

_SCORES_SHOWN = 5


@dataclass(frozen=True)
class Record:
    today: date
    rounds: list[RoundSoFar]  #: the latest first
    not_lost: list[Resumable]

    @property
    def todays_round(self) -> int:
        return round_number_of(self.today)

    @property
    def recent(self) -> list[RoundSoFar]:
        return [one for one in self.rounds if one.answered == PUZZLES][:_SCORES_SHOWN]

    @property
    def half_done(self) -> RoundSoFar | None:
        return next((one for one in self.rounds[:1] if one.answered < PUZZLES), None)

    def level_for(self, slug: str) -> int:
        return next((one.key.level for one in self.rounds if one.key.game == slug), 1)

    @property
    def _days_done(self) -> set[int]:
        """Those whose round was begun on the day, and finished at any time."""
        return {
            one.day for one in self.rounds if one.answered == PUZZLES and one.key.number == one.day
        }

    @property
    def is_today_done(self) -> bool:
        return any(
            one.key.number == self.todays_round for one in self.rounds if one.answered == PUZZLES
        )

    @property
    def days_in_a_row(self) -> int:
        """Today does not break the run until it is over."""
        done = self._days_done
        days = (round_number_of(self.today - timedelta(back)) for back in count(1))
        return (self.todays_round in done) + len(list(takewhile(done.__contains__, days)))

    @property
    def games_won(self) -> int:
        return sum(_is_won(game) for game in self.not_lost)


def _is_won(game: Resumable) -> bool:
    if game.row.won is not None:
        return bool(game.row.won)
    ending = game.deal.timeline[game.row.step].ending
    return ending is not None and ending.outcome is Outcome.WIN
