"""The games that a class has played, for Results and the downloads."""

from typing import NamedTuple

from webapp.games.presenter import Presenter
from webapp.races.standings import Standing, standing_of
from webapp.store import games, races
from webapp.store.games import StoredGame
from webapp.tables.links import presenters_served
from webapp.web.language import _
from webapp.web.workers import letting_others_in


class GamesPlayed(NamedTuple):
    """One time that everyone played."""

    name: str
    started: float
    presenter: Presenter
    games: dict[str, StoredGame]  #: by student

    def standing(self, student: str) -> Standing | None:
        return standing_of(self.games[student]) if student in self.games else None


def games_played(code: str) -> list[GamesPlayed]:
    """List those in which anybody took part, the earliest first."""
    found: list[GamesPlayed] = []
    for race in letting_others_in(races.of_class(code), 1):
        played = {student: game for student, (game, _at) in games.of_race(race.id).items()}
        if played and (presenter := presenters_served().get(race.game)):
            name = _("Game %(number)d", number=len(found) + 1)
            found.append(GamesPlayed(name, race.starts, presenter, played))
    return found
