"""A class's answers and scores, for a spreadsheet."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import cast

from simulation.playing.rounds import PUZZLES
from webapp.classes.progress import Progress, day_of, seat_name
from webapp.classes.scoreboard import Scoreboard, mistake_words
from webapp.classes.state import state
from webapp.games.presenter import Presenter
from webapp.rounds.table import PuzzleTable
from webapp.store.rounds import StoredAnswer
from webapp.tables.asking import LETTERS, REVEAL
from webapp.tables.links import stage_at
from webapp.web.language import _
from webapp.web.sharing import shared
from webapp.web.site import site
from webapp.web.workers import politely

_Row = list[object]
_STUDENT = 4


def heading() -> _Row:
    return [
        _("Activity"),
        _("Game"),
        _("Level"),
        _("Position"),
        _("Student"),
        _("Answer"),
        _("The right answer"),
        _("Score"),
        _("Mistake"),
        _("Link"),
        _("Date"),
        _("Name"),
    ]


def every_answer(code: str) -> list[_Row]:
    """One to a row, under a heading."""
    names = {seat.label: seat_name(seat) for seat in site().seats.of_class(code)}
    address, rows = shared("").url, [heading()]

    def add(row: _Row, started: float | None) -> None:
        name = names.get(cast(int, row[_STUDENT]), "")
        rows.append([*row[:-1], f"{address}{row[-1]}", day_of(started) or "", name])

    store = site().class_rounds
    for ordinal, started in sorted(store.started(code).items()):
        room = state().screens.scoreboard(code, ordinal)
        for row in politely(round_rows(ordinal, room, store.by_label(code, ordinal))):
            add(row, started)
    asked = {question.link: question.started for question in site().classes.questions(code)}
    answers = site().classes.every_answer(code)
    for (link, _label, _choice), row in politely(zip(answers, question_rows(answers), strict=True)):
        add(row, asked[link])
    return rows


def score_sheet(progress: Progress) -> list[_Row]:
    """Its heading is four rows: the activity, and its date, game and level."""
    columns = progress.columns
    after = [_("Change"), _("Commonest mistakes")]
    rows: list[_Row] = [
        [_("Student"), _("Name"), *(column.name for column in columns), *after],
        ["", _("Date"), *(column.day or "" for column in columns), "", ""],
        ["", _("Game"), *(column.presenter.name for column in columns), "", ""],
        ["", _("Level"), *(column.key.level if column.key else "" for column in columns), "", ""],
    ]
    for seat, scores, change, mistakes in progress.rows:
        right = (_score(*score) if score else "" for score in scores)
        gain = change.now - change.was if change else ""
        rows.append([seat.label, seat_name(seat), *right, gain, "; ".join(mistakes)])
    return rows


def _score(right: int, answered: int) -> int | str:
    """Only a score out of ten is a bare number."""
    part = _("%(right)d of %(answered)d", right=right, answered=answered)
    return right if answered == PUZZLES else part


def round_rows(
    ordinal: int, board: Scoreboard, answers: Mapping[int, list[StoredAnswer]]
) -> Iterator[_Row]:
    presenter, round_ = board.presenter, board.round

    @cache
    def cells(answer: StoredAnswer) -> _Row:
        table = PuzzleTable(presenter, round_, answer.puzzle, answer)
        return [
            _cards(table.tapped_cards),
            _cards(table.match.cards if table.match else ()),
            int(not answer.mistake),
            mistake_words(presenter, answer.mistake),
            table.whole_deal,
        ]

    start = _("Round %(number)d", number=ordinal), _game(presenter), round_.level
    for label, given in answers.items():
        for answer in given:
            yield [*start, answer.puzzle, label, *cells(answer)]


def question_rows(answers: list[tuple[str, int, str]]) -> Iterator[_Row]:
    for number, (link, given) in enumerate(groupby(answers, key=lambda answer: answer[0]), 1):
        asked = stage_at(f"{link}&ask={REVEAL}").asked
        assert asked
        offered = dict(zip(LETTERS, asked.question.choices, strict=False))
        words = {
            letter: f"{letter}: {_cards(m.cards if m else ())}" for letter, m in offered.items()
        }
        for _link, label, choice in given:
            yield [
                _("Question %(number)d", number=number),
                _game(asked.deal.presenter),
                "",
                "",
                label,
                words.get(choice, choice),
                words[asked.right],
                int(asked.is_right(choice)),
                "",
                asked.deal.link(step=asked.step),
            ]


def _cards(cards: tuple[str, ...]) -> str:
    return " ".join(cards) or _("No match")


def _game(presenter: Presenter) -> str:
    # Alone, a spreadsheet would take 10-20-30 for a date.
    return f"{presenter.name} (UVa {presenter.game.problem})"
