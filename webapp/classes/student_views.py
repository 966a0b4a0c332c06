"""Following a class, with no name and no account."""

from functools import partial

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
from werkzeug import Response as Redirect

from simulation import limits
from simulation.messages import InputError, thousands
from webapp.classes.class_table import StudentTable, frame_of, with_tally
from webapp.classes.codes import tidied
from webapp.classes.rooms import ENDED, encoded
from webapp.site import site
from webapp.store.classes import StoredClass
from webapp.tables.links import stage_at
from webapp.web import language
from webapp.web.language import _
from webapp.web.params import step_number, whole_number
from webapp.web.rendering import wants_fragment
from webapp.web.visitors import address, new_token, visitor

blueprint = Blueprint("follow", __name__)


def look_up(typed: str) -> StoredClass | None:
    code, doorkeeper = tidied(typed), site().doorkeeper
    if not doorkeeper.may_try(address(), code):
        abort(429, _("Too many wrong codes have come from this network. Try again in a minute."))
    row = site().classes.get(code)
    doorkeeper.tried(address(), code, exists=bool(row))
    return row


def joined(typed: str) -> StoredClass:
    return look_up(typed) or abort(404, no_such_class())


def no_such_class() -> str:
    return _("No class has that code. Check it against the screen; the class may have ended.")


def check_for_room() -> None:
    if site().rooms.followers >= limits.FOLLOWERS:
        limit = thousands(limits.FOLLOWERS)
        abort(429, _("This server has %(limit)s followers, which is its limit.", limit=limit))


def ask_for_code(typed: str) -> Response:
    error = no_such_class() if typed else None
    page = render_template("classes/join.html", typed=typed, error=error)
    return make_response(page, 404 if typed else 200)


@blueprint.get("/join/")
@blueprint.get("/join")
def enter_code() -> Redirect:
    typed = request.args.get("code", "")
    row = look_up(typed) if typed else None
    return redirect(url_for("follow.table", code=row.code)) if row else ask_for_code(typed)


@blueprint.get("/join/<code>")
def table(code: str) -> str | Response:
    row = joined(code) if wants_fragment() else look_up(code)
    if not row:
        return ask_for_code(code)
    step = step_number(request.args.get("step", "end"), limits.STEPS_ON_TABLE)
    shown = with_tally(StudentTable(row, stage_at(row.link), step), site().classes)
    if wants_fragment():
        return render_template("classes/student_stage.html", mode="follow", **shown)
    check_for_room()
    own_answer = site().classes.answer_of(row, visitor())
    return render_template(
        "classes/student.html", mode="follow", own_answer=own_answer, ticket=new_token(), **shown
    )


@blueprint.get("/join/<code>/events")
def events(code: str) -> Response:
    row, spoken, rooms = look_up(code), language.current.get(), site().rooms
    if not row:
        return Response(ENDED.plain, mimetype="text/event-stream")
    check_for_room()
    student = visitor()
    frame = rooms.frame(row.code, spoken) or frame_of(
        StudentTable(row, stage_at(row.link)), site().classes, spoken
    )
    room = rooms.enter(row.code, student)
    room.frames.setdefault(spoken, frame)
    gzip = request.accept_encodings.quality("gzip") > 0
    response = Response(encoded(room.follow(spoken), gzip), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    if gzip:
        response.content_encoding = "gzip"
    response.call_on_close(partial(rooms.leave, row.code, student))
    return response


@blueprint.post("/join/<code>/answer")
def answer(code: str) -> tuple[str, int]:
    row = joined(code)
    asked, choice = stage_at(row.link).asked, request.form.get("choice", "")
    is_current = whole_number(request.form.get("question", "")) == row.question
    if asked and is_current and not asked.offers(choice):
        raise InputError("That is not one of the choices.")
    if not (is_current and site().classes.answer(row.code, row.question, visitor(), choice)):
        abort(409, _("That question has closed."))
    return "", 204
