"""Running a class. Only the teacher's browser gets past `taught`."""

import re
import secrets
from functools import partial

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation.deals import random_deal_number
from simulation.messages import InputError
from webapp.classes.class_table import StudentTable, TeacherTable, frame_of, with_tally
from webapp.classes.codes import new_code
from webapp.classes.rooms import ENDED
from webapp.site import site
from webapp.store.classes import StoredClass
from webapp.tables.deal import Deal
from webapp.tables.links import DealPath, linked_stage, presenter_named, stage_at, stage_within
from webapp.tables.log import log_page
from webapp.tables.stage import Stage, scene_stage
from webapp.web.errors import busy_message
from webapp.web.language import _, translated
from webapp.web.params import deal_number, whole_number
from webapp.web.sharing import pick_url, shared, urls_to_pick_from
from webapp.web.stray_marks import without_stray_marks
from webapp.web.visitors import address, count_new_game, known_visitor, new_token, visitor
from webapp.web.workers import BusyError

blueprint = Blueprint("teach", __name__)

#: The end of a pasted link to a deal, a deck or a scene.
PASTED_LINK = re.compile(rf"/({DealPath.regex}?)/?(?:\?(.*))?$")


def taught(code: str) -> StoredClass:
    row = site().classes.get(code)
    # The same answer either way, so that this is no place to try out codes.
    if not row or row.teacher != known_visitor():
        abort(403, _("That class has ended, or another browser is teaching it."))
    site().doorkeeper.tried(address(), code, exists=True)
    return row


@blueprint.post("/<deal:path>/class")
@blueprint.post("/<deal:path>/play/class")
def start(path: str) -> Response:
    """Show a step to a new class, or to the one named."""
    stage = linked_stage(path, request.args)
    if code := request.form.get("code"):
        show(taught(code).code, stage)
        return redirect(url_for("teach.table", code=code), 303)
    count_new_game()
    row = StoredClass(new_code(), visitor(), new_token(), stage.here, is_open=stage.is_open)
    while not site().classes.add(row):
        row = row._replace(code=new_code())
    return redirect(url_for("teach.table", code=row.code, _anchor="invite"), 303)


@blueprint.get("/class/<code>")
def table(code: str) -> str:
    row = taught(code)
    shown = with_tally(_her_table(row), site().classes)
    return render_template("classes/teacher.html", mode="teach", **shown, **attendance(row))


@blueprint.post("/class/<code>")
def move(code: str) -> str:
    shown = stage_at(taught(code).link)
    deal, scene, lesson = shown.deal, shown.scene, shown.presenter.lesson
    number = whole_number(request.args.get("scene", "")) or 0
    if scene and 1 <= number <= len(lesson):
        scene = lesson[number - 1]
        deal = Deal(shown.presenter, scene.deal)
    stage = stage_within(deal, scene, request.args)
    moved = with_tally(TeacherTable(show(code, stage), stage), site().classes)
    return render_template("tables/watched_stage.html", mode="teach", **moved)


def show(code: str, stage: Stage) -> StoredClass:
    site().classes.move(code, stage.here, stage.is_open)
    row = taught(code)
    site().rooms.publish(code, partial(frame_of, StudentTable(row, stage), site().classes))
    return row


def _her_table(row: StoredClass) -> TeacherTable:
    return TeacherTable(row, stage_at(row.link))


@blueprint.get("/class/<code>/count")
def count(code: str) -> str:
    return render_template("classes/count.html", **attendance(taught(code)))


def attendance(row: StoredClass) -> dict[str, int | None]:
    answered = site().classes.tally(row).total() if stage_at(row.link).asked else None
    return {"present": site().rooms.present(row.code), "answered": answered}


@blueprint.get("/class/<code>/log")
def log(code: str) -> str:
    return log_page(_her_table(taught(code)))


@blueprint.route("/class/<code>/invite", methods=["GET", "POST"])
def invite(code: str) -> str:
    row = taught(code)
    if request.method == "POST":
        pick_url(request.form.get("address", ""))
    link = shared(url_for("follow.table", code=code))
    return render_template(
        "classes/invite.html",
        code=code,
        link=link,
        urls=urls_to_pick_from(site().settings),
        teacher_link=shared(url_for("teach.take_over", code=code, key=row.teacher_key)),
    )


@blueprint.get("/class/<code>/change")
def offer_change(code: str) -> str:
    return render_template("classes/change.html", code=taught(code).code, typed={})


@blueprint.post("/class/<code>/change")
def change(code: str) -> Response:
    row = taught(code)
    try:
        show(code, chosen_stage())
    except InputError as error:
        return _offer_again(row, translated(error.message), 400)
    except BusyError as error:
        return _offer_again(row, busy_message(error), 429)
    return redirect(url_for("teach.table", code=code), 303)


def _offer_again(row: StoredClass, error: str, status: int) -> Response:
    page = render_template(
        "classes/change_page.html", code=row.code, error=error, typed=request.form
    )
    return make_response(page, status)


def chosen_stage() -> Stage:
    presenter = presenter_named(request.form.get("game", ""))
    choice, typed = request.form.get("choice", ""), request.form.get("number", "").strip()
    if choice == "lesson" and presenter.lesson:
        return scene_stage(presenter, presenter.lesson[0])
    if choice == "new":
        return Stage(Deal(presenter, random_deal_number()), 0)
    if choice:
        return Stage(site().examples.take(presenter, choice), 0)
    if pasted := PASTED_LINK.search(typed):
        return stage_at("?".join(without_stray_marks(pasted[1], pasted[2] or "")))
    return Stage(Deal(presenter, deal_number(typed)), 0)


@blueprint.get("/class/<code>/end")
def offer_end(code: str) -> str:
    return render_template("classes/end.html", code=taught(code).code)


@blueprint.post("/class/<code>/end")
def end(code: str) -> Response:
    shown = stage_at(taught(code).link)
    site().classes.delete(code)
    site().rooms.publish(code, lambda language: ENDED)
    return redirect(shown.link(shown.step), 303)


@blueprint.route("/class/<code>/take/<key>", methods=["GET", "POST"])
def take_over(code: str, key: str) -> str | Response:
    row = site().classes.get(code)
    if not row or not secrets.compare_digest(row.teacher_key.encode(), key.encode()):
        abort(404, _("That teacher’s link is incomplete, or its class has ended."))
    if request.method != "POST":
        return render_template("classes/take.html", code=code)
    site().classes.hand_over(code, visitor())
    return redirect(url_for("teach.table", code=code), 303)
