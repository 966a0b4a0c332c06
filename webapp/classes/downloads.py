"""A class's answers and scores, for a spreadsheet. A worker reads them, and writes row by row."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache, partial
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TypeVar

from flask import Response

from simulation import limits
from simulation.playing.rounds import PUZZLES
from simulation.rules import Outcome
from webapp.classes.access import blueprint, class_name, class_taught
from webapp.classes.games_played import GamesPlayed, games_played
from webapp.classes.progress import Column, Progress, RoundScore, Row, day_of, seat_name
from webapp.classes.scoreboard import round_of
from webapp.export.packing import drawing_in
from webapp.games.presenter import Presenter
from webapp.rounds.puzzles import PosedPuzzle
from webapp.rounds.words import mistake_words
from webapp.store import class_rounds, classes, seats
from webapp.store.classes import StoredClass, StoredQuestion
from webapp.store.current import reading
from webapp.store.rounds import StoredAnswer
from webapp.tables.links import link_to, presenters_served, question_at
from webapp.tables.quiz import Quiz
from webapp.tables.stored import deal_in
from webapp.web import language
from webapp.web.compression import PIECE_BYTES
from webapp.web.language import _
from webapp.web.rendering import download
from webapp.web.sharing import shared
from webapp.web.site import own_worker, site
from webapp.web.spreadsheets import WORKBOOK_TYPE, workbook_of, write_csv
from webapp.web.workers import letting_others_in

T = TypeVar("T")
_Cells = list[object]
_worker = own_worker()


@blueprint.get("/class/<code>/results.csv")
def as_csv(code: str) -> Response:
    row = class_taught(code)
    packed, size = _made(_zipped_csv, row)
    pieces = iter(partial(gzip.GzipFile(fileobj=BytesIO(packed)).read, PIECE_BYTES), b"")
    response = download(_file_name(row, "csv"), letting_others_in(pieces, 10), "text/csv")
    response.content_length = size
    return response


@blueprint.get("/class/<code>/results.xlsx")
def as_workbook(code: str) -> Response:
    row = class_taught(code)
    return download(_file_name(row, "xlsx"), _made(_workbook, row), WORKBOOK_TYPE)


def _file_name(row: StoredClass, ending: str) -> str:
    return f"{row.name or f'class-{row.code}'}-{date.today()}.{ending}"


def _made(make: Callable[[str, str, str], T], row: StoredClass) -> T:
    setting = site().settings.database, language.current.get().tag, [*presenters_served().values()]
    job = partial(make, row.code, class_name(row), shared("").url)
    made: T = _worker().run(_in_the_worker, *setting, job, most_waiting=limits.WAITING_LARGE_JOBS)
    return made


def _in_the_worker(
    database: Path, language_tag: str, presenters: list[Presenter], job: Callable[[], T]
) -> T:
    with drawing_in(language_tag, presenters), reading(database):
        return job()


def _zipped_csv(code: str, name: str, address: str) -> tuple[bytes, int]:
    """Give it in gzip, which is a twentieth of the size, and say how large it really is."""
    zipped = gzip.GzipFile(fileobj=(packed := BytesIO()), mode="w", compresslevel=3)
    with TextIOWrapper(zipped, "utf-8", newline="") as text:
        write_csv(text, _every_answer(code, name, address))
        text.flush()
        size = zipped.tell()
    return packed.getvalue(), size


def _workbook(code: str, name: str, address: str) -> bytes:
    scores, answers = (
        _scores(Progress(code), games_played(code), name),
        _every_answer(code, name, address),
    )
    return workbook_of({_("Scores"): scores, _("Answers"): answers}, heading_rows=4)


def _every_answer(code: str, name: str, address: str) -> Iterator[_Cells]:
    yield [
        *(_("Activity"), _("Game"), _("Level"), _("Position"), _("Student"), _("Answer")),
        *(_("The right answer"), _("Score"), _("Mistake"), _("Link"), _("Date"), _("Name")),
        _("Class"),
    ]
    names = {seat.label: seat_name(seat) for seat in seats.of_class(code)}
    for ordinal, started in sorted(class_rounds.started(code).items()):
        for label, cells in _in_a_round(code, ordinal, address):
            yield [*cells, day_of(started) or "", names.get(label, ""), name]
    answered = (one for one in classes.questions(code) if classes.answers_to(code, one.number))
    for number, question in enumerate(answered, 1):
        for label, cells in _in_a_question(code, question, number, address):
            yield [*cells, day_of(question.started) or "", names.get(label, ""), name]
    for played in games_played(code):
        for label, cells in _in_games(code, played, address):
            yield [*cells, day_of(played.started) or "", names.get(label, ""), name]


def _in_games(code: str, played: GamesPlayed, address: str) -> Iterator[tuple[int, _Cells]]:
    """A game's row has how it stands as its answer, 1 for a win, and its replay as its link."""
    start = played.name, _game(played.presenter), "", ""
    for student, label in seats.labels(code).items():
        if (standing := played.standing(student)) and (deal := deal_in(played.games[student])):
            won = int(standing.outcome is Outcome.WIN) if standing.outcome else ""
            mistakes = _("Mistakes: %(slips)d.", slips=standing.mistakes)
            link = address + link_to(deal, step=standing.step)
            yield label, [*start, label, standing.words, "", won, mistakes, link]


