"""A question for programmers. It is answered by picking one of a few lines, and not by cards."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from simulation.formats import Result
from simulation.messages import InputError
from simulation.operations import Operation, operations
from simulation.playing.questions import Question
from simulation.rules import Match, Place
from webapp.games.lessons import Scene
from webapp.games.names import queue_name
from webapp.tables.asking import LETTERS, OPEN, REVEAL, Asked
from webapp.tables.deal import Deal
from webapp.web.language import _

_Line = TypeVar("_Line")
#: Each value that is appended, with its queue.
_Moves = tuple[tuple[str, str], ...]


class Posed(NamedTuple):
    prompt: str
    lines: Sequence[str]  #: in an order that is the same in every language, and tells nothing
    right: int
    reason: str
    match: Match | None = None  #: to light up with the answer


@dataclass(frozen=True)
class Quiz(Asked):
    posed: Posed

    @property
    def lines(self) -> dict[str, str]:
        """What can be picked, by letter."""
        return dict(zip(LETTERS, self.posed.lines, strict=False))

    @property
    def is_a_choice(self) -> bool:
        return False

    def tapped(self, answer: str) -> tuple[Place, ...]:
        return ()

    def written(self, answer: str) -> str:
        if answer not in self.lines:
            raise InputError("That is not one of the choices.")
        return answer

    @property
    def right_answers(self) -> list[str]:
        return [LETTERS[self.posed.right]]

    def is_right(self, answer: str) -> bool:
        return answer in self.right_answers

    @property
    def sentence(self) -> str:
        if self.state in (OPEN, REVEAL):
            return self.posed.prompt if self.state == OPEN else self.posed.reason
        if self.is_right(self.state):
            return _("Right! %(reason)s", reason=self.posed.reason)
        return _("Not quite. %(reason)s", reason=self.posed.reason)


def quiz_of(deal: Deal, scene: Scene, state: str) -> Quiz | None:
    """Give the one that a scene opens with, if its table allows of it."""
    has_a_step = scene.steps and scene.first < len(deal.timeline) - 1
    posed = QUIZZES[scene.quiz](deal, scene) if scene.quiz and has_a_step else None
    return posed and Quiz(deal, scene.first, Question((), posed.match, True), state, posed)


def _which_check(deal: Deal, scene: Scene) -> Posed | None:
    presenter, moment = deal.presenter, deal.timeline[scene.first]
    if not (question := presenter.question(moment)):
        return None

    def words(match: Match | None) -> str:
        if not match:
            return _("None of them")
        values = " + ".join(map(presenter.value_name, match.cards))
        return f"{presenter.match_name(moment, match)}: {values}"

    return Posed(
        _("Which check is the first to fit?"),
        list(map(words, question.choices)),
        question.choices.index(question.answer),
        presenter.in_values(deal.timeline[scene.first + 1]),
        question.answer,
    )


def _what_moves(deal: Deal, scene: Scene) -> Posed:
    after = deal.timeline[scene.first + 1]
    assert after.step

    def moves(done: Iterable[Operation]) -> _Moves:
        appended = (one for one in done if one.name == "append")
        return tuple((deal.presenter.value_name(one.card), one.queue) for one in appended)

    def words(made: _Moves) -> str:
        return "; ".join(
            ", ".join(value for value, _queue in run) + " → " + queue_name(queue)
            for queue, run in groupby(made, itemgetter(1))
        )

    right = moves(operations(after.step))
    lines = _mixed(right, filter(None, map(moves, _wrong_moves(deal, scene))))
    reason = deal.presenter.in_values(after)
    prompt = _("What is moved next? The order counts.")
    return Posed(prompt, list(map(words, lines)), lines.index(right), reason, after.step.match)


def _wrong_moves(deal: Deal, scene: Scene) -> Iterable[Sequence[Operation]]:
    """List what a wrong solution might do in place of a scene's step, the likeliest first."""
    rules, moment = deal.rules, deal.timeline[scene.first]
    position, step = moment.position, deal.timeline[scene.first + 1].step
    assert step
    yield [Operation(*one.split(".")) for one in scene.yours.split("-")[2:]]
    appended = [one for one in operations(step) if one.name == "append"]
    yield [a._replace(card=b.card) for a, b in zip(appended, reversed(appended), strict=True)]
    if position.hand:
        pile = str(rules.next_pile(position) + 1)
        yield [Operation("append", pile, position.hand[0 if step.match else -1])]
    question = deal.presenter.question(moment)
    for match in filter(None, question.choices if question else ()):
        yield operations(rules.take(position, match))
    for card in position.hand[:1]:
        yield [Operation("append", str(position.active + 1), card)]


def _what_is_printed(deal: Deal, scene: Scene) -> Posed:
    presenter, (start, before, end) = deal.presenter, (deal.timeline[at] for at in (0, -2, -1))
    assert end.ending
    right = Result.of(end.ending.outcome, end.position)
    wrong = (
        right._replace(dealt=right.dealt - start.position.dealt),
        right._replace(dealt=end.number),
        right._replace(dealt=right.dealt - 1),
        Result.of(right.outcome, before.position),
        *(right._replace(outcome=outcome) for outcome in presenter.game.outcomes),
        right._replace(pile_sizes=right.pile_sizes[::-1]),
    )
    line, *others = (presenter.game.format.line(1, one) for one in (right, *wrong))
    lines = _mixed(line, others)
    prompt = _("The game is about to end. What does the judge print?")
    reason = _("%(one)s %(other)s", one=presenter.ending(end), other=presenter.about_the_line(end))
    return Posed(prompt, lines, lines.index(line), reason)


def _is_in_the_set(deal: Deal, scene: Scene) -> Posed | None:
    after = deal.timeline[scene.first + 1]
    is_new = not (after.ending and after.ending.repeats is not None)
    if not deal.rules.can_repeat:
        return None
    return Posed(
        _("The next step gives the key that is marked. Is that position in the set?"),
        [_("Yes, so it is a draw"), _("No, so play goes on")],
        int(is_new),
        _("No key in the set is the same.") if is_new else deal.presenter.in_values(after),
    )


def _mixed(right: _Line, wrong: Iterable[_Line]) -> list[_Line]:
    lines = list(dict.fromkeys([right, *wrong]))[: len(LETTERS)]
    return sorted(lines, key=lambda line: zlib.crc32(repr(line).encode()))


#: A lesson's link carries these names.
QUIZZES: dict[str, Callable[[Deal, Scene], Posed | None]] = {
    "check": _which_check,
    "moves": _what_moves,
    "prints": _what_is_printed,
    "set": _is_in_the_set,
}
