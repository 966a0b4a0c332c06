"""Running a class. Only the teacher's browser gets past `taught`."""

import secrets
from functools import partial

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from simulation.deals import random_deal_number
from simulation.messages import InputError
from simulation.playing.rounds import Round
from webapp.classes.class_table import TeacherTable
from webapp.classes.codes import new_code
from webapp.classes.rooms import ENDED
from webapp.site import site
from webapp.store.classes import AT_TABLE, IN_ROUND, StoredClass
from webapp.tables.asking import LETTERS, REVEAL
from webapp.tables.deal import Deal
from webapp.tables.links import (
    linked_round,
    linked_stage,
    presenter_named,
    stage_at,
    stage_within,
)
from webapp.tables.log import log_page
from webapp.tables.pasted import shown_by
from webapp.tables.round_table import key_of
from webapp.tables.stage import Stage, scene_stage
from webapp.web.errors import busy_message
from webapp.web.language import _, translated
from webapp.web.params import deal_number, whole_number
from webapp.web.rendering import wants_fragment
from webapp.web.sharing import pick_url, shared, urls_to_pick_from
from webapp.web.visitors import (
    CLASSES_SHOWN,
    address,
    count_new_game,
    digest,
    known_visitor,
    new_token,
    ticket,
    visitor,
)
from webapp.web.workers import BusyError

blueprint = Blueprint("teach", __name__)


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
    # A double click sends the same ticket twice.
    teacher, key = visitor(), digest("class", ticket()) if "ticket" in request.form else new_token()
    hers = [site().classes.get(code) for code in site().classes.taught_by(teacher, CLASSES_SHOWN)]
    row = next((one for one in hers if one and one.teacher_key == key), None)
    if hers and not row and "another" not in request.form:
        return make_response(render_template("classes/another.html", ticket=new_token()))
    if not row:
        count_new_game()
        row = StoredClass(new_code(), teacher, key, stage.deal.path)
        while not site().classes.add(row):
            row = row._replace(code=new_code())
        _move(row.code, stage)
    return redirect(url_for("teach.table", code=row.code, _anchor="invite"), 303)


@blueprint.get("/class/<code>")
def table(code: str) -> str:
    row = taught(code)
    template, values = site().screens.teachers(row)
    return render_template("classes/teacher.html", stage=template, **values, **attendance(row))


@blueprint.post("/class/<code>")
def move(code: str) -> str:
    row = taught(code)
    if is_behind(row):
        return site().screens.teachers(row).html()
    shown = stage_at(row.link)
    deal, scene, lesson = shown.deal, shown.scene, shown.lesson
    number = whole_number(request.args.get("scene", "")) or 0
    if scene and 1 <= number <= len(lesson.scenes):
        scene = lesson.scenes[number - 1]
        deal = lesson.deals[scene]
    stage = stage_within(deal, scene, request.args, lesson=lesson).asking_first()
    if stage.none_to_ask:
        abort(409, stage.sentence)
    return site().screens.teachers(show(code, stage)).html()


def is_behind(row: StoredClass) -> bool:
    """Whether a press came from a tab that has missed a move. It only catches up."""
    return request.args.get("revision", str(row.revision)) != str(row.revision)


def _move(code: str, stage: Stage) -> None:
    about = stage.link(stage.step) if stage.asked else ""
    # A class has no answer of its own, so a link that gives one reveals.
    link = stage.link(stage.step, REVEAL) if stage.ask in LETTERS else stage.here
    site().classes.move(code, link, stage.is_open, about)


def show(code: str, stage: Stage) -> StoredClass:
    _move(code, stage)
    return announce(code)


def announce(code: str) -> StoredClass:
    row = taught(code)
    site().rooms.publish(code, partial(site().screens.frame, row))
    return row


def start_round(code: str, round_: Round) -> StoredClass:
    site().classes.set_phase(code, IN_ROUND, site().class_rounds.add(code, key_of(round_)))
    return announce(code)


@blueprint.get("/class/<code>/count")
def count(code: str) -> str:
    return render_template("classes/count.html", **attendance(taught(code)))


def attendance(row: StoredClass) -> dict[str, int | None]:
    answered = (
        site().classes.tally(row).total()
        if row.phase == AT_TABLE and stage_at(row.link).asked
        else None
    )
    return {"present": site().rooms.present(row.code), "answered": answered}


@blueprint.get("/class/<code>/log")
def log(code: str) -> str:
    row = taught(code)
    return log_page(TeacherTable(row, stage_at(row.link)))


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
    taught(code)
    try:
        chosen = chosen_to_show()
    except InputError as error:
        return _offer_again(code, translated(error.message), 400)
    except BusyError as error:
        return _offer_again(code, busy_message(error), 429)
    except NotFound as error:
        return _offer_again(code, error.description, 404)
    row = show(code, chosen) if isinstance(chosen, Stage) else start_round(code, chosen)
    if wants_fragment():
        return make_response(site().screens.teachers(row).html())
    return redirect(url_for("teach.table", code=code), 303)


def _offer_again(code: str, error: str, status: int) -> Response:
    template = "classes/change.html" if wants_fragment() else "classes/change_page.html"
    html = render_template(template, code=code, error=error, typed=request.form)
    return make_response(html, status, {"HX-Retarget": "#dialog-body", "HX-Reswap": "innerHTML"})


def chosen_to_show() -> Stage | Round:
    presenter = presenter_named(request.form.get("game", ""))
    choice, typed = request.form.get("choice", ""), request.form.get("number", "").strip()
    if level := request.form.get("level"):
        return linked_round(presenter, str(random_deal_number()), level)
    if choice == "lesson" and presenter.lesson:
        return scene_stage(presenter, presenter.lesson[0])
    if choice == "new":
        return Stage(Deal(presenter, random_deal_number()), 0)
    if choice:
        return Stage(site().examples.take(presenter, choice), 0)
    return shown_by(typed) if "/" in typed else Stage(Deal(presenter, deal_number(typed)), 0)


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
