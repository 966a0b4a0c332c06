"""What a running app offers to every activity alike."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import wraps
from typing import Any, TypeVar, cast

import gevent
from flask import current_app

from simulation import limits
from webapp.store.database import Database
from webapp.store.files import flush_log
from webapp.web.load import Load
from webapp.web.rates import RateLimit
from webapp.web.settings import Settings
from webapp.web.side_door import SideDoor
from webapp.web.workers import Worker, WorkerProcess

T = TypeVar("T")


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.new_games = RateLimit(limits.NEW_GAMES_PER_MINUTE)
        self.load = Load()
        #: Set by the server, which can move to another host address as it runs.
        self.listen_on: Callable[[str], None] | None = None
        self.side_door = SideDoor()
        self.was_opened_by_button = False
        #: Set by the server, to what the system allows.
        self.most_connections = sys.maxsize
        #: Each is told when the button lets other devices in, or shuts them out.
        self.network_watchers: list[Callable[[], object]] = []
        #: Run several times a second. Activities add to these, and to the next three.
        self.ticks: list[Callable[[], object]] = [
            self.flush,
            self.let_idle_workers_go,
            self.load.look,
        ]
        #: Run every few minutes.
        self.clean_ups: list[Callable[[], object]] = [
            self.new_games.counts.expire,
            self.database.delete_old_copies,
        ]
        #: Given by /healthz.
        self.figures: dict[str, Callable[[], object]] = {}
        self.closing = ExitStack()
        self.closing.callback(self.database.close)
        self.quick_process = self.closing.enter_context(closing(WorkerProcess()))
        self.slow_process = self.closing.enter_context(closing(WorkerProcess()))
        self.kept: dict[object, Any] = {}

    @property
    def most_followers(self) -> int:
        """Streams get half of the connections at most, so that other requests still get in."""
        return min(limits.FOLLOWERS, self.most_connections // 2)

    def let_idle_workers_go(self) -> None:
        self.quick_process.close_if_idle()
        self.slow_process.close_if_idle()

    def flush(self) -> None:
        """Get the latest writes onto the disk, in a thread, so that no request waits for that."""
        database = self.database
        if database.is_unflushed:
            database.is_unflushed = False
            gevent.get_hub().threadpool.apply(flush_log, (database.path,))
        if database.log_has_secrets:
            database.empty_log()

    def close(self) -> None:
        self.closing.close()


def site() -> Site:
    return cast(Site, current_app.extensions["site"])


def per_app(make: Callable[[], T]) -> Callable[[], T]:
    """Keep what a function makes, such as a cache or a worker, for as long as the app runs."""

    @wraps(make)
    def kept() -> T:
        if make not in site().kept:
            site().kept[make] = make()
        return cast(T, site().kept[make])

    return kept


def own_worker(is_quick: bool = False) -> Callable[[], Worker]:
    """Declare a queue for one kind of job. Quick kinds share one process, and the rest another."""
    return per_app(lambda: Worker(site().quick_process if is_quick else site().slow_process))
