"""The rounds that a class has done, and each student's answers in them."""

from webapp.store.database import Database
from webapp.store.rounds import RoundKey, StoredAnswer


class ClassRoundStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def rounds(self, code: str) -> dict[int, RoundKey]:
        sql = "SELECT round, game, number, level FROM class_rounds WHERE code = ? ORDER BY round"
        return {row[0]: RoundKey(*row[1:]) for row in self.database.read(sql, [code])}

    def add(self, code: str, key: RoundKey) -> int:
        round_ = len(self.rounds(code)) + 1
        self.database.write("INSERT INTO class_rounds VALUES (?, ?, ?, ?, ?)", [code, round_, *key])
        return round_

    def answers_of(self, code: str, round_: int, student: str) -> list[StoredAnswer]:
        rows = self.database.read(
            "SELECT position, cards, mistake FROM class_round_answers "
            "WHERE code = ? AND round = ? AND student = ? ORDER BY position",
            [code, round_, student],
        )
        return [StoredAnswer(*row) for row in rows]

    def answer(self, code: str, round_: int, student: str, answer: StoredAnswer) -> None:
        sql = "INSERT OR IGNORE INTO class_round_answers VALUES (?, ?, ?, ?, ?, ?)"
        self.database.write(sql, [code, round_, student, *answer[:3]])

    def counted(self, code: str, round_: int) -> dict[StoredAnswer, int]:
        """Each different answer, and how many gave it."""
        rows = self.database.read(
            "SELECT position, cards, mistake, COUNT(*) FROM class_round_answers "
            "WHERE code = ? AND round = ? GROUP BY 1, 2, 3",
            [code, round_],
        )
        return {StoredAnswer(*row[:3]): row[3] for row in rows}

    def by_label(self, code: str, round_: int) -> dict[int, list[StoredAnswer]]:
        rows = self.database.read(
            "SELECT label, position, cards, mistake FROM class_round_answers "
            "JOIN students USING (code, student) WHERE code = ? AND round = ? ORDER BY 1, 2",
            [code, round_],
        )
        found: dict[int, list[StoredAnswer]] = {}
        for label, *answer in rows:
            found.setdefault(label, []).append(StoredAnswer(*answer))
        return found
