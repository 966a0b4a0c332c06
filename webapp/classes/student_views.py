"""Following a class, with no account."""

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
from webapp.classes.class_sitting import ClassSitting, enrolled
from webapp.classes.class_table import showing
from webapp.classes.joining import joined, known_student_at, look_up, no_such_class, student_at
from webapp.classes.rooms import ENDED, Frame, encoded
from webapp.classes.seat_views import offer_seats
from webapp.classes.state import state
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.tables.links import stage_at
from webapp.web import language
from webapp.web.compression import takes_gzip
from webapp.web.language import _
from webapp.web.params import step_number, whole_number
from webapp.web.rendering import Screen, fragment, wants_fragment
from webapp.web.site import site
from webapp.web.upgrades import is_from_an_old_page
from webapp.web.visitors import known_visitor, new_token, visitor

blueprint = Blueprint("follow", __name__)


def check_for_room() -> None:
    if state().rooms.followers >= limits.FOLLOWERS:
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
    if "picking" in request.args:
        return offer_seats(row)
    if wants_fragment():
        return fragment(_screen(row).html())
    check_for_room()
    student = student_at(row, visitor())
    if student is None:
        return offer_seats(row)
    screen = _screen(row)
    return render_template(
        "classes/student.html",
        stage=screen.template,
        own_answers=site().classes.answers_of(row.code, student),
        label=site().classes.label(row.code, student),
        ticket=new_token(),
        **screen.values | {"has_list": site().seats.has_list(row.code)},
    )


def _screen(row: StoredClass) -> Screen:
    if row.phase == IN_ROUND:
        query = request.args if _is_this_round(row) else {}
        return ClassSitting(row, known_student_at(row, known_visitor() or "")).show(query)
    step = step_number(request.args.get("step", "end"), limits.STEPS_ON_TABLE)
    # A step of the deal before would land him somewhere in the middle of this one.
    was = request.args.get("showing")
    has_changed = was and was != showing(row, stage_at(row.link))
    return state().screens.students(row, None if has_changed else step)


def _is_this_round(row: StoredClass) -> bool:
    return row.phase == IN_ROUND and whole_number(request.args.get("round", "")) == row.round


@blueprint.post("/join/<code>")
def answer_puzzle(code: str) -> Response:
    row = joined(code)
    if not _is_this_round(row):
        abort(409, _("That round has ended."))
    sitting = ClassSitting(row, known_student_at(row, visitor()))
    return fragment(sitting.answer(request.args, request.form.get("cards", "")).html())


@blueprint.post("/join/<code>/label")
def label(code: str) -> str:
    row = joined(code)
    # A browser that keeps no cookie would be a new student at every visit.
    found = enrolled(row, known_student_at(row, visitor())) if known_visitor() else None
    return render_template("classes/label.html", label=found)


@blueprint.get("/join/<code>/revive")
def revive(code: str) -> Response:
    """For a page whose own script did not load."""
    return Response(headers={"HX-Refresh": "true"})


@blueprint.get("/join/<code>/now")
def now(code: str) -> Response:
    """The latest event, for a page whose stream is held up on the way."""
    row, spoken = look_up(code), language.current.get()
    if row and request.args.get("revision") == str(row.revision):
        return Response(status=204)
    return Response((_frame(row, spoken) if row else ENDED).plain, mimetype="text/plain")


def _frame(row: StoredClass, spoken: language.Language) -> Frame:
    return state().rooms.frame(row.code, spoken) or state().screens.frame(row, spoken)


@blueprint.get("/join/<code>/events")
def events(code: str) -> Response:
    row, spoken, rooms = look_up(code), language.current.get(), state().rooms
    if not row:
        return Response(ENDED.plain, mimetype="text/event-stream")
    if is_from_an_old_page(request.args.get("version"), bool(request.referrer)):
        # Any release's page asks for its round at once, and is then loaded afresh.
        nudge = Frame("round", 'data-revision="999999999"')
        return Response(nudge.plain, mimetype="text/event-stream")
    check_for_room()
    student = visitor()
    frame = _frame(row, spoken)
    room = rooms.enter(row.code, student)
    room.frames.setdefault(spoken, frame)
    gzip = takes_gzip(request.headers.get("Accept-Encoding"))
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
    student = known_student_at(row, visitor())
    if not (is_current and site().classes.answer(row.code, row.question, student, choice)):
        abort(409, _("That question has closed."))
    site().classes.enrol(row.code, student)
    return "", 204
