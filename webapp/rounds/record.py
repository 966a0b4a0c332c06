"""A browser's own record, by its own calendar."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import count, takewhile

from simulation.playing.rounds import PUZZLES
from webapp.games.presenter import Presenter
from webapp.rounds.days import date_of, round_number_of
from webapp.store import games
from webapp.store import rounds as stored_rounds
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.store.rounds import RoundSoFar
from webapp.tables.deal import Deal
from webapp.tables.links import presenters_served
from webapp.tables.scores import Score, measure, medal, medal_names
from webapp.tables.stored import Resumable, resumable
from webapp.web.language import _
from webapp.web.workers import letting_others_in

_SCORES_SHOWN, _GRADED_AT_ONCE = 5, 40
_OVER_PAR = (0, 6, 15)


@dataclass(frozen=True)
class Record:
    today: date
    rounds: list[RoundSoFar]  #: the latest first
    ended: list[Resumable]
    days_games: Sequence[StoredGame] = ()

    @property
    def todays_round(self) -> int:
        return round_number_of(self.today)

    @property
    def is_empty(self) -> bool:
        return not (self.rounds or self.ended or self.days_games)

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

    @property
    def longest_run(self) -> int:
        days = sorted(day.toordinal() for day in map(date_of, self._days_done) if day)
        runs = Counter(day - at for at, day in enumerate(days))
        return max(runs.values(), default=0)

    @cached_property
    def _best_of_each_deal(self) -> list[tuple[Deal, Score | None]]:
        """Each deal counts once, by her best win of it."""
        found: dict[object, tuple[Deal, Score | None]] = {}
        for deal, row in letting_others_in(self.ended):
            score, (_deal, best) = row.best and Score(*row.best), found.get(row.deal, (deal, None))
            if not best or (score and measure(score, deal) < measure(best, deal)):
                found[row.deal] = deal, score or None
        return list(found.values())

    @property
    def games_played(self) -> int:
        return len(self._best_of_each_deal)

    @property
    def games_won(self) -> int:
        return sum(bool(score) for _deal, score in self._best_of_each_deal)

    def spread(self, presenter: Presenter) -> dict[str, int]:
        """Count a game's results of each kind, the best kind first."""
        hers = (one for one in self._best_of_each_deal if one[0].presenter is presenter)
        counts = Counter(_grade(*one) for one in letting_others_in(hers, _GRADED_AT_ONCE))
        top = medal_names() if presenter.is_a_race else _against_par()
        names = [*top, _("Other wins"), _("Not won")]
        return {name: counts[at] for at, name in enumerate(names)} if counts else {}


def _against_par() -> list[str]:
    return [_("Par"), *(_("Up to par + %(cards)d", cards=cards) for cards in _OVER_PAR[1:])]


def _grade(deal: Deal, score: Score | None) -> int:
    """Give 0, 1 or 2 for the three best kinds of win, 3 for another, and 4 for none."""
    if not score:
        return 4
    if deal.par:
        return bisect_left(_OVER_PAR, score.cards - deal.par)
    return 3 if (won := medal(score, deal)) is None else won


def visitors_record(owner: str, today: date) -> Record:
    served = presenters_served()
    with suppress(StoreError):
        rounds = [one for one in stored_rounds.begun(owner) if one.key.game in served]
        return Record(today, rounds, resumable(games.ended(owner)), games.of_the_days(owner))
    return Record(today, [], [])
