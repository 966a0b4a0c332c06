"""The teacher's list of her class. Its pages are for her own screen."""

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation.messages import InputError
from webapp.classes.class_list import numbered, read_list
from webapp.classes.teaching import taught
from webapp.store.classes import StoredClass
from webapp.store.seats import Seat
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.site import site
from webapp.web.visitors import digest

blueprint = Blueprint("class_list", __name__)

#: Room for the longest list, in any script.
_MOST_BYTES = 490_000


def _as_text(seats: list[Seat]) -> str:
    listed = [seat.name for seat in seats if seat.is_listed]
    return "\n".join(filter(None, listed)) or str(len(listed) or "")


def _page(row: StoredClass, status: int = 200, **values: object) -> Response:
    seats = site().seats.of_class(row.code)
    values = {"typed": _as_text(seats), "version": digest(_as_text(seats))} | values
    answered = site().class_rounds.answered(row.code, row.round)
    html = render_template("classes/list.html", row=row, seats=seats, answered=answered, **values)
    return make_response(html, status)


@blueprint.get("/class/<code>/list")
def show(code: str) -> Response:
    return _page(taught(code))


@blueprint.post("/class/<code>/list")
def save(code: str) -> Response:
    request.max_content_length = _MOST_BYTES
    row, text, seats = taught(code), request.form.get("names", ""), site().seats.of_class(code)
    try:
        typed = read_list(text)
    except InputError as error:
        return _page(row, 400, typed=text, error=translated(error.message))
    names = numbered(typed.names, seats)
    is_old = request.form.get("version", digest(_as_text(seats))) != digest(_as_text(seats))
    if is_old and names != {seat.label: seat.name for seat in seats if seat.is_listed}:
        error_words = _("Another tab has changed the list. Save again to replace it with this one.")
        return _page(row, 409, typed=text, error=error_words)
    site().seats.set_list(code, names)
    site().classes.keep_alive(code)
    stayed = [s for s in seats if s.is_listed and s.has_answered and s.label not in names]
    return _page(row, is_saved=True, headings=typed.headings, stayed=stayed)


@blueprint.route(
    "/class/<code>/students/<student>/<any(free, remove):act>", methods=["GET", "POST"]
)
def change_seat(code: str, student: str, act: str) -> str | Response:
    """GET asks first."""
    row = taught(code)
    ordinal = whole_number(request.args.get("round", "")) or row.round
    if act == "free" and ordinal not in site().class_rounds.rounds(code):
        abort(404)
    seat = next((one for one in site().seats.of_class(code) if one.student == student), None)
    came_from = "class_rounds.results" if "back" in request.args else "class_list.show"
    back = url_for(came_from, code=code)
    if request.method == "GET":
        seat = seat or abort(404, _("That student has been removed."))
        return render_template(
            "classes/seat.html", row=row, seat=seat, act=act, ordinal=ordinal, back=back
        )
    if act == "free":
        site().seats.free(code, student, ordinal)
    else:
        site().seats.remove(code, student)
    return redirect(back, 303)
