"""The editor of a teacher's own lesson."""

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation import limits
from simulation.messages import InputError
from webapp.export.views import saved_file
from webapp.lessons import draft
from webapp.rounds.links import shown_by
from webapp.tables.asking import REVEAL
from webapp.tables.lesson_codes import (
    Written,
    check_limits,
    code_of,
    draft_in,
    lesson_of,
    longest_code,
)
from webapp.tables.links import linked_stage
from webapp.tables.stage import Stage
from webapp.web.language import _, translated
from webapp.web.sharing import shared
from webapp.web.site import site
from webapp.web.visitors import count_new_game, known_visitor, visitor

blueprint = Blueprint("lessons", __name__)

_LONGEST_SAFE_LINK = 2_000
#: Room for every caption twice over, in any script.
_MOST_BYTES = 490_000


def _scenes() -> list[Written]:
    code = site().drafts.get(known_visitor() or "")
    return draft_in(code) if code else []


def _save(scenes: list[Written]) -> None:
    """Even where it is too full for a link, which she may yet put right."""
    check_limits(scenes, "")
    count_new_game()
    site().drafts.put(visitor(), code_of(scenes) if scenes else "")


def _why_no_link(scenes: list[Written]) -> str:
    try:
        draft.checked_code(scenes)
    except InputError as error:
        return translated(error.message)
    return ""


def _stages(scenes: list[Written]) -> list[Stage]:
    """A scene that asks is pictured with its own answer, and not with the match before."""
    lesson = lesson_of(scenes, site().presenters, code_of(scenes))
    stages = (Stage(deal, s.first, s, lesson=lesson) for s, deal in lesson.deals.items())
    return [
        Stage(stage.deal, stage.step, stage.scene, REVEAL, lesson=lesson)
        if stage.scene_asks
        else stage
        for stage in stages
    ]


def _page(scenes: list[Written], status: int = 200, **values: object) -> Response:
    stages = _stages(scenes)
    html = render_template(
        "lessons/editor.html",
        rows=list(zip(draft.rows_of(scenes), scenes, stages, strict=True)),
        order=draft.order_of(scenes),
        link=shared(stages[0].path) if stages else None,
        too_full=_why_no_link(scenes),
        room_used=max(len(code_of(scenes)) / longest_code(), len(scenes) / limits.LESSON_SCENES),
        longest_safe_link=_LONGEST_SAFE_LINK,
        can_undo=bool(site().drafts.removed(known_visitor() or "")),
        **values,
    )
    return make_response(html, status)


@blueprint.get("/lesson")
def editor() -> Response:
    return _page(_scenes())


@blueprint.post("/lesson")
def edit() -> Response:
    request.max_content_length = _MOST_BYTES
    form, stored = request.form, _scenes()
    typed = draft.edited(stored, form)
    if "overrule" not in form and (clashes := draft.clashes(stored, form)):
        return _page(typed, 409, clashes=clashes)
    try:
        scenes = _rearranged(typed)
    except InputError as error:
        return _page(typed, 400, error=translated(error.message))
    if "HX-Request" in request.headers:
        return _page(scenes)
    if scenes and "file" in form:
        first = _stages(scenes)[0]
        return saved_file(
            Stage(first.deal, first.step, first.scene, lesson=first.lesson).asking_first()
        )
    if scenes and "open" in form and not _why_no_link(scenes):
        return redirect(_stages(scenes)[0].path, 303)
    moved = form.get("earlier") or form.get("later")
    return redirect(url_for("lessons.editor", _anchor=moved and f"scene-{moved}"), 303)


def _rearranged(typed: list[Written]) -> list[Written]:
    """Move, remove or bring back a scene, and save the whole."""
    scenes, owner = draft.rearranged(typed, request.form), known_visitor() or ""
    removed = site().drafts.removed(owner)
    if len(scenes) < len(typed):
        at = draft.rows_of(typed).index(request.form["remove"])
        removed = f"{at} {code_of([typed[at]])}"
    elif "undo" in request.form and removed:
        place, code = removed.split()
        scenes[int(place) : int(place)], removed = draft_in(code), ""
    _save(scenes)
    site().drafts.set_removed(owner, removed)
    return scenes


@blueprint.post("/lesson/scenes")
def add() -> Response:
    stage = shown_by(request.form.get("link", ""))
    if not isinstance(stage, Stage):
        abort(400)
    scenes, new = _scenes(), draft.scene_at(stage)
    # A press that is sent twice adds one scene.
    if scenes[-1:] != [new]:
        scenes.append(new)
        _save(scenes)
    html = render_template("lessons/added.html", count=len(scenes))
    return make_response(html, {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"})


@blueprint.post("/<deal:path>/copy")
def copy(path: str) -> str | Response:
    stage = linked_stage(path, {})
    if not stage.scene:
        abort(404, _("There is no page at this address."))
    own, copied, how = _scenes(), draft.copy_of(stage.lesson), request.form.get("how")
    if own and own != copied and not how:
        return render_template("lessons/copy.html")
    _save([*own, *copied] if how == "add" else copied)
    return redirect(url_for("lessons.editor"), 303)
