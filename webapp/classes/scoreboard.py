"""What a room has made of a round, with nobody singled out."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from simulation.playing.rounds import PUZZLES, Round
from webapp.games.names import added
from webapp.games.presenter import Presenter
from webapp.rounds.puzzles import PosedPuzzle
from webapp.rounds.words import mistake_words
from webapp.store import class_rounds
from webapp.store.rounds import StoredAnswer
from webapp.tables.links import presenter_named
from webapp.tables.taps import named_places
from webapp.web.language import _

_MISTAKES_NAMED = 3


class PuzzleScore(NamedTuple):
    puzzle: int
    right: int
    answered: int


class Tapped(NamedTuple):
    words: str
    where: str
    students: int
    is_right: bool


@dataclass(frozen=True)
class Scoreboard:
    presenter: Presenter
    round: Round
    counts: dict[StoredAnswer, int]

    @property
    def scores(self) -> list[PuzzleScore]:
        right: Counter[int] = Counter()
        answered: Counter[int] = Counter()
        for answer, students in self.counts.items():
            answered[answer.puzzle] += students
            right[answer.puzzle] += 0 if answer.mistake else students
        return [PuzzleScore(at, right[at], answered[at]) for at in range(1, PUZZLES + 1)]

    @property
    def most_missed(self) -> list[int]:
        """The puzzles that anyone missed, the worst first."""
        ranked = sorted(self.scores, key=lambda score: score.right - score.answered)
        return [score.puzzle for score in ranked if score.right < score.answered]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        kinds: Counter[str] = Counter()
        for answer, students in self.counts.items():
            kinds[answer.mistake] += students
        del kinds[""]
        return [
            (mistake_words(self.presenter, kind), n)
            for kind, n in kinds.most_common(_MISTAKES_NAMED)
        ]

    def answers_to(self, puzzle: int) -> list[Tapped]:
        """List every answer given, and the right one."""
        given = Counter({one: n for one, n in self.counts.items() if one.puzzle == puzzle})
        right = self.round.puzzle(puzzle).answer
        given[StoredAnswer(puzzle, named_places(sorted(right.places if right else ())), "")] += 0
        posed = {one: PosedPuzzle(self.presenter, self.round, puzzle, one) for one in given}
        by_rank = Counter(added(one.tapped_cards) for one in posed.values())
        found = []
        for answer, students in given.most_common():
            one, cards = posed[answer], posed[answer].tapped_cards
            words = added(cards, with_suits=by_rank[added(cards)] > 1) or _("No match")
            where = self.presenter.where(one.puzzle.moment, one.tapped) if one.tapped else ""
            found.append(Tapped(words, where, students, not answer.mistake))
        return found


def round_of(code: str, ordinal: int) -> tuple[Presenter, Round]:
    key = class_rounds.rounds(code)[ordinal]
    presenter = presenter_named(key.game)
    return presenter, Round(presenter.game, key.number, key.level)


def scoreboard_of(code: str, ordinal: int) -> Scoreboard:
    return Scoreboard(*round_of(code, ordinal), class_rounds.counted(code, ordinal))
