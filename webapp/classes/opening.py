"""Starting a class, inviting to it, handing it over and ending it."""

import secrets

from flask import abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.classes.access import CLASSES_OFFERED, blueprint, new_code, taught
from webapp.classes.moving import show, warn_if_a_round_is_open
from webapp.classes.rooms import ENDED, rooms
from webapp.store import classes
from webapp.store.classes import StoredClass
from webapp.tables.links import path_of, table_at
from webapp.web.language import _
from webapp.web.sharing import pick_url, shared, urls_to_pick_from
from webapp.web.site import site
from webapp.web.visitors import count_new_game, digest, new_token, ticket, visitor


@blueprint.post("/class")
def start() -> Response:
    """Show a step to a new class, or to the one named."""
    table = table_at(request.form["link"])
    if code := request.form.get("code"):
        warn_if_a_round_is_open(taught(code))
        show(code, table)
        return redirect(url_for("classes.teach", code=code), 303)
    # A double click sends the same ticket twice.
    teacher, key = visitor(), digest("class", ticket()) if "ticket" in request.form else new_token()
    hers = [classes.get(code) for code in classes.taught_by(teacher, CLASSES_OFFERED)]
    row = next((one for one in hers if one and one.teacher_key == key), None)
    if hers and not row and "another" not in request.form:
        return make_response(render_template("classes/another.html", ticket=new_token()))
    if not row:
        count_new_game()
        row = StoredClass(new_code(), teacher, key, path_of(table.deal))
        while not classes.add(row):
            row = row._replace(code=new_code())
        show(row.code, table)
    return redirect(url_for("classes.teach", code=row.code, _anchor="invite"), 303)


@blueprint.route("/class/<code>/invite", methods=["GET", "POST"])
def invite(code: str) -> str:
    row = taught(code)
    if request.method == "POST":
        pick_url(request.form.get("address", ""))
    link = shared(url_for("classes.follow", code=code))
    return render_template(
        "classes/invite.html",
        code=code,
        link=link,
        urls=urls_to_pick_from(site().settings),
        teacher_link=shared(url_for("classes.take_over", code=code, key=row.teacher_key)),
    )


@blueprint.post("/class/<code>/end")
def end(code: str) -> Response:
    shown = table_at(taught(code).link)
    classes.delete(code)
    rooms().publish(code, lambda language: ENDED)
    return redirect(shown.link(shown.step), 303)


@blueprint.route("/class/<code>/take/<key>", methods=["GET", "POST"])
def take_over(code: str, key: str) -> str | Response:
    row = classes.get(code)
    if not row or not secrets.compare_digest(row.teacher_key.encode(), key.encode()):
        abort(404, _("That teacher’s link is incomplete, or its class has ended."))
    if request.method != "POST":
        return render_template("classes/take.html", code=code)
    classes.hand_over(code, visitor())
    return redirect(url_for("classes.teach", code=code), 303)
