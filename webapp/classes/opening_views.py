"""Starting a class, inviting to it, handing it over and ending it."""

import secrets

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.classes.codes import new_code
from webapp.classes.rooms import ENDED
from webapp.classes.state import state
from webapp.classes.teaching import move_to, show, taught, warn_if_a_round_is_open
from webapp.store.classes import StoredClass
from webapp.tables.links import (
    linked_stage,
    stage_at,
)
from webapp.web.language import _
from webapp.web.sharing import pick_url, shared, urls_to_pick_from
from webapp.web.site import site
from webapp.web.visitors import (
    CLASSES_SHOWN,
    count_new_game,
    digest,
    new_token,
    ticket,
    visitor,
)

blueprint = Blueprint("opening", __name__)


@blueprint.post("/<deal:path>/class")
@blueprint.post("/<deal:path>/play/class")
def start(path: str) -> Response:
    """Show a step to a new class, or to the one named."""
    stage = linked_stage(path, request.args)
    if code := request.form.get("code"):
        warn_if_a_round_is_open(taught(code))
        show(code, stage)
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
        move_to(row.code, stage)
    return redirect(url_for("teach.table", code=row.code, _anchor="invite"), 303)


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
        teacher_link=shared(url_for("opening.take_over", code=code, key=row.teacher_key)),
    )


@blueprint.get("/class/<code>/end")
def offer_end(code: str) -> str:
    return render_template("classes/end.html", code=taught(code).code)


@blueprint.post("/class/<code>/end")
def end(code: str) -> Response:
    shown = stage_at(taught(code).link)
    site().classes.delete(code)
    state().rooms.publish(code, lambda language: ENDED)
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
