"""The one way in which every screen of a class hears of a change. See static/web/listen.js."""

from flask import Response, request

from webapp.classes.access import blueprint, is_hers, look_up, tidied_code
from webapp.classes.screens import frame_of
from webapp.store import classes
from webapp.store.classes import StoredClass
from webapp.web import language
from webapp.web.rooms import (
    ENDED,
    Frame,
    check_for_room,
    ended_stream,
    listener_name,
    once,
    rooms,
    stream,
    teachers_frame,
    teachers_room,
)
from webapp.web.visitors import new_token


def _frame(row: StoredClass) -> Frame:
    spoken = language.current.get()
    return rooms().frame(row.code, spoken) or frame_of(row, spoken)


@blueprint.get("/join/<code>/events")
def events(code: str) -> Response:
    if not (row := look_up(code)):
        return ended_stream()
    check_for_room()
    return stream(row.code, listener_name(), _frame(row))


@blueprint.get("/join/<code>/now")
def now(code: str) -> Response:
    if not (row := look_up(code)):
        return once(ENDED)
    if not rooms().has(row.code, listener := listener_name()):
        check_for_room()
    return once(rooms().ask(row.code, listener, _frame(row)))


def _is_hers(code: str) -> bool:
    row = classes.get(code)
    return bool(row and is_hers(row))


@blueprint.get("/class/<code>/events")
def teachers_events(code: str) -> Response:
    if not _is_hers(code):
        return ended_stream()
    return stream(teachers_room(code), listener_name(), teachers_frame(new_token()))


@blueprint.get("/class/<code>/now")
def teachers_now(code: str) -> Response:
    if not _is_hers(code):
        return once(ENDED)
    return once(rooms().ask(teachers_room(code), listener_name(), teachers_frame(new_token())))


@blueprint.after_request
def tell_teacher(response: Response) -> Response:
    """Have her tabs look again after any change. A step alone is no news to Results."""
    code = (request.view_args or {}).get("code")
    if code and request.method == "POST":
        is_a_step = request.endpoint == "classes.move" and "sure" not in request.values
        rooms().tell_teacher(tidied_code(code), is_news=not is_a_step)
    return response
