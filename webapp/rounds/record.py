"""A browser's own record, by its own calendar."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import count, takewhile

from simulation.playing.rounds import PUZZLES
from webapp.rounds.days import round_number_of
from webapp.store import games
from webapp.store import rounds as stored_rounds
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.store.rounds import RoundSoFar
from webapp.tables.deal import Deal
from webapp.tables.links import presenters_served
from webapp.tables.scores import Score
from webapp.tables.stored import Resumable, resumable
from webapp.web.workers import letting_others_in

_SCORES_SHOWN = 5


@dataclass(frozen=True)
class Record:
    today: date
    rounds: list[RoundSoFar]  #: the latest first
    won: list[Resumable]
    days_games: Sequence[StoredGame] = ()

    @property
    def todays_round(self) -> int:
        return round_number_of(self.today)

    @property
    def is_empty(self) -> bool:
        return not (self.rounds or self.won or self.days_games)

    @property
    def recent(self) -> list[RoundSoFar]:
        return [one for one in self.rounds if one.answered == PUZZLES][:_SCORES_SHOWN]

    @property
    def unfinished(self) -> list[RoundSoFar]:
        return [one for one in self.rounds if one.answered < PUZZLES][:_SCORES_SHOWN]

    def level_for(self, slug: str) -> int:
        return next((one.key.level for one in self.rounds if one.key.game == slug), 1)

    @property
    def _days_done(self) -> set[int]:
        """The days whose round or game was begun no later than that day, and has been finished."""
        rounds = ((one.key.number, one.day) for one in self.rounds if one.answered == PUZZLES)
        played = ((game.day, game.began_on) for game in self.days_games if game.has_ended)
        return {day for day, began_on in (*rounds, *played) if 0 < began_on <= day}

    def days_game(self, slug: str, day: date) -> str:
        """Say how a day's game stands: "won", "lost", "begun", or nothing."""
        number, start = round_number_of(day), f"/{slug}/"
        hers = [one for one in self.days_games if one.day == number and one.deal.startswith(start)]
        if any(game.best for game in hers):
            return "won"
        return "lost" if any(game.has_ended for game in hers) else "begun" * bool(hers)

    @property
    def days_in_a_row(self) -> int:
        """Today does not break the run until it is over."""
        done = self._days_done
        days = (round_number_of(self.today - timedelta(back)) for back in count(1))
        return (self.todays_round in done) + len(list(takewhile(done.__contains__, days)))

    @cached_property
    def games_won(self) -> int:
        return len({(deal.slug, deal.source) for deal, _score in self._wins})

    @cached_property
    def _wins(self) -> list[tuple[Deal, Score]]:
        return [(deal, Score(*row.best)) for deal, row in letting_others_in(self.won) if row.best]

    def fewest_over_par(self, slug: str) -> int | None:
        wins = ((deal.par, score) for deal, score in self._wins if deal.slug == slug)
        return min((score.cards - par for par, score in wins if par), default=None)

    def fastest(self, slug: str) -> Score | None:
        timed = (score for deal, score in self._wins if deal.slug == slug and score.seconds)
        return min(timed, key=lambda score: score.seconds, default=None)


def visitors_record(owner: str, today: date) -> Record:
    served = presenters_served()
    with suppress(StoreError):
        rounds = [one for one in stored_rounds.begun(owner) if one.key.game in served]
        won = resumable(games.won(owner))
        return Record(today, rounds, won, games.of_the_days(owner))
    return Record(today, [], [])
