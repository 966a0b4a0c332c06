"""What a room has made of a round, with nobody singled out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from simulation.playing.rounds import PUZZLES, Round
from webapp.games.names import added, listed
from webapp.games.presenter import Presenter
from webapp.rounds.puzzles import PosedPuzzle
from webapp.rounds.words import mistake_words
from webapp.store import class_rounds
from webapp.store.rounds import StoredAnswer
from webapp.tables.links import presenter_named
from webapp.tables.taps import write_places
from webapp.web.language import _

_MISTAKES_NAMED = 3
_ALWAYS_IN_VIEW = 4


class PuzzleScore(NamedTuple):
    puzzle: int
    right: int
    answered: int


class Spot(NamedTuple):
    """One of the puzzles of a round, in which each level has its own ten."""

    level: int
    position: int


class Tapped(NamedTuple):
    words: str
    where: str
    students: int
    is_right: bool


@dataclass(frozen=True)
class Scoreboard:
    presenter: Presenter
    round: Round
    by_level: dict[int, dict[StoredAnswer, int]]  #: with every level that was set, from the lowest

    def at_level(self, level: int) -> Round:
        return replace(self.round, level=level)

    @property
    def levels_in_words(self) -> str:
        if len(self.by_level) == 1:
            return _("Level %(level)d", level=self.round.level)
        return _("Levels %(levels)s", levels=listed(list(self.by_level)))

    @property
    def scores(self) -> list[PuzzleScore]:
        return _scores_in(self.by_level.values())

    @property
    def most_missed(self) -> list[Spot]:
        """The puzzles that anyone missed, level by level, and in each the worst first."""
        return [
            Spot(level, score.puzzle)
            for level, counts in self.by_level.items()
            for score in sorted(_scores_in([counts]), key=lambda one: one.right - one.answered)
            if score.right < score.answered
        ]

    @property
    def worst_by_level(self) -> dict[int, Spot]:
        return dict(sorted({spot.level: spot for spot in reversed(self.most_missed)}.items()))

    def around(self, spot: Spot) -> tuple[Spot | None, Spot | None]:
        """Give the puzzles that are gone over just before and just after one."""
        missed = [None, *self.most_missed, None]
        at = missed.index(spot) if spot in missed else 0
        return (missed[at - 1], missed[at + 1]) if at else (None, None)

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        kinds: Counter[str] = Counter()
        for level, counts in self.by_level.items():
            for answer, students in counts.items():
                kinds[mistake_words(self.presenter, answer.mistake, level)] += students
        del kinds[""]
        return kinds.most_common(_MISTAKES_NAMED)

    def answers_to(self, spot: Spot) -> list[Tapped]:
        """List every answer given. The first few are the commonest, and the right one."""
        round_, puzzle = self.at_level(spot.level), spot.position
        counts = self.by_level.get(spot.level, {})
        given = Counter({one: n for one, n in counts.items() if one.puzzle == puzzle})
        right = round_.puzzle(puzzle).answer
        given[StoredAnswer(puzzle, write_places(sorted(right.places if right else ())), "")] += 0
        posed = {one: PosedPuzzle(self.presenter, round_, puzzle, one) for one in given}
        by_rank = Counter(added(tuple(sorted(one.tapped_cards))) for one in posed.values())
        found: list[Tapped] = []
        for answer, students in given.most_common():
            one, cards = posed[answer], posed[answer].tapped_cards
            words = added(cards, with_suits=by_rank[added(tuple(sorted(cards)))] > 1) or _(
                "No match"
            )
            where = self.presenter.where(one.puzzle.moment, one.tapped) if one.tapped else ""
            tapped = Tapped(words, "" if one.target else where, students, not answer.mistake)
            found.insert(len(found) if answer.mistake else 0, tapped)
        # The order of the first few must not give the right one away.
        return [*sorted(found[:_ALWAYS_IN_VIEW]), *found[_ALWAYS_IN_VIEW:]]


def _scores_in(levels: Iterable[dict[StoredAnswer, int]]) -> list[PuzzleScore]:
    right: Counter[int] = Counter()
    answered: Counter[int] = Counter()
    for counts in levels:
        for answer, students in counts.items():
            answered[answer.puzzle] += students
            right[answer.puzzle] += 0 if answer.mistake else students
    return [PuzzleScore(at, right[at], answered[at]) for at in range(1, PUZZLES + 1)]


def round_of(code: str, ordinal: int, student: str = "") -> tuple[Presenter, Round]:
    key, own = class_rounds.rounds(code)[ordinal], class_rounds.own_level(code, ordinal, student)
    presenter = presenter_named(key.game)
    return presenter, Round(presenter.game, key.number, key.level if own is None else own)


def scoreboard_of(code: str, ordinal: int) -> Scoreboard:
    (presenter, round_), counts = round_of(code, ordinal), class_rounds.counted(code, ordinal)
    levels = sorted({round_.level, *class_rounds.own_levels(code, ordinal).values()})
    return Scoreboard(presenter, round_, {level: counts.get(level, {}) for level in levels})
