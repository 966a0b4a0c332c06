"""Following a class and answering in it, with no account."""

from flask import Response, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response as Redirect

from simulation import limits
from webapp.classes.access import (
    blueprint,
    class_joined,
    known_student_at,
    look_up,
    must_pick,
    no_such_class,
    start_afresh,
    student_at,
)
from webapp.classes.attempt import ClassAttempt, enrolled
from webapp.classes.screens import seating_of, showing_of, students_screen
from webapp.classes.seats import as_tapped, offer_seats
from webapp.store import classes, seats
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.web.language import _
from webapp.web.params import step_number, whole_number
from webapp.web.rendering import Screen, fragment, wants_fragment
from webapp.web.rooms import check_for_room
from webapp.web.visitors import known_visitor, new_token, own_cookie, visitor


def ask_for_code(typed: str) -> Response:
    error = no_such_class() if typed else None
    page = render_template("classes/join.html", typed=typed, error=error)
    return make_response(page, 404 if typed else 200)


@blueprint.get("/join")
def enter_code() -> Redirect:
    typed = request.args.get("code", "")
    row = look_up(typed) if typed else None
    return redirect(url_for("classes.follow", code=row.code)) if row else ask_for_code(typed)


@blueprint.get("/join/<code>")
def follow(code: str) -> str | Response:
    row = class_joined(code) if wants_fragment() else look_up(code)
    if not row:
        return ask_for_code(code)
    if "picking" in request.args:
        is_wanted = must_pick(row, student_at(row, known_visitor() or ""))
        return offer_seats(row) if is_wanted else start_afresh(row)
    if wants_fragment():
        return fragment(_screen(row).html())
    check_for_room()
    device = visitor()
    student = student_at(row, device)
    if must_pick(row, student):
        return offer_seats(row)
    return _screen(row).within(
        "classes/student.html",
        own_answers=_own_answers(row, student or ""),
        label=classes.label(row.code, student or ""),
        sitter=seats.seated(row.code, device),
        seating=seating_of(row),
        ticket=new_token(),
        has_list=seats.has_list(row.code),
    )


def _own_answers(row: StoredClass, student: str) -> dict[int, str]:
    answers = classes.answers_of(row.code, student)
    if row.question in answers:
        answers[row.question] = as_tapped(row, answers[row.question])
    return answers


def _screen(row: StoredClass) -> Screen:
    if row.phase == IN_ROUND:
        query = request.args if _is_this_round(row) else {}
        return ClassAttempt(row, known_student_at(row, known_visitor() or "")).show(query)
    step = step_number(request.args.get("step", "end"), limits.STEPS_ON_TABLE)
    # A step of the deal before would land him somewhere in the middle of this one.
    was = request.args.get("showing")
    has_changed = was and was != showing_of(row)
    return students_screen(row, None if has_changed else step, request.args.get("point"))


def _is_this_round(row: StoredClass) -> bool:
    return row.phase == IN_ROUND and whole_number(request.args.get("round", "")) == row.round


@blueprint.post("/join/<code>")
def answer_puzzle(code: str) -> Response:
    row = class_joined(code)
    if not _is_this_round(row):
        abort(409, _("That round has ended."))
    attempt = ClassAttempt(row, known_student_at(row, visitor()))
    return fragment(attempt.answer(request.args, request.form.get("cards", "")).html())


@blueprint.post("/join/<code>/label")
def label(code: str) -> str:
    row = class_joined(code)
    # A browser that keeps no cookie would be a new student at every visit.
    found = enrolled(row, visitor()) if own_cookie() and not seats.has_list(row.code) else None
    return render_template("classes/label.html", label=found)


@blueprint.post("/join/<code>/answer")
def answer(code: str) -> tuple[str, int]:
    row = class_joined(code)
    is_current = whole_number(request.form.get("question", "")) == row.question
    choice = as_tapped(row, request.form.get("choice", "")) if is_current else ""
    student = known_student_at(row, visitor())
    if not (is_current and classes.answer(row.code, row.question, student, choice)):
        abort(409, _("That question has closed."))
    classes.enrol(row.code, student)
    return "", 204
