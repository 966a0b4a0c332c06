"""A question on the table, and the words that go with it."""

from dataclasses import dataclass
from typing import NamedTuple

from simulation.playing.questions import Question
from simulation.timeline import Moment, Timeline
from webapp.tables.deal import Deal
from webapp.web.language import _

#: What a link's `ask` may be: the next question, the next good one, its answer, or one's own.
OPEN, GOOD, REVEAL, LETTERS = "open", "good", "reveal", ("A", "B", "C", "D")
ASK_VALUES = ("", OPEN, GOOD, REVEAL, *LETTERS)
STEPS_SEARCHED = 200


class Choice(NamedTuple):
    letter: str
    cards: str
    where: str


@dataclass(frozen=True)
class Asked:
    deal: Deal
    step: int
    question: Question
    state: str  #: OPEN, REVEAL, or the letter chosen

    @property
    def choices(self) -> list[Choice]:
        moment = self.deal.timeline[self.step]
        return [
            Choice(letter, *self.deal.presenter.choice(moment, match))
            for letter, match in zip(LETTERS, self.question.choices, strict=False)
        ]

    def offers(self, letter: str) -> bool:
        return letter in LETTERS[: len(self.question.choices)]

    @property
    def right(self) -> str:
        return LETTERS[self.question.right]

    def is_right(self, letter: str) -> bool:
        """With free choice, every match that may be taken is."""
        offered = dict(zip(LETTERS, self.question.choices, strict=False))
        return letter == self.right or offered.get(letter) in self.deal.timeline[self.step].options

    @property
    def sentence(self) -> str:
        presenter, moment = self.deal.presenter, self.deal.timeline[self.step]
        if self.state == OPEN:
            return presenter.prompt(moment)
        reason = presenter.reason(moment, self.question)
        if len(moment.options) > 1:
            cards, where = presenter.choice(moment, self.question.answer)
            reason = _(
                "In this game any match may be taken. Here it is %(cards)s (%(where)s).",
                cards=cards,
                where=where,
            )
        if self.state == REVEAL:
            return reason
        if self.is_right(self.state):
            return _("Right! %(reason)s", reason=reason)
        return _("Not quite. %(reason)s", reason=reason)


def find_question(deal: Deal, steps: range, ask: str) -> Asked | None:
    """The first question in some steps that is of the kind asked for."""
    for step in steps[:STEPS_SEARCHED]:
        question = deal.presenter.question(_with_played_match_first(deal.timeline, step))
        if question and (question.worth_asking or ask != GOOD):
            return Asked(deal, step, question, OPEN if ask == GOOD else ask)
    return None


def _with_played_match_first(timeline: Timeline, step: int) -> Moment:
    """A question's answer is the first match, and a line of choices may take another."""
    moment = timeline[step]
    if len(moment.options) < 2 or not (played := timeline[step + 1].step):
        return moment
    return moment._replace(options=sorted(moment.options, key=lambda match: match != played.match))
