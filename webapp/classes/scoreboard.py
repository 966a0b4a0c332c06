"""What a room has made of a round, with nobody singled out."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from simulation.playing.drills.drill import Mistake
from simulation.playing.rounds import PUZZLES, Round
from webapp.games.names import added
from webapp.games.presenter import Presenter
from webapp.rounds.table import PuzzleTable
from webapp.store.rounds import StoredAnswer
from webapp.tables.taps import named_places
from webapp.web.language import _, translated

_MISTAKES_NAMED = 3


class PuzzleScore(NamedTuple):
    puzzle: int
    right: int
    answered: int

    @property
    def position(self) -> int:
        """Its released name."""
        return self.puzzle


class Tapped(NamedTuple):
    words: str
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

    def tapped(self, puzzle: int) -> list[Tapped]:
        return [answer for answer, _where in self.answers_to(puzzle)]

    def answers_to(self, puzzle: int) -> list[tuple[Tapped, str]]:
        """Every answer given, and the right one, each with where its cards lie."""
        given = Counter({one: n for one, n in self.counts.items() if one.puzzle == puzzle})
        right = self.round.puzzle(puzzle).answer
        given[StoredAnswer(puzzle, named_places(sorted(right.places if right else ())), "")] += 0
        tables = {one: PuzzleTable(self.presenter, self.round, puzzle, one) for one in given}
        by_rank = Counter(added(table.tapped_cards) for table in tables.values())
        found = []
        for answer, students in given.most_common():
            table, cards = tables[answer], tables[answer].tapped_cards
            words = added(cards, with_suits=by_rank[added(cards)] > 1) or _("No match")
            where = self.presenter.where(table.puzzle.moment, table.tapped) if table.tapped else ""
            found.append((Tapped(words, students, not answer.mistake), where))
        return found


def mistake_words(presenter: Presenter, kind: str) -> str:
    return translated(presenter.explained(Mistake(kind)).words) if kind else ""
