"""Who improved: each student by each round, and by each day's questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from simulation.game import Game
from simulation.playing.drills.drill import Mistake
from simulation.playing.rounds import PUZZLES
from webapp.games.mistakes import IN_EITHER_GAME
from webapp.games.presenter import Presenter
from webapp.rounds.words import mistake_words
from webapp.store import class_rounds, classes, seats
from webapp.store.class_rounds import Scores
from webapp.store.rounds import RoundKey
from webapp.store.seats import BEFORE_THE_LIST, Seat
from webapp.tables.links import presenters_served, question_at
from webapp.web.language import _, translated
from webapp.web.workers import letting_others_in

_MISTAKES_NAMED = 2
_ROWS_AT_ONCE = 50
#: So many right, in a whole round, make a student ready for the next level.
READY_SCORE = 9


class RoundScore(NamedTuple):
    right: int
    answered: int
    level: int | None = None  #: where students had their own


class Column(NamedTuple):
    started: float | None  #: unknown for what an earlier release stored
    presenter: Presenter
    ordinal: int = 0  #: a round's, or 0 for questions
    key: RoundKey | None = None
    has_own_levels: bool = False

    @property
    def day(self) -> date | None:
        return day_of(self.started)

    @property
    def name(self) -> str:
        return _("Round %(number)d", number=self.ordinal) if self.key else _("Questions")


class Done(NamedTuple):
    """A round that a student has finished."""

    ordinal: int
    game: str
    level: int
    right: int
    at: int  #: greater for one that he finished later, and 0 if an earlier release stored it


def _in_known_order(rounds: list[Done]) -> list[Done]:
    """Leave out those that an earlier release stored, if it cannot be said which came first."""
    dated = [done for done in rounds if done.at]
    return dated if len(rounds) - len(dated) > 1 else rounds


class Row(NamedTuple):
    seat: Seat
    scores: list[RoundScore | None]
    finished: list[Done]  #: in the order in which he finished them
    mistakes: list[str]

    @property
    def change(self) -> tuple[Done, Done] | None:
        """His latest round, and his first of the same game and level, if that is another."""
        for last in _in_known_order(self.finished)[-1:]:
            alike = [d for d in self.finished if (d.game, d.level) == (last.game, last.level)]
            first = _in_known_order(alike)[0]
            return None if first == last else (first, last)
        return None

    @property
    def ready_for(self) -> int | None:
        """The next level in the game of his latest round, if he has earned it."""
        latest = _in_known_order(self.finished)[-1:]
        return _earned_by(latest[0]) if latest and not self.seat.has_left else None


def _earned_by(done: Done) -> int | None:
    drill = presenters_served()[done.game].game.drill
    harder = (level for level in drill.levels if level > done.level) if drill else iter(())
    return next(harder, None) if done.right >= READY_SCORE else None


def day_of(started: float | None) -> date | None:
    return date.fromtimestamp(started) if started else None


def seat_name(seat: Seat) -> str:
    if seat.label > BEFORE_THE_LIST and not seat.is_listed:
        return _("Number %(label)d, before the list", label=seat.label - BEFORE_THE_LIST)
    return seat.name


class Progress:
    def __init__(self, code: str) -> None:
        self._rounds, started = class_rounds.rounds(code), class_rounds.started(code)
        ordinals = letting_others_in(self._rounds, 10)
        self._levels = {ordinal: class_rounds.own_levels(code, ordinal) for ordinal in ordinals}
        self._questions = dict(_days_of_questions(code))
        mixed = {ordinal for ordinal, levels in self._levels.items() if levels}
        rounds = [
            Column(started[ordinal], presenters_served()[key.game], ordinal, key, ordinal in mixed)
            for ordinal, key in self._rounds.items()
        ]
        self.columns = sorted([*self._questions, *rounds], key=lambda column: column.started or 0)
        self._words = _words_for_mistakes(rounds)
        everyone = letting_others_in(seats.of_class(code), _ROWS_AT_ONCE)
        self.rows = [self._row(seat, class_rounds.scores(code, seat.student)) for seat in everyone]

    @property
    def has_undated_rounds(self) -> bool:
        return any(_in_known_order(row.finished) != row.finished for row in self.rows)

    def drawn_with(self, cell: Callable[[RoundScore | None], str]) -> list[str]:
        """Give each row's scores as HTML."""
        drawn = cache(cell)
        return ["".join(map(drawn, row.scores)) for row in letting_others_in(self.rows, 100)]

    def next_levels(self, game: Game) -> dict[str, int]:
        """Give each student his latest level in a game, or the next if he has earned it."""
        latest = {
            row.seat.student: done
            for row in self.rows
            for done in row.finished
            if done.game == game.slug and not row.seat.has_left
        }
        return {student: _earned_by(done) or done.level for student, done in latest.items()}

    def _row(self, seat: Seat, done: Scores) -> Row:
        scores: list[RoundScore | None] = []
        finished = []
        for column in self.columns:
            if not column.key:
                scores.append(self._questions[column].get(seat.label))
            elif not (score := done.rounds.get(column.ordinal)):
                scores.append(None)
            else:
                right, answered, at = score
                level = self._levels[column.ordinal].get(seat.student, column.key.level)
                scores.append(RoundScore(right, answered, level if column.has_own_levels else None))
                if answered == PUZZLES:
                    finished.append(Done(column.ordinal, column.key.game, level, right, at))
        finished.sort(key=attrgetter("at"))
        times: Counter[str] = Counter()
        for kind, words in self._words.items():
            times[words] += done.mistakes.count(kind)
        commonest = [words for words, n in times.most_common(_MISTAKES_NAMED) if n]
        return Row(seat, scores, finished, commonest)


def _words_for_mistakes(rounds: list[Column]) -> dict[Mistake, str]:
    """Use a game's own words, where every round was of that game."""
    if len({column.presenter for column in rounds}) != 1:
        return {kind: translated(words) for kind, words in IN_EITHER_GAME.items()}
    level = max(column.key.level + column.has_own_levels for column in rounds if column.key)
    return {kind: mistake_words(rounds[0].presenter, kind, level) for kind in Mistake}


def _days_of_questions(code: str) -> Iterator[tuple[Column, dict[int, RoundScore]]]:
    """Score each student's first answer to each question, by day and game. A vote has no score."""
    columns: dict[tuple[date | None, Presenter], Column] = {}
    marks: defaultdict[Column, defaultdict[int, list[bool]]] = defaultdict(
        lambda: defaultdict(list)
    )
    seen: defaultdict[str, set[int]] = defaultdict(set)
    for question in letting_others_in(classes.questions(code), 5):
        answers = classes.answers_to(code, question.number)
        if answers and (asked := question_at(question.link)) and not asked.is_a_choice:
            own, is_right = Column(question.started, asked.deal.presenter), cache(asked.is_right)
            column = columns.setdefault((own.day, own.presenter), own)
            for label in answers.keys() - seen[question.link]:
                marks[column][label].append(is_right(answers[label]))
            seen[question.link] |= answers.keys()
    for column, students in marks.items():
        yield column, {label: RoundScore(sum(his), len(his)) for label, his in students.items()}
