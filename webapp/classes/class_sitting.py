"""A student's own way through the class's round."""

from flask import url_for

from simulation.playing.rounds import PUZZLES
from webapp.classes.state import state
from webapp.rounds.sitting import Sitting
from webapp.store.classes import StoredClass
from webapp.store.rounds import StoredAnswer
from webapp.web.links import link_under
from webapp.web.rendering import Screen
from webapp.web.site import site
from webapp.web.visitors import count_new_game


def enrolled(row: StoredClass, student: str) -> int | None:
    """His number in the class."""
    if not site().classes.label(row.code, student):
        count_new_game()
        site().classes.enrol(row.code, student)
    return site().classes.label(row.code, student)


class ClassSitting(Sitting):
    def __init__(self, row: StoredClass, student: str) -> None:
        answers = site().class_rounds.answers_of(row.code, row.round, student)
        super().__init__(*state().screens.round(row.code, row.round), answers)
        self._row = row
        self._student = student

    def link(self, **query: object) -> str:
        path = url_for("follow.table", code=self._row.code)
        return link_under(path, "", {"round": self._row.round, **query})

    def keep(self, answer: StoredAnswer) -> StoredAnswer:
        if not self.answers:
            enrolled(self._row, self._student)
            # Homework keeps a class from ending.
            site().classes.keep_alive(self._row.code)
        site().class_rounds.answer(self._row.code, self._row.round, self._student, answer)
        return answer

    def result(self, latest: Sitting) -> Screen:
        return self.screen(
            "classes/finished.html",
            marks=latest.marks,
            first_score=None if latest is self else sum(self.marks),
            again=self.link_to_repeat,
            onward=self.link(at=PUZZLES + 1),
            has_list=site().seats.has_list(self._row.code),
        )

    def screen(self, template: str, **values: object) -> Screen:
        values |= {"row": self._row, "mode": "follow", "revision": self._row.revision}
        return Screen(template, values)
