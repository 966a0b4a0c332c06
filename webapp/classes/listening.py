"""The one way in which every screen of a class hears of a change. See static/classes/listen.js."""

from flask import Response, abort, request

from simulation.messages import thousands
from webapp.classes.access import blueprint, look_up, tidied_code
from webapp.classes.rooms import ENDED, Frame, rooms, stream, teachers_frame, teachers_room
from webapp.classes.screens import frame_of
from webapp.store import classes
from webapp.store.classes import StoredClass
from webapp.web import language
from webapp.web.language import _
from webapp.web.site import site
from webapp.web.visitors import digest, known_visitor, new_token, own_cookie


def check_for_room() -> None:
    if rooms().followers >= site().most_followers:
        limit = thousands(site().most_followers)
        abort(429, _("This server has %(limit)s followers, which is its limit.", limit=limit))


def _listener() -> str:
    """Say who is listening. With no cookie, a page goes by a random name of its own."""
    return digest(own_cookie() or request.args.get("page") or new_token())


def _frame(row: StoredClass) -> Frame:
    spoken = language.current.get()
    return rooms().frame(row.code, spoken) or frame_of(row, spoken)


def _once(frame: Frame) -> Response:
    """Give the latest event to a page whose stream is held up on the way, unless it has it."""
    if frame.stamp and frame.stamp == request.args.get("stamp"):
        return Response(status=204)
    return Response(frame.json, mimetype="application/json")


def _ended() -> Response:
    return Response(ENDED.plain, mimetype="text/event-stream")


@blueprint.get("/join/<code>/events")
def events(code: str) -> Response:
    if not (row := look_up(code)):
        return _ended()
    check_for_room()
    return stream(row.code, _listener(), _frame(row))


@blueprint.get("/join/<code>/now")
def now(code: str) -> Response:
    if not (row := look_up(code)):
        return _once(ENDED)
    if not rooms().has(row.code, listener := _listener()):
        check_for_room()
    return _once(rooms().ask(row.code, listener, _frame(row)))


def _is_hers(code: str) -> bool:
    row = classes.get(code)
    return bool(row and row.teacher == known_visitor())


@blueprint.get("/class/<code>/events")
def teachers_events(code: str) -> Response:
    if not _is_hers(code):
        return _ended()
    return stream(teachers_room(code), _listener(), teachers_frame(new_token()))


@blueprint.get("/class/<code>/now")
def teachers_now(code: str) -> Response:
    if not _is_hers(code):
        return _once(ENDED)
    return _once(rooms().ask(teachers_room(code), _listener(), teachers_frame(new_token())))


@blueprint.after_request
def tell_teacher(response: Response) -> Response:
    """Have her tabs look again after any change. A step alone is no news to Results."""
    code = (request.view_args or {}).get("code")
    if code and request.method == "POST":
        is_a_step = request.endpoint == "classes.move" and "sure" not in request.values
        rooms().tell_teacher(tidied_code(code), is_news=not is_a_step)
    return response
