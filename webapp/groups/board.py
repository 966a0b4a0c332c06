"""What every member of a group sees: the latest race, today's games and the last seven days."""

import time
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, partial

from cachetools import LRUCache
from flask import render_template

from webapp.games.presenter import Presenter
from webapp.races.standings import Placed, in_order
from webapp.rounds.days import round_number_of
from webapp.store import games, groups, races
from webapp.store.games import StoredGame
from webapp.store.groups import Member
from webapp.store.races import StoredRace
from webapp.web import language
from webapp.web.rendering import release
from webapp.web.rooms import Frame, rooms
from webapp.web.site import per_app
from webapp.web.visitors import new_token
from webapp.web.workers import letting_others_in

_DAYS_SHOWN, _BOARDS_KEPT, _STANDINGS_AT_ONCE = 7, 50, 20
_SECONDS_TO_JOIN = 5


@dataclass(frozen=True)
class Board:
    group_id: str
    today: date

    @cached_property
    def members(self) -> dict[str, Member]:
        return {one.owner: one for one in groups.members(self.group_id)}

    @cached_property
    def races(self) -> dict[StoredRace, list[Placed]]:
        """The latest, and the one before, which some may still be playing after a rematch."""
        return {
            race: in_order((player, game) for player, (game, _at) in games.of_race(race.id).items())
            for race in races.last_of_group(self.group_id, 2)
        }

    @property
    def race(self) -> StoredRace | None:
        return next(iter(self.races), None)

    @property
    def earlier_days(self) -> list[date]:
        return [self.today - timedelta(back) for back in range(1, _DAYS_SHOWN + 1)]

    @cached_property
    def days_played(self) -> list[date]:
        numbers = {game.day for game in self._daily}
        return [day for day in self.earlier_days if round_number_of(day) in numbers]

    def games_of(self, presenter: Presenter, day: date) -> dict[str, StoredGame]:
        """Give each member's first result of a day's game, or else the game that he is playing."""
        number, start = round_number_of(day), f"/{presenter.game.slug}/"
        found: dict[str, StoredGame] = {}
        for game in self._daily:
            is_settled = game.owner in found and found[game.owner].has_ended
            if game.day == number and game.deal.startswith(start) and not is_settled:
                found[game.owner] = game
        return found

    def results(self, presenter: Presenter, day: date) -> dict[str, Placed]:
        played = letting_others_in(self.games_of(presenter, day).items(), _STANDINGS_AT_ONCE)
        return {one.player: one for one in in_order(played)}

    @cached_property
    def _daily(self) -> list[StoredGame]:
        days = map(round_number_of, (self.earlier_days[-1], self.today))
        return games.of_group(self.group_id, *days)


def room_of(group_id: str) -> str:
    return f"group {group_id}"


def frame_of(group_id: str, spoken: language.Language) -> Frame:
    board = Board(group_id, date.today())
    with language.speaking(spoken):
        tiles = {
            one.id: render_template("groups/racers.html", board=board, race=one)
            for one in board.races
        }
    race = board.race
    # A page that has been asleep is not taken to a race that began long ago.
    is_starting = bool(race and time.time() < race.starts + _SECONDS_TO_JOIN)
    fields = {"race": race and race.id, "is_starting": is_starting, "tiles": tiles}
    return Frame(stamp=new_token(), version=release(), **fields)


def announce(group_id: str) -> None:
    _versions()[group_id] = new_token()
    rooms().publish(room_of(group_id), partial(frame_of, group_id))


def tell_groups(moved: set[StoredRace], daily_players: set[str]) -> None:
    of_players = (group.id for owner in daily_players for group in groups.joined_by(owner))
    for group_id in {*of_players, *(race.group_id for race in moved if race.group_id)}:
        groups.keep_alive(group_id)
        announce(group_id)


def drawn(board: Board) -> str:
    """Everyone looks again after each change, so a board is drawn once for them all."""
    key = board, _versions().setdefault(board.group_id, new_token()), language.current.get()
    if (html := _drawings().get(key)) is None:
        html = _drawings()[key] = render_template("groups/board.html", board=board)
    return html


_versions = per_app(lambda: LRUCache[str, str](_BOARDS_KEPT))
_drawings = per_app(lambda: LRUCache[object, str](_BOARDS_KEPT))
