"""A student's own way through the class's round."""

from dataclasses import dataclass

from flask import url_for

from simulation.playing.rounds import PUZZLES
from webapp.classes.scoreboard import round_of
from webapp.rounds.attempts import Progress, RoundAttempt
from webapp.rounds.puzzles import PosedPuzzle
from webapp.store import class_rounds, classes, seats
from webapp.store.classes import StoredClass
from webapp.store.rounds import StoredAnswer
from webapp.web.params import with_query
from webapp.web.rendering import Screen
from webapp.web.visitors import count_new_game


def enrolled(row: StoredClass, student: str) -> int | None:
    """Give a student's number in the class, which he gets now if he has none."""
    if not classes.label(row.code, student):
        count_new_game()
        classes.enrol(row.code, student)
    return classes.label(row.code, student)


@dataclass(frozen=True)
class ClassPuzzle(Screen):
    template = "classes/puzzle.html"
    row: StoredClass
    posed: PosedPuzzle
    progress: Progress


@dataclass(frozen=True)
class Finished(Screen):
    template = "classes/finished.html"
    row: StoredClass
    marks: list[bool]
    first_score: int | None  #: where the marks are those of a repeat
    again: str
    onward: str
    has_list: bool


class ClassAttempt(RoundAttempt[Screen]):
    def __init__(self, row: StoredClass, student: str) -> None:
        answers = class_rounds.answers_of(row.code, row.round, student)
        super().__init__(*round_of(row.code, row.round, student), answers)
        self._row = row
        self._student = student

    def link(self, **query: object) -> str:
        path = url_for("classes.follow", code=self._row.code)
        return with_query(path, round=self._row.round, **query)

    def keep(self, answer: StoredAnswer) -> StoredAnswer:
        if not self.answers:
            enrolled(self._row, self._student)
            # Homework keeps a class from ending.
            classes.keep_alive(self._row.code)
        class_rounds.answer(self._row.code, self._row.round, self._student, answer)
        return answer

    def result(self, latest: RoundAttempt[Screen]) -> Finished:
        return Finished(
            self._row,
            marks=latest.marks,
            first_score=None if latest is self else sum(self.marks),
            again=self.link_to_repeat,
            onward=self.link(at=PUZZLES + 1),
            has_list=seats.has_list(self._row.code),
        )

    def puzzle_screen(self, posed: PosedPuzzle, progress: Progress) -> ClassPuzzle:
        return ClassPuzzle(self._row, posed, progress)
