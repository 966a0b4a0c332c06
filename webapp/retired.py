"""Released names that the project no longer uses, kept for the programs that do."""

from collections import Counter

from flask import abort

from webapp.classes.class_table import StudentTable, TeacherTable
from webapp.classes.rooms import Frame
from webapp.classes.teacher_views import chosen_to_show
from webapp.odds.growing_surveys import GrowingSurveys
from webapp.site import site
from webapp.store.classes import StoredClass
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import linked_deal, stage_at
from webapp.tables.stage import Stage
from webapp.tables.stored import Resumable
from webapp.web.language import Language

Runs = GrowingSurveys


def stored_deal(path: str, rule_set: str, line: str) -> Deal:
    return linked_deal(path, {"rules": rule_set, "line": line})


def game_address(row: StoredGame) -> str:
    return Resumable(stored_deal(row.deal, row.rule_set, row.line), row).link


def chosen_link() -> str:
    chosen = chosen_to_show()
    if not isinstance(chosen, Stage):
        abort(400)
    return chosen.here


class ClassStage(Stage):
    def __init__(self, row: StoredClass, shown: Stage, step: int, ask: str) -> None:
        super().__init__(shown.deal, step, shown.scene, ask)
        self.row = row

    @property
    def tally(self) -> Counter[str]:
        return site().classes.tally(self.row)


class TeacherStage(TeacherTable):
    tally = ClassStage.tally

    def __init__(self, row: StoredClass) -> None:
        super().__init__(row, stage_at(row.link))


class StudentStage(StudentTable):
    tally = ClassStage.tally

    def __init__(self, row: StoredClass, step: int | None = None) -> None:
        super().__init__(row, stage_at(row.link), step)


def live_frame(row: StoredClass, spoken: Language) -> Frame:
    return site().screens.frame(row, spoken)
