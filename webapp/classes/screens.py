"""What the teacher and the students have on their screens, in each phase of a class."""

from collections import Counter
from collections.abc import Mapping

from simulation.playing.rounds import Round
from webapp.classes.class_table import StudentTable, TeacherTable, table_frame
from webapp.classes.rooms import Frame
from webapp.classes.scoreboard import Scoreboard
from webapp.games.presenter import Presenter
from webapp.rounds.table import PuzzleTable
from webapp.store.class_rounds import ClassRoundStore
from webapp.store.classes import AT_TABLE, IN_ROUND, LAST_LOOK, THE_REASON, ClassStore, StoredClass
from webapp.tables.links import stage_at
from webapp.web import language
from webapp.web.rendering import Screen


class Screens:
    def __init__(
        self, classes: ClassStore, rounds: ClassRoundStore, presenters: Mapping[str, Presenter]
    ) -> None:
        self._classes = classes
        self._rounds = rounds
        self._presenters = presenters

    def round(self, code: str, ordinal: int) -> tuple[Presenter, Round]:
        key = self._rounds.rounds(code)[ordinal]
        presenter = self._presenters[key.game]
        return presenter, Round(presenter.game, key.number, key.level)

    def scoreboard(self, code: str, ordinal: int) -> Scoreboard:
        return Scoreboard(*self.round(code, ordinal), self._rounds.counted(code, ordinal))

    board = scoreboard  # its released name

    def teachers(self, row: StoredClass) -> Screen:
        if row.phase in (IN_ROUND, LAST_LOOK):
            room = self.scoreboard(row.code, row.round)
            return Screen("classes/scoreboard.html", {"row": row, "mode": "teach", "room": room})
        if row.phase != AT_TABLE:
            return self._going_over(row, "teach")
        table = TeacherTable(row, stage_at(row.link))
        return Screen("tables/watched_stage.html", self._at_table(table, "teach"))

    def students(self, row: StoredClass, step: int | None = None) -> Screen:
        """The one that they all share, in any phase but a round."""
        if row.phase not in (AT_TABLE, LAST_LOOK):
            return self._going_over(row, "follow")
        table = StudentTable(row, stage_at(row.link), step)
        return Screen("classes/student_stage.html", self._at_table(table, "follow"))

    def frame(self, row: StoredClass, spoken: language.Language) -> Frame:
        if row.phase == IN_ROUND:
            # Each is at a puzzle of his own, and asks for it.
            return Frame("round", f'data-revision="{row.revision}"')
        with language.speaking(spoken):
            template, values = self.students(row)
            return table_frame(template, values)

    def _at_table(self, table: TeacherTable | StudentTable, mode: str) -> dict[str, object]:
        is_revealed = table.asked and not table.is_open
        tally = self._classes.tally(table.row) if is_revealed else Counter()
        return {"table": table, "row": table.row, "mode": mode, "tally": tally}

    def _going_over(self, row: StoredClass, mode: str) -> Screen:
        room = self.scoreboard(row.code, row.round)
        shown = PuzzleTable.solved if row.phase == THE_REASON else PuzzleTable
        table = shown(room.presenter, room.round, row.puzzle)
        values = {"table": table, "row": row, "mode": mode, "room": room}
        return Screen("classes/going_over.html", values)
