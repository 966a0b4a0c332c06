"""Making a group, joining it, racing in it, and leaving it."""

import secrets
import time

from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from markupsafe import Markup
from werkzeug import Response as Redirect

from simulation.deals import random_deal_number
from simulation.messages import InputError
from simulation.playing.short_wins import is_won
from webapp.games.presenter import Presenter
from webapp.groups.access import (
    ID_LENGTH,
    KEY_LENGTH,
    as_host,
    as_member,
    checked_name,
    invited_by,
    member_of,
)
from webapp.groups.board import Board, announce, drawn, frame_of, room_of
from webapp.races.entering import go_to_game
from webapp.races.following import following
from webapp.rounds.days import date_of, visitors_date
from webapp.rounds.links import play_link
from webapp.store import games, groups, races
from webapp.store.games import StoredGame
from webapp.store.groups import StoredGroup
from webapp.store.races import StoredRace
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.web import language
from webapp.web.errors import refusal
from webapp.web.params import whole_number, with_query
from webapp.web.rendering import wants_fragment
from webapp.web.rooms import (
    ENDED,
    Frame,
    check_for_room,
    ended_stream,
    listener_name,
    once,
    rooms,
    stream,
)
from webapp.web.sharing import shared
from webapp.web.visitors import count_new_game, digest, new_token, renew_cookie, ticket, visitor

blueprint = Blueprint("groups", __name__)

_COUNTDOWN_SECONDS, _DEALS_TRIED = 5, 20
_WHICH_GAME = ("race", "game", "day")


def _to_page(group: StoredGroup) -> Redirect:
    return redirect(url_for("groups.show", code=group.code), 303)


@blueprint.post("/group")
def make() -> Redirect:
    # A double click sends the same ticket twice.
    host, code = visitor(), digest("group", ticket())
    group = StoredGroup(code[:ID_LENGTH], code[ID_LENGTH:][:KEY_LENGTH], host)
    count_new_game()
    groups.add(group)
    return _to_page(groups.get(group.id) or group)


@blueprint.get("/group/<code>")
def show(code: str) -> str | Redirect:
    if wants_fragment():
        return drawn(Board(as_member(code)[0].id, visitors_date()))
    if not (found := member_of(code)):
        invited_by(code)
        return render_template("groups/join.html", ticket=new_token())
    group, member = found
    if code != group.code:
        return _to_page(group)
    renew_cookie()
    board = Board(group.id, visitors_date())
    return render_template(
        "groups/page.html",
        group=group,
        member=member,
        board=board,
        drawn=Markup(drawn(board)),
        link=shared(request.path),
        ticket=new_token(),
    )


@blueprint.post("/group/<code>")
def join(code: str) -> Response | Redirect:
    group, owner, typed = invited_by(code), visitor(), request.form.get("name", "")
    if owner not in {one.owner for one in groups.members(group.id)}:
        try:
            name = checked_name(typed, group)
        except InputError as error:
            status, words = refusal(error)
            page = render_template("groups/join.html", ticket=new_token(), typed=typed, error=words)
            return make_response(page, status)
        count_new_game()
        groups.join(group.id, owner, name)
        announce(group.id)
    return _to_page(group)


@blueprint.post("/group/<code>/race")
def race(code: str) -> Response:
    """Start the race that comes `after` one. Of several who press at once, the first starts it."""
    group, member = as_member(code)
    latest = races.latest_of_group(group.id)
    if not latest or latest.id == request.values.get("after"):
        presenter, starts = (
            presenter_named(request.values["game"]),
            time.time() + _COUNTDOWN_SECONDS,
        )
        link = play_link(_deal_to_race(presenter))
        races.add(
            latest := StoredRace(new_token(), None, group.id, presenter.game.slug, link, starts)
        )
        groups.keep_alive(group.id)
        announce(group.id)
    return go_to_game(latest, member.owner, member.owner)


