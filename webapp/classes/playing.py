"""A whole class plays: each student's way to his game, and what the teacher can do meanwhile."""

from dataclasses import replace

from flask import Response, abort, request, url_for

from simulation import limits
from simulation.deals import LAST_DEAL
from simulation.game import Game
from simulation.playing.short_wins import is_won
from webapp.classes.access import (
    blueprint,
    class_joined,
    class_taught,
    known_student_at,
    start_afresh,
)
from webapp.classes.attempt import enrolled
from webapp.classes.moving import announce, show, warn_if_they_are_at_work
from webapp.classes.screens import teachers_screen
from webapp.races.entering import go_to_game
from webapp.races.following import following
from webapp.store import classes, races, seats
from webapp.store.classes import PLAYING, StoredClass
from webapp.store.races import StoredRace
from webapp.tables.links import presenter_named, table_at
from webapp.web.language import _
from webapp.web.params import whole_number
from webapp.web.rooms import rooms
from webapp.web.site import own_worker
from webapp.web.visitors import visitor

_worker = own_worker()


def race_under_way(row: StoredClass) -> StoredRace | None:
    return races.latest_of_class(row.code) if row.phase == PLAYING else None


def tell_teachers(moved: set[StoredRace], _daily_players: set[str]) -> None:
    for code in {race.class_code for race in moved if race.class_code}:
        rooms().tell_teacher(code, is_news=True)


@blueprint.post("/join/<code>/play")
def play(code: str) -> Response:
    """Lead a student to his game, unless the page that asks has that `game` already."""
    row, device = class_joined(code), visitor()
    race, student = race_under_way(row) or start_afresh(row), known_student_at(row, device)
    enrolled(row, student)
    his = races.game_of(race.id, student)
    if his and (his.id, his.owner) == (request.form.get("game"), device):
        return Response(status=204)
    return go_to_game(race, student, device)


@blueprint.post("/class/<code>/pause")
def pause(code: str) -> str:
    row = class_taught(code)
    if race := race_under_way(row):
        races.pause(race.id, request.args.get("on") == "1")
        classes.set_phase(code, PLAYING, row.round)
        row = announce(code)
    return teachers_screen(row).html()


@blueprint.post("/class/<code>/more")
def add_games(code: str) -> str:
    """Have the computer play more random deals. A press names how many there were `before` it."""
    row = class_taught(code)
    race, more = race_under_way(row), whole_number(request.args.get("games", "")) or abort(400)
    if race and str(race.added) == request.args.get("before"):
        if race.added + more > limits.COMPUTERS_GAMES:
            abort(
                409, _("The computer adds at most %(limit)d games.", limit=limits.COMPUTERS_GAMES)
            )
        first = int(race.id, 16) % (LAST_DEAL // 2) + 1 + race.added
        game = presenter_named(race.game).game
        races.add_games(race, more, _worker().run(_wins_among, game, range(first, first + more)))
    return teachers_screen(class_taught(code)).html()


def _wins_among(game: Game, deals: range) -> int:
    return sum(is_won(game.rules, number) for number in deals)


@blueprint.route("/class/<code>/board/<int(max=99999):label>", methods=["GET", "POST"])
def on_the_board(code: str, label: int) -> str:
    """Show one student's game on her screen. Nothing changes for the class."""
    row = class_taught(code)
    race, seat = race_under_way(row), seats.numbered(code, label)
    if not (race and seat and (game := races.game_of(race.id, seat))):
        return teachers_screen(row).html()
    whose, way_back = _("Number %(label)d", label=label), url_for("classes.tiles", code=code)
    return replace(following(game, request.path, whose, way_back), revision=row.revision).html()


@blueprint.post("/class/<code>/table")
def stop_playing(code: str) -> str:
    row = class_taught(code)
    if row.phase == PLAYING:
        warn_if_they_are_at_work(row)
        row = show(code, table_at(row.link))
    return teachers_screen(row).html()


@blueprint.post("/class/<code>/tiles")
def tiles(code: str) -> str:
    return teachers_screen(class_taught(code)).html()
