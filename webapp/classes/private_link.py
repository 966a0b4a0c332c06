"""The private link that brings a teacher's classes and lessons to another browser."""

import secrets

from flask import abort, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.classes.access import blueprint, class_taught, taught_classes
from webapp.store import classes, teachers
from webapp.web.language import _
from webapp.web.rooms import rooms
from webapp.web.sharing import shared
from webapp.web.visitors import count_new_game, known_visitor, new_token, visitor


def private_link(teacher: str) -> str:
    return shared(url_for("classes.bring_here", key=teachers.key_of(teacher))).url


def _teacher_meant() -> str:
    """A browser can act for several, so a class's code may say which."""
    if code := request.args.get("code"):
        return class_taught(code).teacher
    if not teachers.key_of(teacher := teachers.teacher_at(known_visitor() or "")):
        abort(404, _("This browser has no classes or lessons yet, and so no private link."))
    return teacher


@blueprint.get("/teacher")
def show_link() -> str:
    return render_template("classes/private_link_page.html", teacher=_teacher_meant())


@blueprint.route("/teacher/replace", methods=["GET", "POST"])
def replace_link() -> str | Response:
    """Shut every other browser out. GET asks first."""
    teacher = _teacher_meant()
    if request.method != "POST":
        return render_template("classes/replace_link.html")
    count_new_game()
    teachers.shut_others_out(visitor(), teacher)
    for row in taught_classes():
        rooms().tell_teacher(row.code, is_news=True)
    return redirect(url_for("classes.show_link", replaced=1), 303)


@blueprint.route("/teacher/<key>", methods=["GET", "POST"])
def bring_here(key: str) -> str | Response:
    teacher = teachers.with_key(key) or abort(404, _no_such_link())
    if request.method != "POST":
        return render_template("classes/take.html", ticket=new_token())
    teachers.admit(visitor(), teacher)
    return redirect(url_for("home.home", _anchor="carry-on"), 303)


@blueprint.route("/class/<code>/take/<key>", methods=["GET", "POST"])
def take_over(code: str, key: str) -> str | Response:
    """Hand over one class, by a link that a teacher has kept for that class alone."""
    row = classes.get(code)
    if not row or not secrets.compare_digest(row.teacher_key.encode(), key.encode()):
        abort(404, _no_such_link())
    if request.method != "POST":
        return render_template("classes/take.html", code=code, ticket=new_token())
    classes.change(code, teacher=teachers.new_owner(visitor()))
    return redirect(url_for("classes.teach", code=code), 303)


def _no_such_link() -> str:
    return _("That teacher’s link is incomplete, or has been replaced.")
