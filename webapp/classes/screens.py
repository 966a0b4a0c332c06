"""What the teacher and the students have on their screens, in each phase of a class."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from flask import url_for

from simulation.playing.rounds import PUZZLES
from webapp.classes.scoreboard import Scoreboard, Spot, scoreboard_of
from webapp.classes.tiles import Tiles
from webapp.classes.voting import Candidate, ballot
from webapp.games.lessons import Scene
from webapp.rounds.puzzles import PosedPuzzle
from webapp.store import class_rounds, classes, races, seats
from webapp.store.classes import (
    ANSWER_SHOWN,
    AT_TABLE,
    FINAL_SCORES,
    IN_ROUND,
    PLAYING,
    StoredClass,
)
from webapp.tables.links import permanent, table_at
from webapp.tables.stepping import at_step, pointing_at
from webapp.tables.table import Table
from webapp.web import language
from webapp.web.params import with_query
from webapp.web.rendering import Screen, release
from webapp.web.rooms import Frame
from webapp.web.visitors import digest


class Count(NamedTuple):
    """How a class answered a question."""

    answers: int = 0
    right: int = 0
    no_match: int = 0
    ballot: tuple[Candidate, ...] = ()  #: at a free choice, where no answer is the right one


@dataclass(frozen=True)
class TeachersTable(Screen):
    template = "classes/teacher_stage.html"
    row: StoredClass
    table: Table
    count: Count


@dataclass(frozen=True)
class StudentsTable(Screen):
    template = "classes/student_stage.html"
    row: StoredClass
    table: Table
    count: Count
    live: Table  #: the teacher's, which he may have stepped back from
    showing: str


@dataclass(frozen=True)
class RoundSoFar(Screen):
    template = "classes/scoreboard.html"
    row: StoredClass
    scoreboard: Scoreboard
    begun: int
    finished: int
    answers: int


@dataclass(frozen=True)
class RoundOver(Screen):
    template = "classes/round_over.html"
    row: StoredClass


@dataclass(frozen=True)
class ToHisGame(Screen):
    template = "classes/to_his_game.html"
    row: StoredClass


@dataclass(frozen=True)
class GoingOver(Screen):
    template = "classes/going_over.html"
    row: StoredClass
    scoreboard: Scoreboard
    spot: Spot
    posed: PosedPuzzle

    @classmethod
    def of(cls, row: StoredClass) -> "GoingOver":
        scoreboard, spot = scoreboard_of(row.code, row.round), Spot(row.level, row.position)
        posed = PosedPuzzle(scoreboard.presenter, scoreboard.at_level(spot.level), spot.position)
        return cls(row, scoreboard, spot, posed.solved if row.phase == ANSWER_SHOWN else posed)


class TeacherGoingOver(GoingOver):
    template = "classes/teacher_going_over.html"


def teachers_table(row: StoredClass) -> Table:
    def address(table: Table, scene: Scene | None, **query: object) -> str:
        # By number, since a scene's name would answer its question.
        number = table.lesson.scenes.index(scene) + 1 if table.lesson and scene else ""
        # A tab that has fallen behind is known by its revision.
        path = url_for("classes.teach", code=row.code)
        return with_query(path, **query, scene=number, revision=row.revision)

    return replace(table_at(row.link), address=address)


def teachers_screen(row: StoredClass) -> Screen:
    if row.phase == PLAYING and (race := races.latest_of_class(row.code)):
        return Tiles.of(row, race)
    if row.phase in (IN_ROUND, FINAL_SCORES):
        return _round_so_far(row)
    if row.phase != AT_TABLE:
        return TeacherGoingOver.of(row)
    return TeachersTable(row, *_with_votes(row, teachers_table(row)))


def students_screen(row: StoredClass, step: int | None = None, point: str | None = None) -> Screen:
    """Give what they all share in any phase but a round: the teacher's step, or an earlier one."""
    if row.phase == FINAL_SCORES:
        return RoundOver(row)
    if row.phase == PLAYING:
        return ToHisGame(row)
    if row.phase != AT_TABLE:
        return GoingOver.of(row)
    showing = showing_of(row)

    def address(table: Table, scene: Scene | None, step: int, **_marks: object) -> str:
        return url_for("classes.follow", code=row.code, step=step, showing=showing)

    live = replace(table_at(row.link), address=address)
    table = live if step is None or step >= live.step else at_step(live, step)
    if point is not None and not table.is_open:
        table = pointing_at(table, point)
    return StudentsTable(row, *_with_votes(row, table), live, showing)


def showing_of(row: StoredClass) -> str:
    """Give a word that changes with the deal or the scene, and does not tell which they are."""
    table = table_at(row.link)
    table = replace(table, shows_code=bool(table.scene and table.scene.shows_code))
    return digest(row.teacher_key, permanent(table, table.scene))[:8]


def seating_of(row: StoredClass) -> str:
    """Give a word that changes whenever a device has to check that it has a number."""
    needs_one = row.is_asking and not row.is_finished and seats.has_list(row.code)
    return f"{row.seating} {row.question}" if needs_one else str(row.seating)


def frame_of(row: StoredClass, spoken: language.Language) -> Frame:
    """Make the event for a class as it is now. In a round each student asks for his own puzzle."""
    state = {
        "stamp": f"{row.revision} {row.seating} {row.is_finished}",
        "revision": row.revision,
        "seating": seating_of(row),
        "is_finished": bool(row.is_finished),
        "version": release(),
    }
    if row.phase == IN_ROUND:
        return Frame(**state)
    if row.phase == PLAYING and (race := races.latest_of_class(row.code)):
        return Frame(**state, race=race.id, is_paused=bool(race.is_paused))
    with language.speaking(spoken):
        screen = students_screen(row)
        showing = screen.showing if isinstance(screen, StudentsTable) else None
        return Frame(**state, showing=showing, is_open=bool(row.is_open), html=screen.html())


def _with_votes(row: StoredClass, table: Table) -> tuple[Table, Count]:
    if not table.asked or table.is_open:
        return table, Count(ballot=tuple(ballot(table, Counter())))
    votes = classes.tally(row)
    right = sum(students for answer, students in votes.items() if table.asked.is_right(answer))
    no_match = sum(students for answer, students in votes.items() if not table.asked.tapped(answer))
    return replace(table, votes=tuple(votes.items())), Count(
        votes.total(), right, no_match, tuple(ballot(table, votes))
    )


def _round_so_far(row: StoredClass) -> RoundSoFar:
    answered = class_rounds.answered(row.code, row.round)
    # Whoever began under a number that a new list took away is beginning again under another.
    counts = [answered[one] for one in seats.keys(row.code) or answered if one in answered]
    scoreboard = scoreboard_of(row.code, row.round)
    return RoundSoFar(row, scoreboard, len(counts), counts.count(PUZZLES), sum(counts))
