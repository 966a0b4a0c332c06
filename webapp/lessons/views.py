"""The editor of a teacher's own lesson."""

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation import limits
from simulation.messages import InputError
from webapp.export.views import saved_file
from webapp.lessons.draft import Draft, copy_of, scene_at
from webapp.tables.asking import REVEAL
from webapp.tables.lesson_codes import check_limits, code_of, draft_in, lesson_of, longest_code
from webapp.tables.links import permanent, presenters_served, table_at, table_in
from webapp.tables.stepping import asking_first, at_step, scene_asks
from webapp.tables.table import Table
from webapp.web.language import _, translated
from webapp.web.rendering import wants_fragment
from webapp.web.sharing import shared
from webapp.web.visitors import new_token, ticket

blueprint = Blueprint("lessons", __name__)

_LONGEST_SAFE_LINK = 2_000


def _first_steps(draft: Draft) -> list[Table]:
    lesson = lesson_of(draft.scenes, presenters_served(), code_of(draft.scenes))
    return [table_in(lesson, scene) for scene in lesson.deals]


def _why_no_link(draft: Draft) -> str:
    try:
        check_limits(draft.scenes, code_of(draft.scenes))
    except InputError as error:
        return translated(error.message)
    return ""


def _drawn(template: str, draft: Draft, **values: object) -> str:
    # A scene that asks is pictured with its own answer, and not with the match before.
    tables = [at_step(t, t.step, REVEAL) if scene_asks(t) else t for t in _first_steps(draft)]
    room_used = len(code_of(draft.scenes)) / longest_code(), len(tables) / limits.LESSON_SCENES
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


@blueprint.get("/lesson")
def editor() -> str:
    return _drawn("lessons/editor.html", Draft(), ticket=new_token())


@blueprint.post("/lesson")
def edit() -> str | Response:
    """Save one scene's form, and do what any button that sent it asks."""
    form, draft, told = request.form, Draft(), ""
    row, action = form.get("row", ""), form.get("action", "")
    # A press is ignored if it was made on a page that is out of date, or has been sent twice.
    is_in_order = form.get("order") == draft.order and row in draft.rows
    if "caption" in form and (row in draft.rows or action != "remove"):
        given = draft_in(form["scene"])[0]
        typed = given._replace(caption=" ".join(form["caption"].split()), asks="asks" in form)
        told = draft.write(row, given, typed, ticket())
    if action in ("earlier", "later") and is_in_order:
        draft.move(row, -1 if action == "earlier" else 1)
    elif action == "remove" and is_in_order:
        draft.remove(row)
    elif action == "undo":
        draft.bring_back()
    draft.save()
    if wants_fragment():
        return _drawn("lessons/saved.html", draft, saved_row=row, told=told)
    return redirect(url_for("lessons.editor", _anchor=row and f"scene-{row}"), 303)


@blueprint.get("/lesson/<any(open, file):use>")
def use(use: str) -> Response:
    """Open the lesson as it is now, or save it as a file."""
    draft = Draft()
    if not draft.scenes or (use == "open" and _why_no_link(draft)):
        return redirect(url_for("lessons.editor"))
    first = asking_first(_first_steps(draft)[0])
    return saved_file(first.presenter, first) if use == "file" else redirect(first.here)


@blueprint.post("/lesson/scenes")
def add() -> Response:
    draft, new = Draft(), scene_at(table_at(request.form["link"]))
    # A press that is sent twice adds one scene.
    if draft.scenes[-1:] != [new]:
        draft.scenes.append(new)
        draft.save()
    return make_response(render_template("lessons/added.html", count=len(draft.scenes)))


@blueprint.post("/lesson/copy")
def copy() -> str | Response:
    lesson, how = table_at(request.form["link"]).lesson, request.form.get("how")
    draft, copied = Draft(), copy_of(lesson or abort(404, _("There is no page at this address.")))
    if draft.scenes not in ([], copied) and not how:
        return render_template("lessons/copy.html")
    draft.scenes, draft.removed = [*draft.scenes, *copied] if how == "add" else copied, ""
    draft.save()
    return redirect(url_for("lessons.editor"), 303)
