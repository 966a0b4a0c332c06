"""The class's table, as its teacher and its students see it."""

from flask import render_template, url_for

from webapp.classes.rooms import Frame
from webapp.games.lessons import Scene
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.tables.stage import Stage
from webapp.web.links import link_under
from webapp.web.visitors import digest


class TeacherTable(Stage):
    def __init__(self, row: StoredClass, shown: Stage) -> None:
        super().__init__(shown.deal, shown.step, shown.scene, shown.ask, lesson=shown.lesson)
        self.row = row

    def address(self, scene: Scene | None, **query: object) -> str:
        # By number, since a scene's name would answer its question.
        if scene:
            query["scene"] = self.lesson.scenes.index(scene) + 1
        # A tab that has fallen behind is known by its revision.
        query["revision"] = self.row.revision
        query["ask_first"] = 1 if self.row.phase == IN_ROUND else ""
        return link_under(url_for("teach.table", code=self.row.code), "", query)

    @property
    def back(self) -> str | None:
        """A revealed question stays so, and Back passes over its open form."""
        if self.asked and self.step == self.first and self.scene_asks:
            return self.scene_link(-1, True)
        return super().back


class StudentTable(Stage):
    """The teacher's step, or an earlier one."""

    def __init__(self, row: StoredClass, shown: Stage, step: int | None = None) -> None:
        step = shown.step if step is None else min(step, shown.step)
        ask = shown.ask if step == shown.step else ""
        super().__init__(shown.deal, step, shown.scene, ask, lesson=shown.lesson)
        self.row = row
        self.live = shown
        self.last = shown.step
        self.showing = showing(row, shown)

    def address(self, scene: Scene | None, **query: object) -> str:
        return url_for("follow.table", code=self.row.code, step=query["step"], showing=self.showing)

    def link(self, step: int, ask: str = "") -> str:
        """What is asked is up to the teacher."""
        return super().link(step)

    @property
    def is_live(self) -> bool:
        return self.step == self.live.step


def showing(row: StoredClass, shown: Stage) -> str:
    """Changes with the deal or the scene, and does not tell which they are."""
    return digest(row.teacher_key, shown.path, shown.deal.line)[:8]


def table_frame(template: str, values: dict[str, object]) -> Frame:
    return Frame("table", render_template(template, **values))
