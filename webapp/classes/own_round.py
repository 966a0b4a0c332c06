"""A student's own way through the class's round, and on past its end."""

from dataclasses import dataclass, replace

from simulation.deals import LAST_DEAL
from simulation.playing.rounds import POSITIONS, Round
from webapp.classes.screens import Screen
from webapp.games.presenter import Presenter
from webapp.store.classes import StoredClass
from webapp.store.rounds import StoredAnswer
from webapp.tables.round_table import RoundTable, marked_answer
from webapp.web.links import link_to


@dataclass(frozen=True)
class OwnRound:
    """Places past the tenth are further practice, from the rounds that follow, and are not kept."""

    row: StoredClass
    presenter: Presenter
    round: Round
    answers: list[StoredAnswer]

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == POSITIONS

    def screen(self, at: int | None = None, cards: str | None = None) -> Screen:
        """`cards` is an answer in further practice."""
        if not self.is_finished:
            at = min(at or POSITIONS, len(self.answers) + 1)
        marks = tuple([not answer.mistake for answer in self.answers])
        values = {"row": self.row, "mode": "follow", "marks": marks, "revision": self.row.revision}
        if not at:
            return Screen("classes/finished.html", values | {"onward": self._link(POSITIONS + 1)})
        further, index = divmod(at - 1, POSITIONS)
        round_ = replace(self.round, number=(self.round.number + further - 1) % LAST_DEAL + 1)
        if further:
            answer = None if cards is None else marked_answer(round_, index + 1, cards)
        else:
            answer = self.answers[index] if index < len(self.answers) else None
        values |= {
            "table": RoundTable(self.presenter, round_, index + 1, answer),
            "marks": None if further else marks,
            "here": self._link(at),
            "onward": self._link(at + 1 if further else None),
        }
        return Screen("tables/round_stage.html", values)

    def _link(self, at: int | None) -> str:
        return link_to("follow.table", code=self.row.code, round=self.row.round, at=at)
