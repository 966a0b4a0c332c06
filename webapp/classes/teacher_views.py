"""Running a class. Only the teacher's browser gets past `taught`."""

import re
import secrets
from functools import partial

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug import Response

from simulation.deals import random_deal_number
from webapp.choosing import example_of
from webapp.classes.codes import new_code
from webapp.classes.rooms import ENDED
from webapp.classes.stages import TeacherStage, live_frame, stage_at
from webapp.deal import Deal, presenter_named
from webapp.language import _
from webapp.params import deal_number, whole_number
from webapp.reach import listening_urls
from webapp.rendering import DealPath
from webapp.sharing import shared
from webapp.site import site
from webapp.stage import Stage, linked_stage, scene_path
from webapp.store.classes import StoredClass
from webapp.views.watch import log_page
from webapp.visitors import address, count_new_game, known_visitor, new_token, visitor

blueprint = Blueprint("teach", __name__)

#: The end of a pasted link to a deal, a deck or a scene.
PASTED_LINK = re.compile(rf"/({DealPath.regex}?)(\?.*)?$")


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
        return redirect(f"/class/{code}", 303)
    count_new_game()
    row = StoredClass(new_code(), visitor(), new_token(), stage.here, is_open=stage.is_open)
    while not site().classes.add(row):
        row = row._replace(code=new_code())
    return redirect(f"/class/{row.code}#invite", 303)


@blueprint.get("/class/<code>")
def table(code: str) -> str:
    row = taught(code)
    return render_template("class/teacher.html", table=TeacherStage(row), **attendance(row))


@blueprint.post("/class/<code>")
def move(code: str) -> str:
    shown = stage_at(taught(code).link)
    path, lesson = shown.path, shown.presenter.lesson
    number = whole_number(request.args.get("scene", "")) or 0
    if shown.scene and 1 <= number <= len(lesson):
        path = scene_path(shown.deal, lesson[number - 1])
    query = request.args.to_dict() | {"rules": shown.deal.rule_set, "line": shown.deal.line}
    row = show(code, linked_stage(path, query))
    return render_template("watch/stage.html", table=TeacherStage(row))


def show(code: str, stage: Stage) -> StoredClass:
    site().classes.move(code, stage.here, stage.is_open)
    row = taught(code)
    site().rooms.publish(code, partial(live_frame, row))
    return row


@blueprint.get("/class/<code>/count")
def count(code: str) -> str:
    return render_template("class/count.html", **attendance(taught(code)))


def attendance(row: StoredClass) -> dict[str, int | None]:
    answered = site().classes.tally(row).total() if stage_at(row.link).asked else None
    return {"present": site().rooms.present(row.code), "answered": answered}


@blueprint.get("/class/<code>/log")
def log(code: str) -> str:
    return log_page(TeacherStage(taught(code)))


@blueprint.get("/class/<code>/invite")
def invite(code: str) -> str:
    row = taught(code)
    link = shared(f"/join/{code}")
    return render_template(
        "class/invite.html",
        code=code,
        link=link,
        other_urls=[url for url in listening_urls(site().settings) if not link.url.startswith(url)],
        teacher_link=shared(f"/class/{code}/take/{row.teacher_key}"),
    )


@blueprint.get("/class/<code>/change")
def offer_change(code: str) -> str:
    return render_template("class/change.html", table=TeacherStage(taught(code)))


@blueprint.post("/class/<code>/change")
def change(code: str) -> Response:
    taught(code)
    show(code, stage_at(chosen_link()))
    return redirect(f"/class/{code}", 303)


def chosen_link() -> str:
    presenter = presenter_named(request.form.get("game", ""))
    choice, typed = request.form.get("choice", ""), request.form.get("number", "").strip()
    if choice == "lesson" and presenter.lesson:
        return f"/{presenter.game.slug}/rules/{presenter.lesson[0].slug}"
    if choice == "new":
        return Deal(presenter, random_deal_number()).path
    if choice:
        return example_of(presenter, choice).path
    pasted = PASTED_LINK.search(typed)
    return pasted[0] if pasted else Deal(presenter, deal_number(typed)).path


@blueprint.get("/class/<code>/end")
def offer_end(code: str) -> str:
    return render_template("class/end.html", code=taught(code).code)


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
        return render_template("class/take.html", code=code)
    site().classes.hand_over(code, visitor())
    return redirect(f"/class/{code}", 303)
