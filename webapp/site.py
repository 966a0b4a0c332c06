"""Everything that one running app holds, reachable from any request."""

from collections.abc import Iterable

from flask import current_app

from simulation import limits
from simulation.survey import tally_of, verdicts_on
from webapp.classes.codes import Doorkeeper
from webapp.classes.rooms import Rooms
from webapp.games.presenter import Presenter
from webapp.pastes import paste_cache
from webapp.rates import RateLimit
from webapp.runs import Runs
from webapp.settings import Settings
from webapp.store.classes import ClassStore
from webapp.store.database import Database
from webapp.store.games import GameStore
from webapp.workers import ShortQueue, Worker


class Site:
    def __init__(self, settings: Settings, presenters: Iterable[Presenter]) -> None:
        self.settings = settings
        self.presenters = {presenter.game.slug: presenter for presenter in presenters}
        self.database = Database(settings.database)
        self.games = GameStore(self.database)
        self.classes = ClassStore(self.database)
        self.rooms = Rooms()
        self.doorkeeper = Doorkeeper()
        self.new_games = RateLimit(limits.NEW_GAMES_PER_MINUTE)
        self.pastes = paste_cache()
        self.long_games = ShortQueue()
        # Three workers, so that a player's hint never waits behind a survey or a long paste.
        self.quick_worker = Worker()
        self.desk_worker = Worker()
        self.survey_worker = Worker()
        self.surveys = Runs(self.survey_worker, tally_of)
        self.solver_surveys = Runs(self.survey_worker, verdicts_on)

    def delete_idle(self) -> None:
        # These would otherwise hold addresses and pasted text until next used.
        doorkeeper = self.doorkeeper
        for cache in (
            self.pastes,
            self.new_games.counts,
            doorkeeper.known,
            doorkeeper.misses.counts,
        ):
            cache.expire()
        self.games.delete_idle()
        self.classes.delete_idle()

    def close(self) -> None:
        for worker in (self.quick_worker, self.desk_worker, self.survey_worker):
            worker.stop()
        self.database.close()


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found
