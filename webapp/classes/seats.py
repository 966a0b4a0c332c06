"""The class list: the teacher's page for it, and picking one's number from it."""

from flask import abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation.messages import InputError
from simulation.playing.rounds import PUZZLES
from webapp.classes.access import blueprint, joined, taught
from webapp.classes.class_list import numbered, read_list
from webapp.store import class_rounds, classes
from webapp.store import seats as stored_seats
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.store.seats import Seat
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.visitors import count_new_game, digest, new_token, visitor

#: Room for the longest list, in any script.
_MOST_BYTES = 490_000


def _as_text(seats: list[Seat]) -> str:
    listed = [seat.name for seat in seats if seat.is_listed]
    return "\n".join(filter(None, listed)) or str(len(listed) or "")


def _page(row: StoredClass, status: int = 200, **values: object) -> Response:
    seats = stored_seats.of_class(row.code)
    values = {"typed": _as_text(seats), "version": digest(_as_text(seats))} | values
    answered = class_rounds.answered(row.code, row.round)
    html = render_template("classes/list.html", row=row, seats=seats, answered=answered, **values)
    return make_response(html, status)


@blueprint.get("/class/<code>/list")
def class_list(code: str) -> Response:
    return _page(taught(code))


@blueprint.post("/class/<code>/list")
def save_list(code: str) -> Response:
    request.max_content_length = _MOST_BYTES
    row, text, seats = taught(code), request.form.get("names", ""), stored_seats.of_class(code)
    try:
        typed = read_list(text)
    except InputError as error:
        return _page(row, 400, typed=text, error=translated(error.message))
    names = numbered(typed.names, seats)
    is_old = request.form.get("version", digest(_as_text(seats))) != digest(_as_text(seats))
    if is_old and names != {seat.label: seat.name for seat in seats if seat.is_listed}:
        error_words = _("Another tab has changed the list. Save again to replace it with this one.")
        return _page(row, 409, typed=text, error=error_words)
    stored_seats.set_list(code, names)
    classes.keep_alive(code)
    stayed = [s for s in seats if s.is_listed and s.has_answered and s.label not in names]
    return _page(row, is_saved=True, headings=typed.headings, stayed=stayed)


@blueprint.route(
    "/class/<code>/students/<student>/<any(free, remove):act>", methods=["GET", "POST"]
)
def change_seat(code: str, student: str, act: str) -> str | Response:
    """Free a seat, or remove it. GET asks first."""
    row = taught(code)
    ordinal = whole_number(request.args.get("round", "")) or row.round
    if act == "free" and ordinal not in class_rounds.rounds(code):
        abort(404)
    seat = next((one for one in stored_seats.of_class(code) if one.student == student), None)
    came_from = "classes.results" if "back" in request.args else "classes.class_list"
    back = url_for(came_from, code=code)
    if request.method == "GET":
        seat = seat or abort(404, _("That student has been removed."))
        return render_template(
            "classes/seat.html", row=row, seat=seat, act=act, ordinal=ordinal, back=back
        )
    if act == "free":
        stored_seats.free(code, student, ordinal)
    else:
        stored_seats.remove(code, student)
    return redirect(back, 303)


def offer_seats(row: StoredClass) -> str:
    seats = stored_seats.to_pick_from(row.code, row.round if row.phase == IN_ROUND else 0)
    return render_template("classes/pick_seat.html", row=row, seats=seats, ticket=new_token())


@blueprint.post("/join/<code>/seat")
def sit(code: str) -> Response:
    """Take a seat, unless it has finished the open round and would show its child's work."""
    row = joined(code)
    student = stored_seats.listed(row.code, request.form.get("number", ""))
    answers = class_rounds.answers_of(row.code, row.round, student or "")
    if student and not (row.phase == IN_ROUND and len(answers) == PUZZLES):
        count_new_game()
        stored_seats.sit(row.code, visitor(), student)
    return redirect(url_for("classes.follow", code=row.code), 303)


@blueprint.post("/join/<code>/leave")
def leave(code: str) -> Response:
    row = joined(code)
    count_new_game()
    stored_seats.sit(row.code, visitor(), None)
    return redirect(url_for("classes.follow", code=row.code), 303)
