"""Telling whoever shows a game that it has moved. That is done a few times a second at most."""

from collections.abc import Callable

from webapp.store.races import StoredRace
from webapp.web.site import per_app

#: It is given the races that have moved, and the browsers whose daily games have.
Watcher = Callable[[set[StoredRace], set[str]], None]


class Moves:
    def __init__(self) -> None:
        self.watchers: list[Watcher] = []
        self.races: set[StoredRace] = set()
        self.daily_players: set[str] = set()

    def pass_on(self) -> None:
        news, self.races, self.daily_players = (self.races, self.daily_players), set(), set()
        for watcher in self.watchers if any(news) else ():
            watcher(*news)


moves = per_app(Moves)


def on_moves(watcher: Watcher) -> None:
    moves().watchers.append(watcher)
