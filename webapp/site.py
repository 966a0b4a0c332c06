"""Everything that one running app holds, for its views to hand to the models."""

from collections.abc import Iterable
from functools import partial

from flask import current_app

from simulation.odds.survey import tally_of, verdicts_on
from webapp.classes.codes import Doorkeeper
from webapp.classes.rooms import Rooms
from webapp.classes.screens import Screens
from webapp.desk.kept_results import paste_cache
from webapp.games.presenter import Presenter
from webapp.odds.growing_surveys import GrowingSurveys
from webapp.pictures.gallery import Gallery
from webapp.playing.searches import Searches
from webapp.store.class_rounds import ClassRoundStore
from webapp.store.drafts import DraftStore
from webapp.tables.deal import LONG_GAMES
from webapp.tables.examples import Examples
from webapp.watching.steps import Steps
from webapp.web.services import Services
from webapp.web.settings import Settings
from webapp.web.workers import Worker


class Site(Services):
    def __init__(self, settings: Settings, presenters: Iterable[Presenter]) -> None:
        super().__init__(settings)
        self.presenters = {presenter.game.slug: presenter for presenter in presenters}
        self.class_rounds = ClassRoundStore(self.database)
        self.drafts = DraftStore(self.database)
        self.screens = Screens(self.classes, self.class_rounds, self.presenters)
        self.rooms = Rooms()
        self.doorkeeper = Doorkeeper()
        self.gallery = Gallery()
        self.steps = Steps()
        self.pastes = paste_cache()
        self.long_games = LONG_GAMES
        # Workers of their own, so that a player's hint never waits behind any other work.
        self.desk_worker = Worker()
        self.survey_worker = Worker()
        self._easy_worker, self._hard_worker = Worker(), Worker()
        self.hint_searches = Searches(self.quick_worker, self._hard_worker)
        self.searches = Searches(self._easy_worker, self._hard_worker)
        self.examples = Examples(partial(self.survey_worker.run, crowd=True))
        self.surveys = GrowingSurveys(self.survey_worker, tally_of)
        self.solver_surveys = GrowingSurveys(self.survey_worker, verdicts_on)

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
        self.rounds.delete_idle()
        self.drafts.delete_idle()

    def close(self) -> None:
        self.examples.close()
        for worker in (
            self.quick_worker,
            self.desk_worker,
            self.survey_worker,
            self._easy_worker,
            self._hard_worker,
            self.gallery.worker,
        ):
            worker.stop()
        self.database.close()


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found
