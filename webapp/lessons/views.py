"""The editor of a teacher's own lesson."""

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation import limits
from simulation.messages import InputError
from webapp.lessons import draft
from webapp.rounds.links import shown_by
from webapp.tables.lesson_codes import Written, code_of, lesson_of, longest_code, written_in
from webapp.tables.links import linked_stage
from webapp.tables.stage import Stage
from webapp.web.language import _, translated
from webapp.web.sharing import shared
from webapp.web.site import site
from webapp.web.visitors import count_new_game, known_visitor, visitor

blueprint = Blueprint("lessons", __name__)

_LONGEST_SAFE_LINK = 2_000


def _scenes() -> list[Written]:
    code = site().drafts.get(known_visitor() or "")
    return written_in(code) if code else []


def _save(scenes: list[Written]) -> None:
    code = draft.checked_code(scenes)
    count_new_game()
    site().drafts.put(visitor(), code)


def _page(scenes: list[Written], error: str = "") -> Response:
    code = code_of(scenes)
    lesson = lesson_of(scenes, site().presenters, code)
    stages = [
        Stage(deal, scene.first, scene, lesson=lesson) for scene, deal in lesson.deals.items()
    ]
    html = render_template(
        "lessons/editor.html",
        rows=list(zip(draft.rows_of(scenes), scenes, stages, strict=True)),
        link=shared(stages[0].path) if stages else None,
        room_used=max(len(code) / longest_code(), len(scenes) / limits.LESSON_SCENES),
        longest_caption=limits.CAPTION_CHARACTERS,
        longest_safe_link=_LONGEST_SAFE_LINK,
        error=error,
    )
    return make_response(html, 400 if error else 200)


@blueprint.get("/lesson")
def editor() -> Response:
    return _page(_scenes())


@blueprint.post("/lesson")
def edit() -> Response:
    scenes = draft.rearranged(draft.edited(_scenes(), request.form), request.form)
    try:
        _save(scenes)
    except InputError as error:
        return _page(scenes, translated(error.message))
    if "HX-Request" in request.headers:
        return _page(scenes)
    if scenes and request.form.keys() & {"open", "file"}:
        lesson = lesson_of(scenes, site().presenters, code_of(scenes))
        link = lesson.path(lesson.scenes[0])
        return redirect(link if "open" in request.form else url_for("export.save", link=link), 303)
    moved = request.form.get("earlier") or request.form.get("later")
    return redirect(url_for("lessons.editor", _anchor=moved and f"scene-{moved}"), 303)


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
