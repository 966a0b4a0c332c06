"""The class's table, as its teacher and its students see it."""

from collections import Counter
from urllib.parse import parse_qsl, urlencode

from flask import render_template

from webapp import language
from webapp.classes.rooms import Frame
from webapp.games.lessons import Scene
from webapp.site import site
from webapp.stage import Stage, linked_stage
from webapp.store.classes import StoredClass


def stage_at(link: str) -> Stage:
    path, _, query = link.partition("?")
    return linked_stage(path, dict(parse_qsl(query)))


class ClassStage(Stage):
    def __init__(self, row: StoredClass, shown: Stage, step: int, ask: str) -> None:
        super().__init__(shown.deal, step, shown.scene, ask)
        self.row = row

    @property
    def tally(self) -> Counter[str]:
        return site().classes.tally(self.row)


class TeacherStage(ClassStage):
    def __init__(self, row: StoredClass) -> None:
        shown = stage_at(row.link)
        super().__init__(row, shown, shown.step, shown.ask)

    def address(self, scene: Scene | None, **query: object) -> str:
        # By number, since a scene's name would answer its question.
        if scene:
            query["scene"] = self.presenter.lesson.index(scene) + 1
        return f"/class/{self.row.code}?{urlencode(query)}"


class StudentStage(ClassStage):
    """The teacher's step, or an earlier one."""

    def __init__(self, row: StoredClass, step: int | None = None) -> None:
        shown = stage_at(row.link)
        step = shown.step if step is None else min(step, shown.step)
        super().__init__(row, shown, step, shown.ask if step == shown.step else "")
        self.live = shown
        self.last = shown.step

    def address(self, scene: Scene | None, **query: object) -> str:
        return f"/join/{self.row.code}?step={query['step']}"

    @property
    def is_live(self) -> bool:
        return self.step == self.live.step


def live_frame(row: StoredClass, spoken: language.Language) -> Frame:
    with language.speaking(spoken):
        return Frame("table", render_template("class/student_stage.html", table=StudentStage(row)))
