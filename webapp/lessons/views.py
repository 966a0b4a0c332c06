"""The editor of a teacher's own lesson."""

import re

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation import limits
from simulation.messages import InputError
from webapp.export.views import saved_file
from webapp.lessons.draft import Clash, Draft, Typing, copy_of, draft_named, own_drafts, scene_at
from webapp.store.drafts import StoredDraft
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


def _to_editor(draft: Draft, row: str = "", unmoved: int | None = None) -> Response:
    anchor = f"scene-{row}" if row and not unmoved else ""
    return redirect(url_for("lessons.editor", id=draft.id, unmoved=unmoved, _anchor=anchor), 303)


@blueprint.get("/lesson")
def editor() -> str:
    if wants_fragment():
        return _drawn("lessons/saved.html", _draft())
    others = [one for one in own_drafts() if not one.is_deleted]
    return _drawn("lessons/editor.html", _draft(), ticket=new_token(), others=others)


@blueprint.post("/lesson")
def edit() -> str | Response:
    """Save one form of the editor, and do what any button that sent it asks."""
    form, draft = request.form, _draft()
    row, action = form.get("row", ""), form.get("action", "")
    is_out_of_date = form.get("order", draft.order) != draft.order
    if clash := _take_what_was_typed(draft, row, action):
        template = "lessons/saved.html" if wants_fragment() else "lessons/clash_page.html"
        return make_response(_drawn(template, draft, saved_row=row, clash=clash), 409)
    if "switched" in form:
        draft.set_questions("asks" in form)
    # A move that is sent twice, or from a page that shows another order, moves nothing.
    is_moved = action in ("earlier", "later")
    if is_moved and not is_out_of_date and row in draft.rows:
        draft.move(row, -1 if action == "earlier" else 1)
    elif action == "remove" and row in draft.rows:
        draft.remove(row)
    draft.bring_back(form.get("undo", ""))
    # Whoever goes on typing in a lesson that another tab has deleted still wants it.
    draft.is_deleted = action == "delete"
    draft.save()
    if wants_fragment():
        return _drawn("lessons/saved.html", draft, saved_row=row, is_out_of_date=is_out_of_date)
    return _to_editor(draft, row, unmoved=1 if is_moved and is_out_of_date else None)


def _take_what_was_typed(draft: Draft, row: str, action: str) -> Clash | None:
    form = request.form
    if "title" in form:
        typed = " ".join(form["title"].split())
        return draft.retitle(form.get("given", ""), typed, Typing(ticket(), action == "mine"))
    if "caption" not in form or (action == "remove" and row not in draft.rows):
        return None
    if not re.fullmatch(r"[\w-]{1,32}", row):
        abort(400)
    return draft.write(row, *_scene_given_and_typed(), Typing(ticket(), action == "mine"))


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
        draft.insert(len(draft.scenes), new)
        draft.save()
    return make_response(render_template("lessons/added.html", draft=draft))


@blueprint.post("/lesson/copy")
def copy() -> Response:
    """Start another lesson: a copy of the one that a link names, or else an empty one."""
    title, scenes = "", list[PackedScene]()
    if link := request.form.get("link"):
        shown = table_at(link)
        table = shown.real or shown
        lesson = table.lesson or abort(404, _("There is no page at this address."))
        title, scenes = lesson.title if lesson.code else table.title, copy_of(lesson)
    # One that is still just so is used again, so that a double click makes no second.
    same = (one for one in own_drafts() if one.code == code_of(scenes, title))
    draft = next(same, None) or Draft(StoredDraft("", new_token(), code_of(scenes, title)))
    draft.is_deleted = False
    draft.save()
    return _to_editor(draft)
