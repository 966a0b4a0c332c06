"""Picking one's number from the class list, and handing a device on."""

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from simulation.playing.rounds import PUZZLES
from webapp.classes.access import blueprint, class_joined, open_round, start_afresh
from webapp.classes.moving import announce
from webapp.store import class_rounds, classes, seats
from webapp.store.classes import StoredClass
from webapp.store.seats import Seat
from webapp.web.visitors import count_new_game, digest, known_visitor, new_token, visitor


def offer_seats(row: StoredClass) -> str:
    """Ask whoever had this device whether he still has, or else offer every number."""
    return render_template(
        "classes/pick_seat.html",
        row=row,
        sitter=seats.seated(row.code, known_visitor() or ""),
        seats=seats.to_pick_from(row.code, open_round(row)),
        ticket=new_token(),
        version=_version(row),
    )


@blueprint.post("/join/<code>/seat")
def sit(code: str) -> Response:
    row, device = class_joined(code), visitor()
    seat = seats.listed(row.code, request.form.get("number", ""))
    # A tap may have waited for the network, while its number went to another child.
    if request.form.get("version", _version(row)) != _version(row):
        return redirect(url_for("classes.follow", code=row.code, lost=1), 303)
    if seat and not _may_take(row, seat, device):
        return redirect(url_for("classes.follow", code=row.code, begun=seat.label), 303)
    count_new_game()
    if seats.sit(row.code, device, seat.student if seat else None, open_round(row)):
        announce(row.code)
    return redirect(url_for("classes.follow", code=row.code), 303)


def _version(row: StoredClass) -> str:
    return digest(*seats.keys(row.code))


def _may_take(row: StoredClass, seat: Seat, device: str) -> bool:
    """Keep a number that has begun the open round on its device, until the teacher lets it move."""
    answered = len(class_rounds.answers_of(row.code, open_round(row), seat.student))
    if not answered or not seat.device:
        return True
    # Once it has finished and been handed on, it would show its child's work to the next.
    sitter = seats.seated(row.code, device)
    is_still_his = bool(sitter and sitter.student == seat.student)
    return seat.device == device and (answered < PUZZLES or is_still_his)


@blueprint.get("/join/<code>/seat")
def check_seat(code: str) -> Response:
    """Load a page afresh, if the number that it shows is no longer its own."""
    row, device = class_joined(code), known_visitor() or ""
    if has_list := seats.has_list(row.code):
        label = sitter.label if (sitter := seats.seated(row.code, device)) else None
    else:
        label = classes.label(row.code, device)
    if has_list != ("listed" in request.args):
        start_afresh(row, listed=1)
    if request.args.get("seat", "") not in ("", str(label)):
        start_afresh(row, lost=1)
    return Response(status=204)


@blueprint.post("/join/<code>/leave")
def leave(code: str) -> Response:
    row = class_joined(code)
    count_new_game()
    seats.sit(row.code, visitor(), None)
    return redirect(url_for("classes.follow", code=row.code), 303)
