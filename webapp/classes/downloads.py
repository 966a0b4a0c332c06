"""A class's answers and scores, for a spreadsheet."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from itertools import groupby
from typing import cast

from flask import Response

from simulation import limits
from simulation.playing.rounds import PUZZLES
from webapp.classes.access import blueprint, taught
from webapp.classes.results import Progress, day_of, seat_name
from webapp.classes.scoreboard import Scoreboard, scoreboard_of
from webapp.games.presenter import Presenter
from webapp.rounds.puzzles import PosedPuzzle
from webapp.rounds.words import mistake_words
from webapp.store import class_rounds, classes, seats
from webapp.store.rounds import StoredAnswer
from webapp.tables.asking import LETTERS, REVEAL
from webapp.tables.links import link_to, table_at
from webapp.web.language import _
from webapp.web.rendering import download, spreadsheet
from webapp.web.sharing import shared
from webapp.web.site import own_worker
from webapp.web.spreadsheets import WORKBOOK_TYPE, workbook_of
from webapp.web.workers import letting_others_in

_worker = own_worker()
_Row = list[object]
_STUDENT = 4


@blueprint.get("/class/<code>/results.csv")
def as_csv(code: str) -> Response:
    taught(code)
    return spreadsheet(f"class-{code}-{date.today()}.csv", every_answer(code))


@blueprint.get("/class/<code>/results.xlsx")
def as_workbook(code: str) -> Response:
    scores = score_sheet(Progress(taught(code).code))
    sheets = {_("Scores"): scores, _("Answers"): every_answer(code)}
    book = _worker().run(workbook_of, sheets, 4, most_waiting=limits.WAITING_JOBS)
    return download(f"class-{code}-{date.today()}.xlsx", book, WORKBOOK_TYPE)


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
    names = {seat.label: seat_name(seat) for seat in seats.of_class(code)}
    address, rows = shared("").url, [heading()]

    def add(row: _Row, started: float | None) -> None:
        name = names.get(cast(int, row[_STUDENT]), "")
        rows.append([*row[:-1], f"{address}{row[-1]}", day_of(started) or "", name])

    for ordinal, started in sorted(class_rounds.started(code).items()):
        room = scoreboard_of(code, ordinal)
        for row in letting_others_in(
            round_rows(ordinal, room, class_rounds.by_label(code, ordinal))
        ):
            add(row, started)
    asked = {question.link: question.started for question in classes.questions(code)}
    answers = classes.every_answer(code)
    for (link, _label, _choice), row in letting_others_in(
        zip(answers, question_rows(answers), strict=True)
    ):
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
        posed = PosedPuzzle(presenter, round_, answer.puzzle, answer)
        return [
            _cards(posed.tapped_cards),
            _cards(posed.puzzle.answer.cards if posed.puzzle.answer else ()),
            int(not answer.mistake),
            mistake_words(presenter, answer.mistake),
            posed.whole_deal,
        ]

    start = _("Round %(number)d", number=ordinal), _game(presenter), round_.level
    for label, given in answers.items():
        for answer in given:
            yield [*start, answer.puzzle, label, *cells(answer)]


def question_rows(answers: list[tuple[str, int, str]]) -> Iterator[_Row]:
    for number, (link, given) in enumerate(groupby(answers, key=lambda answer: answer[0]), 1):
        asked = table_at(f"{link}&ask={REVEAL}").asked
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
                link_to(asked.deal, step=asked.step),
            ]


def _cards(cards: tuple[str, ...]) -> str:
    return " ".join(cards) or _("No match")


def _game(presenter: Presenter) -> str:
    # Alone, a spreadsheet would take 10-20-30 for a date.
    return f"{presenter.name} (UVa {presenter.game.problem})"
