"""One person's way through a round. Alone or in a class, this is how a puzzle is answered."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from flask import abort

from simulation.deals import LAST_DEAL, splitmix64
from simulation.playing.rounds import PUZZLES, Round
from webapp.games.presenter import Presenter
from webapp.rounds.puzzles import PosedPuzzle
from webapp.store.rounds import RoundKey, StoredAnswer
from webapp.tables.taps import MOST_IN_A_MATCH, read_places, write_places
from webapp.web.language import _
from webapp.web.params import whole_number
from webapp.web.rendering import Screen

#: Longer over one puzzle is a break, and not thought.
LONGEST_THOUGHT_SECONDS = 300
_NONE_YET = "x"

#: The screens of the activity that a round is done in.
S = TypeVar("S", bound=Screen)


class Progress(NamedTuple):
    """Where a puzzle stands in an attempt."""

    here: str
    onward: str
    marks: list[bool] | None  #: whether each answer was right, or None in extra practice
    retries: dict[int, bool]


def key_of(round_: Round) -> RoundKey:
    return RoundKey(round_.game.slug, round_.number, round_.level)


def answer_to(round_: Round, number: int, cards: str) -> StoredAnswer:
    """What a player tapped, with the kind of mistake that it is, if any."""
    puzzle = round_.puzzle(number)
    tapped = read_places(cards, puzzle.moment, MOST_IN_A_MATCH)
    return StoredAnswer(number, write_places(tapped), round_.mistake_in(puzzle, tapped) or "")


class RoundAttempt(ABC, Generic[S]):
    """A query names a puzzle by `at`. Once all are answered, more are offered for no score:

    `retry` is one of the round's own, an `at` past the last is from other rounds, and `again`
    is the whole round once more.
    """

    def __init__(self, presenter: Presenter, round_: Round, answers: list[StoredAnswer]) -> None:
        self.presenter = presenter
        self.round = round_
        self.answers = answers
        self.retries: dict[int, bool] = {}  #: whether each puzzle that was retried was put right

    @abstractmethod
    def link(self, **query: object) -> str: ...

    @abstractmethod
    def keep(self, answer: StoredAnswer) -> StoredAnswer:
        """Store a first answer."""

    def keep_retry(self, number: int, is_right: bool) -> None:
        self.retries[number] = is_right or self.retries.get(number, False)

    @abstractmethod
    def result(self, latest: "RoundAttempt[S]") -> S:
        """`latest` is this attempt, or a repeat of it."""

    @abstractmethod
    def puzzle_screen(self, posed: PosedPuzzle, progress: Progress) -> S:
        """Put a puzzle in this activity's own template."""

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == PUZZLES

    @property
    def marks(self) -> list[bool]:
        return [not answer.mistake for answer in self.answers]

    @property
    def still_wrong(self) -> list[int]:
        return [
            one.puzzle for one in self.answers if one.mistake and not self.retries.get(one.puzzle)
        ]

    def show(self, query: Mapping[str, str], cards: str | None = None) -> S:
        """What a query asks for, and never a puzzle past the first that is unanswered."""
        if repeat := self._repeat_in(query):
            return repeat.show(query, cards)
        at, retry = _numbers_in(query)
        if not self.is_finished:
            return self._scored(min(at or PUZZLES, len(self.answers) + 1))
        if 1 <= retry <= PUZZLES:
            return self._retried(retry, cards)
        if at > PUZZLES:
            return self._extra(at, cards)
        return self._scored(at) if at else self.result(self)

    def answer(self, query: Mapping[str, str], cards: str) -> S:
        if repeat := self._repeat_in(query):
            return repeat.answer(query, cards)
        at, _retry = _numbers_in(query)
        if not self.is_finished and not 1 <= at <= len(self.answers) + 1:
            abort(409, _("This page is out of date. Reload it and try again."))
        # A puzzle that has its answer keeps it, whichever tab or repeated request asks.
        if not self.is_finished and at > len(self.answers):
            self.answers.append(self.keep(answer_to(self.round, at, cards)))
        return self.show(query, cards)

    @property
    def link_to_repeat(self) -> str:
        return self.link(again=_NONE_YET)

    def _repeat_in(self, query: Mapping[str, str]) -> "RoundAttempt[S] | None":
        return _Repeat(self, query) if self.is_finished and "again" in query else None

    def _scored(self, at: int) -> S:
        answer = self.answers[at - 1] if at <= len(self.answers) else None
        posed = PosedPuzzle(self.presenter, self.round, at, answer)
        return self._on_the_table(posed, self.marks, self.link(at=at), self.link())

    def _retried(self, number: int, cards: str | None) -> S:
        later = [puzzle for puzzle in self.still_wrong if puzzle > number]
        posed = self._unscored(self.round, number, cards)
        if posed.answer:
            self.keep_retry(number, not posed.answer.mistake)
        onward = self.link(retry=later[0]) if later else self.link()
        return self._on_the_table(posed, self.marks, self.link(retry=number), onward)

    def _extra(self, at: int, cards: str | None) -> S:
        further, index = divmod(at - 1, PUZZLES)
        # Far from any round that a teacher would pick next.
        number = LAST_DEAL - next(splitmix64(self.round.number << 8 ^ further)) % (LAST_DEAL // 2)
        round_ = replace(self.round, number=number)
        posed = self._unscored(round_, index + 1, cards)
        return self._on_the_table(posed, None, self.link(at=at), self.link(at=at + 1))

    def _unscored(self, round_: Round, number: int, cards: str | None) -> PosedPuzzle:
        answer = None if cards is None else answer_to(round_, number, cards)
        return PosedPuzzle(self.presenter, round_, number, answer)

    def _on_the_table(
        self, posed: PosedPuzzle, marks: list[bool] | None, here: str, onward: str
    ) -> S:
        return self.puzzle_screen(posed, Progress(here, onward, marks, self.retries))


class _Repeat(RoundAttempt[S]):
    """Its answers are kept in its link, so the first ones stand and nothing more is stored."""

    def __init__(self, first: RoundAttempt[S], query: Mapping[str, str]) -> None:
        given = query["again"].split("_")[1 : PUZZLES + 1]
        answers = [answer_to(first.round, at, cards) for at, cards in enumerate(given, 1)]
        super().__init__(first.presenter, first.round, answers)
        self._first = first
        retried = (whole_number(part) or 0 for part in query.get("mended", "").split("-"))
        self.retries = dict.fromkeys(filter(None, retried), True)

    def link(self, **query: object) -> str:
        so_far = "_".join([_NONE_YET, *(answer.cards for answer in self.answers)])
        mended = "-".join(str(puzzle) for puzzle, is_right in self.retries.items() if is_right)
        return self._first.link(**{"again": so_far, "mended": mended, **query})

    def keep(self, answer: StoredAnswer) -> StoredAnswer:
        return answer

    def result(self, latest: RoundAttempt[S]) -> S:
        return self._first.result(latest)

    def puzzle_screen(self, posed: PosedPuzzle, progress: Progress) -> S:
        return self._first.puzzle_screen(posed, progress)

    def _repeat_in(self, query: Mapping[str, str]) -> None:
        return None


def _numbers_in(query: Mapping[str, str]) -> tuple[int, int]:
    return whole_number(query.get("at", "")) or 0, whole_number(query.get("retry", "")) or 0
