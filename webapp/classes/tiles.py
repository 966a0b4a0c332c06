"""The teacher's screen while her class plays. It is on the projector, so it has no names."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from simulation.rules import Outcome
from webapp.games.presenter import Presenter
from webapp.races.standings import Standing, standing_of
from webapp.store import games, seats
from webapp.store.classes import StoredClass
from webapp.store.races import StoredRace
from webapp.tables.links import presenter_named
from webapp.web.rendering import Screen
from webapp.web.workers import letting_others_in

#: A student who has done nothing for this long is shown as stuck.
STUCK_SECONDS = 45
_STANDINGS_AT_ONCE = 40


class Tile(NamedTuple):
    label: int
    standing: Standing | None  #: None until he has begun
    is_stuck: bool = False


@dataclass(frozen=True)
class Tiles(Screen):
    template = "classes/tiles.html"
    row: StoredClass
    race: StoredRace
    presenter: Presenter
    tiles: list[Tile]
    outcomes: list[bool]  #: whether each finished game was won

    @classmethod
    def of(cls, row: StoredClass, race: StoredRace) -> "Tiles":
        # Time that has passed in a pause does not count, and a pause touches the class.
        now, tiles = time.time(), []
        played, listed = games.of_race(race.id), set(seats.keys(row.code))
        for student, label in letting_others_in(seats.labels(row.code).items(), _STANDINGS_AT_ONCE):
            if student in played:
                game, moved_at = played[student]
                is_idle = now - max(moved_at, row.touched) > STUCK_SECONDS and not race.is_paused
                standing = standing_of(game)
                tiles.append(Tile(label, standing, is_idle and not (standing and standing.outcome)))
            elif student in listed:
                tiles.append(Tile(label, None))
        ended = [one.standing.outcome for one in tiles if one.standing and one.standing.outcome]
        won = sorted((outcome is Outcome.WIN for outcome in ended), reverse=True)
        return cls(row, race, presenter_named(race.game), tiles, won)
