"""A question on the table, and the words that go with it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from simulation.cards import Cards
from simulation.messages import InputError
from simulation.playing.questions import Question
from simulation.rules import Place
from simulation.timeline import Moment, Timeline
from webapp.games.names import added
from webapp.tables.deal import Deal
from webapp.tables.taps import NO_MATCH, read_places, write_places
from webapp.web.language import _

#: What a link's `ask` may be: the next question, the next good one, its answer, or one's own.
OPEN, GOOD, REVEAL = "open", "good", "reveal"
#: Links and stored answers may name a choice by its letter, in the question's own order.
LETTERS = "ABCD"
ASK = re.compile(
    rf"|{OPEN}|{GOOD}|{REVEAL}|{NO_MATCH}|[{LETTERS}]|[\d.]{{3,5}}(-[\d.]{{3,5}}){{0,2}}"
)
STEPS_SEARCHED = 200


@dataclass(frozen=True)
class Asked:
    deal: Deal
    step: int
    question: Question
    state: str  #: OPEN, REVEAL, or an answer

    @property
    def moment(self) -> Moment:
        return self.deal.timeline[self.step]

    @property
    def is_answered(self) -> bool:
        return self.state not in (OPEN, REVEAL)

    @property
    def is_a_choice(self) -> bool:
        """Whether the rules leave several matches open, so that no answer is the right one."""
        return len(self.moment.options) > 1

    def tapped(self, answer: str) -> tuple[Place, ...]:
        """Give the cards of an answer, which are none for "no match"."""
        lettered = dict(zip(LETTERS, self.question.choices, strict=False))
        if answer in lettered:
            return match.places if (match := lettered[answer]) else ()
        if not ASK.fullmatch(answer) or answer in LETTERS:
            raise InputError("That is not one of the choices.")
        return read_places(answer, self.moment)

    def written(self, answer: str) -> str:
        """Give an answer in the one form in which it is stored and compared."""
        return write_places(self.tapped(answer))

    def cards(self, answer: str) -> Cards:
        return tuple(self.moment.position.piles[pile][at] for pile, at in self.tapped(answer))

    @property
    def right_answers(self) -> list[str]:
        """The one that is played comes first. With free choice, any match is right."""
        played = self.question.answer
        return [write_places(one.places if one else ()) for one in (played, *self.moment.options)]

    def is_right(self, answer: str) -> bool:
        return self.written(answer) in self.right_answers

    @property
    def sentence(self) -> str:
        presenter, moment = self.deal.presenter, self.moment
        if self.state == OPEN:
            return presenter.prompt(moment)
        reason = presenter.reason(moment, self.question)
        if len(moment.options) > 1 and (played := self.question.answer):
            reason = _(
                "In this game any match may be taken. Here it is %(cards)s (%(where)s).",
                cards=added(played.cards),
                where=presenter.match_name(moment, played),
            )
        if self.state == REVEAL:
            return reason
        if self.is_right(self.state):
            return _("Right! %(reason)s", reason=reason)
        tapped = list(self.tapped(self.state))
        reason = presenter.why_not_take(moment, tapped) if tapped else reason
        return _("Not quite. %(reason)s", reason=reason)


def find_question(deal: Deal, steps: range, ask: str) -> Asked | None:
    """The first question in some steps that is of the kind asked for."""
    for step in steps[:STEPS_SEARCHED]:
        question = _question_at(deal, step)
        if question and (question.worth_asking or ask != GOOD):
            return Asked(deal, step, question, OPEN if ask == GOOD else ask)
    return None


@lru_cache(maxsize=64)
def _question_at(deal: Deal, step: int) -> Question | None:
    """It is kept, since a saved file draws the same question with hundreds of answers."""
    return deal.presenter.question(_with_played_match_first(deal.timeline, step))


def _with_played_match_first(timeline: Timeline, step: int) -> Moment:
    """A question's answer is the first match, and a line of choices may take another."""
    moment = timeline[step]
    if len(moment.options) < 2 or not (played := timeline[step + 1].step):
        return moment
    return moment._replace(options=sorted(moment.options, key=lambda match: match != played.match))
