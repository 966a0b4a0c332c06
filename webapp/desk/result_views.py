"""The results of a paste, and their downloads."""

from collections import Counter
from math import ceil

from flask import (
    Blueprint,
    Response,
    abort,
    request,
)
from werkzeug import Response as Redirect

from simulation.judging.desk import Report
from simulation.judging.diagnosis import doubt_about, worth_listing
from simulation.judging.marking import HEADINGS, as_text_cell, commonest
from simulation.judging.reader import OTHER_GAME
from webapp.desk.checking import checked, kept_at
from webapp.desk.kept_results import MarkedPaste, Paste, state
from webapp.desk.page import desk_page, too_large
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.rendering import as_text, download, spreadsheet

blueprint = Blueprint("desk_results", __name__)

DECKS_PER_PAGE = 50


def paste_at(game: str, token: str) -> Paste:
    gone = _("Results are kept for an hour at most. Paste the input at the judge desk again.")
    return state().pastes.get((game, token)) or abort(
        desk_page(presenter_named(game), 404, error=gone)
    )


@blueprint.get("/<game>/judge/<token>")
def results(game: str, token: str) -> Response:
    presenter, paste = presenter_named(game), paste_at(game, token)
    typed, report = paste
    marks = paste.marks if isinstance(paste, MarkedPaste) else []
    outcome = request.args.get("outcome", "")
    listed = [one for one in report.truth if outcome in ("", one.result.outcome)]
    pages = max(1, ceil(len(listed) / DECKS_PER_PAGE))
    page = min(whole_number(request.args.get("page", "")) or 1, pages)
    return desk_page(
        presenter,
        typed=typed,
        report=report,
        token=token,
        marks=marks,
        headings=HEADINGS,
        misreadings=commonest(marks),
        doubt=doubt_about(report.diagnoses or []),
        diagnoses=worth_listing(report.diagnoses or []),
        is_for_other_game=any(note.template == OTHER_GAME.template for note in report.notes),
        output=judge_output(presenter, report),
        counts=Counter(one.result.outcome for one in report.truth),
        listed=listed[(page - 1) * DECKS_PER_PAGE : page * DECKS_PER_PAGE],
        outcome=outcome,
        page=page,
        pages=pages,
        deal_of=lambda deck: Deal(presenter, deck),
    )


def _marked_at(game: str, token: str) -> MarkedPaste:
    paste = paste_at(game, token)
    return paste if isinstance(paste, MarkedPaste) else abort(404)


@blueprint.get("/<game>/judge/<token>/file/<number>")
def one_of_the_marked(game: str, token: str, number: str) -> Redirect:
    paste = _marked_at(game, token)
    text = dict(enumerate(paste.outputs, 1)).get(whole_number(number) or 0)
    if text is None:
        abort(404, too_large() if None in paste.outputs else None)
    return kept_at(
        game, checked(presenter_named(game), paste.typed | {"output": text}, is_upload=True)
    )


@blueprint.get("/<game>/judge/<token>/marks.csv")
def marks_as_csv(game: str, token: str) -> Response:
    rows = [
        [
            as_text_cell(name),
            translated(verdict),
            right,
            first_wrong,
            misreading and translated(misreading),
        ]
        for name, verdict, right, first_wrong, misreading in _marked_at(game, token).marks
    ]
    return spreadsheet("marks.csv", [map(translated, HEADINGS), *rows])


def judge_output(presenter: Presenter, report: Report) -> str:
    return as_text(presenter.game.format.line(one.number, one.result) for one in report.truth)


@blueprint.get("/<game>/judge/<token>/output.txt")
def output(game: str, token: str) -> Response:
    presenter, report = presenter_named(game), paste_at(game, token).report
    return download(f"{presenter.game.problem}.out", judge_output(presenter, report))
