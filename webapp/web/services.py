"""What a running app offers to every activity alike."""

from flask import current_app

from simulation import limits
from webapp.store.classes import ClassStore
from webapp.store.database import Database
from webapp.store.games import GameStore
from webapp.store.rounds import RoundStore
from webapp.web.rates import RateLimit
from webapp.web.settings import Settings
from webapp.web.workers import Worker


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.games = GameStore(self.database)
        self.classes = ClassStore(self.database)
        self.rounds = RoundStore(self.database)
        self.new_games = RateLimit(limits.NEW_GAMES_PER_MINUTE)
        self.quick_worker = Worker()


def services() -> Services:
    found: Services = current_app.extensions["site"]
    return found
