"""What a running app offers to every activity alike, and how an activity keeps its own state."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self, cast

from flask import Flask, current_app

from simulation import limits
from webapp.store.class_rounds import ClassRoundStore
from webapp.store.classes import ClassStore
from webapp.store.database import Database
from webapp.store.drafts import DraftStore
from webapp.store.games import GameStore
from webapp.store.rounds import RoundStore
from webapp.store.seats import SeatStore
from webapp.web.rates import RateLimit
from webapp.web.settings import Settings
from webapp.web.workers import Worker


class Site:
    def __init__(self, settings: Settings, presenters: Iterable[Any] = ()) -> None:
        self.settings = settings
        #: By slug. What a presenter can do is known further up, in `tables.links`.
        self.presenters = {presenter.game.slug: presenter for presenter in presenters}
        self.database = Database(settings.database)
        self.games = GameStore(self.database)
        self.classes = ClassStore(self.database)
        self.seats = SeatStore(self.database)
        self.class_rounds = ClassRoundStore(self.database)
        self.rounds = RoundStore(self.database)
        self.drafts = DraftStore(self.database)
        self.new_games = RateLimit(limits.NEW_GAMES_PER_MINUTE)
        #: Set by the server, which can move to another host address as it runs.
        self.listen_on: Callable[[str], None] | None = None
        self.extensions: list[Extension] = []

    def delete_idle(self) -> None:
        self.new_games.counts.expire()
        for extension in self.extensions:
            extension.delete_idle()
        for store in (self.games, self.classes, self.rounds, self.drafts):
            store.delete_idle()

    def close(self) -> None:
        for extension in self.extensions:
            extension.close()
        self.database.close()

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """A released `Site` held the activities' state too, such as `rooms`."""
            for extension in vars(self).get("extensions", ()):
                if name in vars(extension):
                    return vars(extension)[name]
            raise AttributeError(name)


class Extension:
    """The caches and workers of one activity, made once for each app."""

    def __init__(self, site: Site) -> None:
        pass

    @classmethod
    def init_app(cls, app: Flask) -> None:
        app.extensions[cls.__module__] = made = cls(app.extensions["site"])
        app.extensions["site"].extensions.append(made)

    @classmethod
    def current(cls) -> Self:
        return cast(Self, current_app.extensions[cls.__module__])

    def health(self) -> dict[str, object]:
        """What it adds to /healthz."""
        return {}

    def delete_idle(self) -> None:
        """Called every few minutes, since a cache would otherwise keep things until next used."""

    def close(self) -> None:
        for held in vars(self).values():
            if isinstance(held, Worker):
                held.stop()


def site() -> Site:
    return cast(Site, current_app.extensions["site"])
