"""The teacher at her class's table."""

from flask import Blueprint, abort, render_template, request

from webapp.classes.class_table import TeacherTable
from webapp.classes.state import state
from webapp.classes.teaching import is_behind, show, taught, warn_if_a_round_is_open
from webapp.store.classes import AT_TABLE, StoredClass
from webapp.tables.links import (
    stage_at,
    stage_within,
)
from webapp.tables.log import log_page
from webapp.web.params import whole_number
from webapp.web.site import site

blueprint = Blueprint("teach", __name__)


@blueprint.get("/class/<code>")
def table(code: str) -> str:
    row = taught(code)
    template, values = state().screens.teachers(row)
    return render_template("classes/teacher.html", stage=template, **values, **attendance(row))


@blueprint.post("/class/<code>")
def move(code: str) -> str:
    row = taught(code)
    if is_behind(row):
        return state().screens.teachers(row).html()
    warn_if_a_round_is_open(row)
    shown = stage_at(row.link)
    deal, scene, lesson = shown.deal, shown.scene, shown.lesson
    number = whole_number(request.args.get("scene", "")) or 0
    if scene and 1 <= number <= len(lesson.scenes):
        scene = lesson.scenes[number - 1]
        deal = lesson.deals[scene]
    stage = stage_within(deal, scene, request.args, lesson=lesson).asking_first()
    if stage.none_to_ask:
        abort(409, stage.sentence)
    return state().screens.teachers(show(code, stage)).html()


@blueprint.get("/class/<code>/count")
def count(code: str) -> str:
    return render_template("classes/count.html", **attendance(taught(code)))


def attendance(row: StoredClass) -> dict[str, int | None]:
    answered = (
        site().classes.tally(row).total()
        if row.phase == AT_TABLE and stage_at(row.link).asked
        else None
    )
    return {"present": state().rooms.present(row.code), "answered": answered}


@blueprint.get("/class/<code>/log")
def log(code: str) -> str:
    row = taught(code)
    return log_page(TeacherTable(row, stage_at(row.link)))
