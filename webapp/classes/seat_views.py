"""Picking one's number on a class's list, and handing the device on."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from simulation.playing.rounds import PUZZLES
from webapp.classes.joining import joined
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.web.site import site
from webapp.web.visitors import count_new_game, new_token, visitor

blueprint = Blueprint("seats", __name__)


def offer_seats(row: StoredClass) -> str:
    seats = site().seats.to_pick_from(row.code, row.round if row.phase == IN_ROUND else 0)
    return render_template("classes/pick_seat.html", row=row, seats=seats, ticket=new_token())


@blueprint.post("/join/<code>/seat")
def sit(code: str) -> Response:
    """A seat that is done would show its child's work, so he is asked again."""
    row = joined(code)
    student = site().seats.listed(row.code, request.form.get("number", ""))
    answers = site().class_rounds.answers_of(row.code, row.round, student or "")
    if student and not (row.phase == IN_ROUND and len(answers) == PUZZLES):
        count_new_game()
        site().seats.sit(row.code, visitor(), student)
    return redirect(url_for("follow.table", code=row.code), 303)


@blueprint.post("/join/<code>/leave")
def leave(code: str) -> Response:
    row = joined(code)
    count_new_game()
    site().seats.sit(row.code, visitor(), None)
    return redirect(url_for("follow.table", code=row.code), 303)
