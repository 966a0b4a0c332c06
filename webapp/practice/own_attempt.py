"""A round done alone, which is kept for its browser."""

from dataclasses import dataclass

from flask import request

from simulation.playing.rounds import Round
from webapp.games.presenter import Presenter
from webapp.practice.result import Result
from webapp.rounds.attempts import LONGEST_THOUGHT_SECONDS, Progress, RoundAttempt, key_of
from webapp.rounds.days import date_of
from webapp.rounds.links import round_link
from webapp.rounds.puzzles import PosedPuzzle
from webapp.store import rounds
from webapp.store.rounds import StoredAnswer
from webapp.web.params import whole_number
from webapp.web.rendering import Screen
from webapp.web.visitors import count_new_game


@dataclass(frozen=True)
class OwnPuzzle(Screen):
    template = "practice/puzzle.html"
    posed: PosedPuzzle
    progress: Progress

    @property
    def here(self) -> str:
        return self.progress.here


@dataclass(frozen=True)
class OwnResult(Screen):
    template = "practice/result.html"
    result: Result
    attempt: "RoundAttempt[OwnScreen]"
    first_score: int | None  #: where the attempt is a repeat
    leads_with_retry: bool
    here: str


OwnScreen = OwnPuzzle | OwnResult


class OwnAttempt(RoundAttempt[OwnScreen]):
    def __init__(self, presenter: Presenter, round_: Round, owner: str | None) -> None:
        answers = rounds.answers(owner, key_of(round_)) if owner else []
        super().__init__(presenter, round_, answers)
        self._owner = owner
        if owner and self.is_finished:
            self.retries = rounds.retries(owner, key_of(round_))

    def link(self, **query: object) -> str:
        return round_link(self.round, **query)

    def keep(self, answer: StoredAnswer) -> StoredAnswer:
        assert self._owner
        if not self.answers:
            count_new_game()
        took, day = (whole_number(request.form.get(name, "")) or 0 for name in ("took", "day"))
        seconds = min(took / 1000, LONGEST_THOUGHT_SECONDS)
        answer = answer._replace(seconds=seconds, day=day if date_of(day) else 0)
        rounds.add(self._owner, key_of(self.round), answer)
        return answer

    def keep_retry(self, number: int, is_right: bool) -> None:
        super().keep_retry(number, is_right)
        rounds.note_retry(self._owner or "", key_of(self.round), number, is_right)

    def result(self, latest: RoundAttempt[OwnScreen]) -> OwnResult:
        return OwnResult(
            Result(self.presenter, self.round, latest.answers),
            latest,
            first_score=None if latest is self else sum(self.marks),
            leads_with_retry=latest is self and bool({*self.still_wrong} - {*self.retries}),
            here=latest.link(),
        )

    def puzzle_screen(self, posed: PosedPuzzle, progress: Progress) -> OwnPuzzle:
        return OwnPuzzle(posed, progress)
