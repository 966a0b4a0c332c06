"""Picking one's number from the class list, and handing a device on."""

import json

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from simulation.playing.rounds import PUZZLES
from webapp.classes.access import (
    blueprint,
    class_joined,
    must_pick,
    open_round,
    start_afresh,
    student_at,
)
from webapp.classes.moving import announce
from webapp.store import class_rounds, classes, seats
from webapp.store.classes import StoredClass
from webapp.store.seats import Seat
from webapp.tables.links import table_at
from webapp.web.language import _
from webapp.web.visitors import count_new_game, digest, known_visitor, new_token, visitor


def offer_seats(row: StoredClass) -> str:
    """Ask whoever had this device whether he still has, or else offer every number."""
    why, device = request.args.getlist("why"), known_visitor() or ""
    return render_template(
        "classes/pick_seat.html",
        row=row,
        sitter=None if "begun" in why else seats.seated(row.code, device),
        seats=seats.to_pick_from(row.code, open_round(row), device),
        ticket=new_token(),
        version=_version(row),
        again=url_for("classes.follow", code=row.code, picking=1, why=why),
        reasons=[words for reason, words in _reasons().items() if reason in why],
    )


def _reasons() -> dict[str, str]:
    """What the page can say of why it asks."""
    return {
        "begun": _(
            "That number has begun this round on another device. "
            "If it is yours, ask your teacher to allow this one, and tap it again."
        ),
        "changed": _("Your teacher has just changed the class list."),
        "listed": _("Your teacher has made a class list, so your old number no longer counts."),
        "taken": _("Your number was picked on another device. Tap it again to carry on here."),
        "uncounted": _("Your last answer did not count. Give your number, and then answer again."),
    }


@blueprint.post("/join/<code>/seat")
def sit(code: str) -> Response:
    row, device = class_joined(code), visitor()
    seat = seats.listed(row.code, request.form.get("number", ""))
    # A tap may have waited for the network, while its number went to another child.
    if request.form.get("version", _version(row)) != _version(row):
        return redirect(url_for("classes.follow", code=row.code, why="changed"), 303)
    if seat and not _may_take(row, seat, device):
        return redirect(url_for("classes.follow", code=row.code, why="begun"), 303)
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
    """Load a page afresh if its number is out of date, or else say which answer counts."""
    row = class_joined(code)
    has_list, student = seats.has_list(row.code), student_at(row, known_visitor() or "")
    if has_list != ("listed" in request.args):
        start_afresh(row, is_list_new=has_list)
    label = classes.label(row.code, student or "")
    # With no list, a new page may still be waiting to be told its number.
    shown = request.args.get("seat", None if has_list else label, type=int)
    if shown != label or must_pick(row, student):
        start_afresh(row)
    if not (choice := classes.choice_of(row, student or "")):
        return Response(status=204)
    counted = {"question": row.question, "choice": as_tapped(row, choice)}
    return Response(status=204, headers={"HX-Trigger": json.dumps({"counted": counted})})


def as_tapped(row: StoredClass, choice: str) -> str:
    """Give an answer to the question on show in the form in which it is stored."""
    asked = table_at(row.link).asked
    return asked.written(choice) if asked else choice


@blueprint.post("/join/<code>/leave")
def leave(code: str) -> Response:
    row = class_joined(code)
    count_new_game()
    seats.sit(row.code, visitor(), None)
    return redirect(url_for("classes.follow", code=row.code), 303)
