"""The editor of a teacher's own lesson."""

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation import limits
from simulation.messages import InputError
from webapp.export.views import saved_file
from webapp.lessons.draft import Draft, copy_of, draft_named, own_drafts, scene_at
from webapp.tables.asking import REVEAL
from webapp.tables.lesson_codes import (
    PackedLesson,
    PackedScene,
    check_limits,
    code_of,
    draft_in,
    lesson_of,
    longest_code,
)
from webapp.tables.links import permanent, presenters_served, table_at, table_in
from webapp.tables.stepping import asking_first, at_step, scene_asks
from webapp.tables.table import Table
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.rendering import wants_fragment
from webapp.web.sharing import shared
from webapp.web.visitors import new_token, ticket

blueprint = Blueprint("lessons", __name__)

_LONGEST_SAFE_LINK = 2_000


def _draft() -> Draft:
    return draft_named(request.values.get("id"))


def _first_steps(draft: Draft) -> list[Table]:
    lesson = lesson_of(PackedLesson(draft.scenes, draft.title), presenters_served(), draft.code)
    return [table_in(lesson, scene) for scene in lesson.deals]


def _why_no_link(draft: Draft) -> str:
    try:
        check_limits(draft.scenes, draft.code)
    except InputError as error:
        return translated(error.message)
    return ""


def _drawn(template: str, draft: Draft, **values: object) -> str:
    # A scene that asks is pictured with its own answer, and not with the match before.
    tables = [at_step(t, t.step, REVEAL) if scene_asks(t) else t for t in _first_steps(draft)]
    room_used = len(draft.code) / longest_code(), len(tables) / limits.LESSON_SCENES
    return render_template(
        template,
        draft=draft,
        rows=list(zip(draft.rows, draft.scenes, tables, strict=True)),
        code_of=code_of,
        link=shared(permanent(tables[0], tables[0].scene)) if tables else None,
        too_full=_why_no_link(draft),
        room_used=max(room_used),
        longest_safe_link=_LONGEST_SAFE_LINK,
        **values,
    )


def _to_editor(draft: Draft, row: str = "") -> Response:
    return redirect(url_for("lessons.editor", id=draft.id, _anchor=row and f"scene-{row}"), 303)


@blueprint.get("/lesson")
def editor() -> str:
    if wants_fragment():
        return _drawn("lessons/saved.html", _draft())
    others = [one for one in own_drafts() if not one.is_deleted]
    return _drawn("lessons/editor.html", _draft(), ticket=new_token(), others=others)


@blueprint.post("/lesson")
def edit() -> str | Response:
    """Save one form of the editor, and do what any button that sent it asks."""
    form, draft, told = request.form, _draft(), ""
    row, action = form.get("row", ""), form.get("action", "")
    # A press is ignored if it was made on a page that is out of date, or has been sent twice.
    is_in_order = form.get("order") == draft.order and row in draft.rows
    if "caption" in form and (row in draft.rows or action != "remove"):
        told = draft.write(row, *_scene_given_and_typed(), ticket())
    if "title" in form:
        told = draft.retitle(form.get("given", ""), " ".join(form["title"].split()), ticket())
    if "switched" in form:
        draft.set_questions("asks" in form)
    if action in ("earlier", "later") and is_in_order:
        draft.move(row, -1 if action == "earlier" else 1)
    elif action == "remove" and is_in_order:
        draft.remove(row)
    draft.bring_back(form.get("undo", ""))
    # Whoever goes on typing in a lesson that another tab has deleted still wants it.
    draft.is_deleted = action == "delete"
    draft.save()
    if wants_fragment():
        return _drawn("lessons/saved.html", draft, saved_row=row, told=told)
    return _to_editor(draft, row)


def _scene_given_and_typed() -> tuple[PackedScene, PackedScene]:
    form = request.form
    given = next(iter(draft_in(form["scene"]).scenes), None) or abort(400)
    steps = whole_number(form.get("steps", ""))
    steps = given.steps if steps is None else min(steps, limits.SCENE_STEPS)
    return given, given._replace(caption=" ".join(form["caption"].split()), steps=steps)


@blueprint.get("/lesson/<any(open, file):use>")
def use(use: str) -> Response:
    """Open the lesson as it is now, or save it as a file."""
    draft = _draft()
    if not draft.scenes or (use == "open" and _why_no_link(draft)):
        return _to_editor(draft)
    first = asking_first(_first_steps(draft)[0])
    return saved_file(first.presenter, first) if use == "file" else redirect(first.here)


@blueprint.post("/lesson/scenes")
def add() -> Response:
    """Add a scene to the lesson that was last worked on."""
    draft, new = _draft(), scene_at(table_at(request.form["link"]), request.form)
    if new.asks or draft.asks:
        new = new._replace(asks=True)
    # A press that is sent twice adds one scene.
    if draft.scenes[-1:] != [new]:
        draft.scenes.append(new)
        draft.save()
    return make_response(render_template("lessons/added.html", draft=draft))


@blueprint.post("/lesson/copy")
def copy() -> Response:
    """Start another lesson: a copy of the one that a link names, or else an empty one."""
    title, scenes = "", list[PackedScene]()
    if link := request.form.get("link"):
        table = table_at(link)
        lesson = table.lesson or abort(404, _("There is no page at this address."))
        title, scenes = lesson.title if lesson.code else table.title, copy_of(lesson)
    # One that is still just so is used again, so that a double click makes no second.
    same = (one for one in own_drafts() if one.code == code_of(scenes, title))
    draft = next(same, None) or draft_named(new_token())
    draft.scenes, draft.title, draft.is_deleted = scenes, title, False
    draft.save()
    return _to_editor(draft)