def _in_a_round(code: str, ordinal: int, address: str) -> Iterator[tuple[int, _Cells]]:
    presenter, round_ = round_of(code, ordinal)

    @cache
    def cells(level: int, answer: StoredAnswer) -> _Cells:
        posed = PosedPuzzle(presenter, replace(round_, level=level), answer.puzzle, answer)
        return [
            _cards(posed.tapped_cards),
            _cards(posed.puzzle.answer.cards if posed.puzzle.answer else ()),
            int(not answer.mistake),
            mistake_words(presenter, answer.mistake, level),
            address + posed.whole_deal,
        ]

    start = _("Round %(number)d", number=ordinal), _game(presenter)
    for label, (level, given) in class_rounds.by_label(code, ordinal).items():
        for answer in given:
            yield label, [*start, level, answer.puzzle, label, *cells(level, answer)]


def _in_a_question(
    code: str, question: StoredQuestion, number: int, address: str
) -> Iterator[tuple[int, _Cells]]:
    asked = question_at(question.link)
    assert asked

    def words(answer: str) -> str:
        if isinstance(asked, Quiz):
            return asked.lines.get(answer, answer)
        return _cards(asked.cards(answer))

    right = words(asked.right_answers[0])
    start = _("Question %(number)d", number=number), _game(asked.deal.presenter), "", ""
    link = address + link_to(asked.deal, step=asked.step)
    for label, choice in classes.answers_to(code, question.number).items():
        mark = ("", "") if asked.is_a_choice else (right, int(asked.is_right(choice)))
        yield label, [*start, label, words(choice), *mark, "", link]


def _scores(progress: Progress, played: list[GamesPlayed], name: str) -> Iterator[_Cells]:
    """Its heading is four rows: the activity, and its date, game and level."""
    columns = progress.columns
    after = [_("Change"), _("Commonest mistakes"), _("Change is between"), _("Ready for level")]
    after.append(_("No longer listed"))
    levels = ("" if not c.key else _("Own") if c.has_own_levels else c.key.level for c in columns)
    blank = [""] * len(after)
    days = [*(column.day for column in columns), *(day_of(one.started) for one in played)]
    both: list[Column | GamesPlayed] = [*columns, *played]
    yield [_("Student"), _("Name"), *(one.name for one in both), *after]
    yield [name, _("Date"), *(day or "" for day in days), *blank]
    yield ["", _("Game"), *(one.presenter.name for one in both), *blank]
    yield ["", _("Level"), *levels, *[""] * len(played), *blank]
    for row in progress.rows:
        gain, between = _change(row)
        standings = (one.standing(row.seat.student) for one in played)
        scores, mistakes = map(_score, row.scores), "; ".join(row.mistakes)
        yield [
            row.seat.label,
            seat_name(row.seat),
            *scores,
            *(one.words if one else "" for one in standings),
            gain,
            mistakes,
            between,
            row.ready_for or "",
            _("Yes") if row.seat.has_left else "",
        ]


def _change(row: Row) -> tuple[int | str, str]:
    if not row.change:
        return "", ""
    first, last = row.change
    values = {"first": first.ordinal, "last": last.ordinal, "level": last.level}
    return last.right - first.right, _(
        "Rounds %(first)d and %(last)d, at level %(level)d", **values
    )


def _score(score: RoundScore | None) -> int | str:
    """Only a score out of ten is a bare number."""
    if not score or score.answered == PUZZLES:
        return score.right if score else ""
    return _("%(right)d of %(answered)d", right=score.right, answered=score.answered)


def _cards(cards: tuple[str, ...]) -> str:
    return " ".join(cards) or _("No match")


def _game(presenter: Presenter) -> str:
    # Alone, a spreadsheet would take 10-20-30 for a date.
    return f"{presenter.name} (UVa {presenter.game.problem})"
