"""The class's table, as its teacher and its students see it."""

from collections import Counter

from flask import render_template

from webapp.classes.rooms import Frame
from webapp.games.lessons import Scene
from webapp.store.classes import ClassStore, StoredClass
from webapp.tables.stage import Stage
from webapp.web import language
from webapp.web.links import link_to


class TeacherTable(Stage):
    def __init__(self, row: StoredClass, shown: Stage) -> None:
        super().__init__(shown.deal, shown.step, shown.scene, shown.ask)
        self.row = row

    def address(self, scene: Scene | None, **query: object) -> str:
        # By number, since a scene's name would answer its question.
        if scene:
            query["scene"] = self.presenter.lesson.index(scene) + 1
        return link_to("teach.table", code=self.row.code, **query)


class StudentTable(Stage):
    """The teacher's step, or an earlier one."""

    def __init__(self, row: StoredClass, shown: Stage, step: int | None = None) -> None:
        step = shown.step if step is None else min(step, shown.step)
        super().__init__(shown.deal, step, shown.scene, shown.ask if step == shown.step else "")
        self.row = row
        self.live = shown
        self.last = shown.step

    def address(self, scene: Scene | None, **query: object) -> str:
        return link_to("follow.table", code=self.row.code, step=query["step"])

    def link(self, step: int, ask: str = "") -> str:
        """What is asked is up to the teacher."""
        return super().link(step)

    @property
    def is_live(self) -> bool:
        return self.step == self.live.step


def with_tally(table: TeacherTable | StudentTable, store: ClassStore) -> dict[str, object]:
    """What a template needs to draw a class's table."""
    is_revealed = table.asked and not table.is_open
    return {"table": table, "tally": store.tally(table.row) if is_revealed else Counter()}


def frame_of(table: StudentTable, store: ClassStore, spoken: language.Language) -> Frame:
    with language.speaking(spoken):
        shown = with_tally(table, store)
        return Frame("table", render_template("classes/student_stage.html", mode="follow", **shown))