def _deal_to_race(presenter: Presenter) -> Deal:
    game = presenter.game
    if game.offered():
        return Deal(presenter, secrets.choice(game.offered()), game.usual_rules)
    numbers = [random_deal_number() for _try in range(_DEALS_TRIED)]
    winnable = (number for number in numbers if is_won(game.rules, number))
    return Deal(presenter, next(winnable, numbers[0]), game.usual_rules)


@blueprint.get("/group/<code>/watch/<tag>")
def watch(code: str, tag: str) -> str | Redirect:
    """Show a friend's game of the latest race or of a `day`, to one who has finished her own."""
    group, member = as_member(code)
    board = Board(
        group.id, date_of(whole_number(request.args.get("day", "")) or 0) or visitors_date()
    )
    friend = next((one for one in board.members.values() if one.tag == tag), None) or abort(404)
    played = _games_asked_for(board)
    hers, his = played.get(member.owner), played.get(friend.owner) or abort(404)
    if not (hers and hers.has_ended):
        return redirect(url_for("groups.show", code=group.code, too_soon=1))
    link = with_query(request.path, **{name: request.args.get(name, "") for name in _WHICH_GAME})
    if his.finished and not (wants_fragment() or "step" in request.args):
        return redirect(f"{link}&step=0&autoplay=1")
    screen = following(his, link, friend.name, url_for("groups.show", code=group.code))
    return screen.html() if wants_fragment() else screen.within("groups/watch.html", group=group)


def _games_asked_for(board: Board) -> dict[str, StoredGame]:
    if "race" not in request.args:
        return board.games_of(presenter_named(request.args["game"]), board.today)
    return {player: game for player, (game, _at) in games.of_race(request.args["race"]).items()}


@blueprint.get("/group/<code>/members")
def members(code: str) -> str:
    group, member = as_member(code)
    everyone = groups.members(group.id)
    return render_template("groups/members.html", group=group, member=member, members=everyone)


@blueprint.route("/group/<code>/remove/<tag>", methods=["GET", "POST"])
def remove(code: str, tag: str) -> str | Redirect:
    """Leave, or as the host remove someone. GET asks first."""
    group, member = as_member(code)
    other = next((one for one in groups.members(group.id) if one.tag == tag), None)
    if not other:
        return _to_page(group)
    if other != member:
        as_host(code)
    if request.method != "POST":
        return render_template(
            "groups/remove.html", group=group, other=other, is_own=other == member
        )
    groups.remove(group, other.owner)
    rooms().cut(room_of(group.id))
    announce(group.id)
    return redirect(url_for("home.home"), 303) if other == member else _to_page(group)


@blueprint.route("/group/<code>/link", methods=["GET", "POST"])
def replace_link(code: str) -> str | Redirect:
    group = as_host(code)
    if request.method != "POST":
        return render_template("groups/replace.html", group=group)
    groups.replace_key(group, key := new_token()[:KEY_LENGTH])
    return _to_page(group._replace(key=key))


@blueprint.route("/group/<code>/end", methods=["GET", "POST"])
def delete(code: str) -> str | Redirect:
    group = as_host(code)
    if request.method != "POST":
        return render_template("groups/delete.html", group=group)
    groups.delete(group.id)
    rooms().publish(room_of(group.id), lambda _language: ENDED)
    return redirect(url_for("home.home"), 303)


def _frame(group: StoredGroup) -> Frame:
    spoken = language.current.get()
    return rooms().frame(room_of(group.id), spoken) or frame_of(group.id, spoken)


@blueprint.get("/group/<code>/events")
def events(code: str) -> Response:
    if not (found := member_of(code)):
        return ended_stream()
    check_for_room()
    return stream(room_of(found[0].id), listener_name(), _frame(found[0]))


@blueprint.get("/group/<code>/now")
def now(code: str) -> Response:
    if not (found := member_of(code)):
        return once(ENDED)
    return once(rooms().ask(room_of(found[0].id), listener_name(), _frame(found[0])))
