"""Who improved: each student by each round, and by each day's questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from itertools import groupby
from typing import NamedTuple

from flask import render_template, request

from simulation.playing.drills.drill import Mistake
from simulation.playing.rounds import PUZZLES
from webapp.classes.access import blueprint, taught
from webapp.classes.scoreboard import scoreboard_of
from webapp.games.mistakes import IN_EITHER_GAME
from webapp.games.presenter import Presenter
from webapp.store import class_rounds, classes, seats
from webapp.store.class_rounds import Scores
from webapp.store.rounds import RoundKey
from webapp.store.seats import BEFORE_THE_LIST, Seat
from webapp.tables.asking import REVEAL
from webapp.tables.links import presenters_served, table_at
from webapp.web.language import _, translated
from webapp.web.params import whole_number

_MISTAKES_NAMED = 2
#: How many were right, and how many answered.
_Score = tuple[int, int]


class Column(NamedTuple):
    started: float | None  #: unknown for what an earlier release stored
    presenter: Presenter
    ordinal: int = 0  #: a round's, or 0 for questions
    key: RoundKey | None = None

    @property
    def day(self) -> date | None:
        return day_of(self.started)

    @property
    def name(self) -> str:
        return _("Round %(number)d", number=self.ordinal) if self.key else _("Questions")


class Change(NamedTuple):
    was: int
    now: int
    is_alike: bool  #: whether both rounds were of one game and level


class Row(NamedTuple):
    seat: Seat
    scores: list[_Score | None]
    change: Change | None
    mistakes: list[str]


def day_of(started: float | None) -> date | None:
    return date.fromtimestamp(started) if started else None


def seat_name(seat: Seat) -> str:
    if seat.label > BEFORE_THE_LIST and not seat.is_listed:
        return _("Number %(label)d, before the list", label=seat.label - BEFORE_THE_LIST)
    return seat.name


class Progress:
    def __init__(self, code: str) -> None:
        self._rounds, started = class_rounds.rounds(code), class_rounds.started(code)
        self._questions = dict(_days_of_questions(code))
        rounds = [
            Column(started[ordinal], presenters_served()[key.game], ordinal, key)
            for ordinal, key in self._rounds.items()
        ]
        self.columns = sorted([*self._questions, *rounds], key=lambda column: column.started or 0)
        self._words = _words_for_mistakes([column.presenter for column in rounds])
        scores, none = class_rounds.scores(code), Scores({}, "")
        self.rows = [self._row(s, scores.get(s.student, none)) for s in seats.of_class(code)]

    def drawn_with(self, cell: Callable[[_Score | None], str]) -> list[str]:
        """Each row's scores as HTML."""
        drawn = cache(cell)
        return ["".join(map(drawn, row.scores)) for row in self.rows]

    def _row(self, seat: Seat, done: Scores) -> Row:
        scores = [
            done.rounds.get(column.ordinal)
            if column.key
            else self._questions[column].get(seat.label)
            for column in self.columns
        ]
        times = {words: done.mistakes.count(kind) for kind, words in self._words.items()}
        commonest = [words for words, n in Counter(times).most_common(_MISTAKES_NAMED) if n]
        return Row(seat, scores, self._change(done), commonest)

    def _change(self, done: Scores) -> Change | None:
        """Compare his latest whole round with his first like it, or else with the one before."""
        whole = sorted(n for n, (_right, answered) in done.rounds.items() if answered == PUZZLES)
        if len(whole) < 2:
            return None
        *earlier, latest = whole
        game, _number, level = self._rounds[latest]
        keys = ((n, self._rounds[n]) for n in earlier)
        alike = next((n for n, key in keys if (key.game, key.level) == (game, level)), None)
        return Change(done.rounds[alike or earlier[-1]][0], done.rounds[latest][0], bool(alike))


def _words_for_mistakes(presenters: list[Presenter]) -> dict[Mistake, str]:
    """A game's own words, where every round was of that game."""
    if len(set(presenters)) == 1:
        return {kind: translated(presenters[0].explained(kind).words) for kind in Mistake}
    return {kind: translated(words) for kind, words in IN_EITHER_GAME.items()}


def _days_of_questions(code: str) -> Iterator[tuple[Column, dict[int, _Score]]]:
    started = {question.link: question.started for question in classes.questions(code)}
    columns: dict[tuple[date | None, Presenter], Column] = {}
    marks: defaultdict[Column, defaultdict[int, list[bool]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for link, given in groupby(classes.every_answer(code), key=lambda answer: answer[0]):
        if asked := table_at(f"{link}&ask={REVEAL}").asked:
            own = Column(started[link], asked.deal.presenter)
            column = columns.setdefault((own.day, own.presenter), own)
            for _link, label, choice in given:
                marks[column][label].append(asked.is_right(choice))
    for column, students in marks.items():
        yield column, {label: (sum(right), len(right)) for label, right in students.items()}


@blueprint.get("/class/<code>/results")
def results(code: str) -> str:
    row = taught(code)
    rounds = list(class_rounds.rounds(code))
    asked = whole_number(request.args.get("round", ""))
    ordinal = asked if asked in rounds else max(rounds, default=None)
    return render_template(
        "classes/results.html",
        row=row,
        progress=Progress(code),
        ordinal=ordinal,
        room=scoreboard_of(code, ordinal) if ordinal else None,
        answers=class_rounds.by_label(code, ordinal) if ordinal else {},
    )
