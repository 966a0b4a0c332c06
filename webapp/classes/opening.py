"""Starting a class, inviting to it, handing it over, finishing for the day and deleting it."""

import time
from contextlib import suppress

import gevent
from flask import make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation import limits
from webapp.classes.access import CLASSES_OFFERED, blueprint, class_taught, new_code
from webapp.classes.class_list import typed_name
from webapp.classes.moving import announce, show, warn_if_they_are_at_work
from webapp.store import classes, teachers
from webapp.store.classes import StoredClass
from webapp.store.database import StoreError
from webapp.tables.links import path_of, table_at
from webapp.web.network import is_shut, let_others_in, may_switch_network
from webapp.web.rooms import ENDED, rooms, teachers_room
from webapp.web.sharing import pick_url, shared, urls_to_pick_from
from webapp.web.site import site
from webapp.web.visitors import count_new_game, digest, known_visitor, new_token, ticket, visitor

#: The time for news to reach a phone that has a stream, and one that keeps asking instead.
_SECONDS_BY_STREAM, _SECONDS_BY_ASKING = 0.3, 2.5


@blueprint.post("/class")
def start() -> Response:
    """Show a step to a new class, or to the one named."""
    table = table_at(request.form["link"])
    if code := request.form.get("code"):
        warn_if_they_are_at_work(class_taught(code))
        show(code, table)
        rooms().tell_teacher(code, is_news=True)
        return redirect(url_for("classes.teach", code=code), 303)
    # A double click sends the same ticket twice.
    device, key = visitor(), digest("class", ticket()) if "ticket" in request.form else new_token()
    hers = classes.taught_by(device, CLASSES_OFFERED)
    row = next((one for one in hers if one.teacher_key == key), None)
    if hers and not row and "another" not in request.form:
        return make_response(render_template("classes/another.html", ticket=new_token()))
    if not row:
        count_new_game()
        row = StoredClass(new_code(), teachers.new_owner(device), key, path_of(table.deal))
        while not classes.add(row):
            row = row._replace(code=new_code())
        show(row.code, table)
    return redirect(url_for("classes.teach", code=row.code, _anchor="invite"), 303)


@blueprint.route("/class/<code>/invite", methods=["GET", "POST"])
def invite(code: str) -> str:
    row = class_taught(code)
    if request.method == "POST":
        pick_url(request.form.get("address", ""))
    link = shared(url_for("classes.follow", code=code))
    return render_template(
        "classes/invite.html",
        code=code,
        link=link,
        urls=urls_to_pick_from(site().settings),
        row=row,
    )


@blueprint.post("/class/<code>/name")
def name(code: str) -> Response:
    class_taught(code)
    classes.change(code, name=typed_name())
    return redirect(url_for("classes.class_list", code=code), 303)


@blueprint.post("/class/<code>/finish")
def finish(code: str) -> Response:
    classes.change(class_taught(code).code, is_finished=True)
    announce(code)
    if site().was_opened_by_button and may_switch_network() and not _is_any_live():
        gevent.sleep(_SECONDS_BY_ASKING if rooms().has_askers(code) else _SECONDS_BY_STREAM)
        let_others_in(False)
    return redirect(url_for("home.home", finished=code), 303)


def _is_any_live() -> bool:
    lately = time.time() - 3600 * limits.SEAT_HOURS
    moved = classes.unfinished()
    return any(touched > lately or rooms().present(code) for code, touched in moved.items())


@blueprint.post("/class/<code>/resume")
def resume(code: str) -> tuple[str, int]:
    classes.change(class_taught(code).code, is_finished=False)
    classes.keep_alive(code)
    announce(code)
    return "", 204


def note_guests() -> None:
    """Remember that she let other devices in, so that her screen can say when they are shut out."""
    with suppress(StoreError):
        for row in classes.taught_by(known_visitor() or "", CLASSES_OFFERED):
            if not row.is_finished:
                classes.change(row.code, has_guests=not is_shut())
            rooms().tell_teacher(row.code)


@blueprint.route("/class/<code>/end", methods=["GET", "POST"])
def delete(code: str) -> str | Response:
    """Delete a class. GET asks first."""
    row = class_taught(code)
    if request.method != "POST":
        return render_template("classes/delete.html", row=row)
    classes.delete(code)
    for room in (code, teachers_room(code)):
        rooms().publish(room, lambda language: ENDED)
    shown = table_at(row.link)
    return redirect(shown.link(shown.step), 303)
