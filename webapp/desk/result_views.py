"""The results of a paste, and their downloads."""

from collections import Counter
from io import BytesIO
from math import ceil
from zipfile import ZIP_DEFLATED, ZipFile

from flask import (
    Blueprint,
    Response,
    abort,
    request,
)
from werkzeug import Response as Redirect

from simulation.judging.course import is_named, sheet_of
from simulation.judging.desk import Report
from simulation.judging.diagnosis import doubt_about, worth_listing
from simulation.judging.marking import HEADINGS, failures
from simulation.judging.reader import OTHER_GAME
from webapp.desk.checking import checked, kept_at
from webapp.desk.kept_results import MarkedPaste, Paste, state
from webapp.desk.page import desk_page
from webapp.export.feedback import feedback_for
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.rendering import as_text, download, spreadsheet
from webapp.web.spreadsheets import WORKBOOK_TYPE, workbook_of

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
    course = paste.course if isinstance(paste, MarkedPaste) else []
    marks = [one.review.mark for one in course]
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
        misreadings=failures(marks),
        course=course,
        is_named=is_named(course),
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
    one = dict(enumerate(paste.course, 1)).get(whole_number(number) or 0)
    if not one or one.text is None:
        abort(404)
    his = {"output": one.text, "student": one.review.mark.name, "list": token}
    return kept_at(game, checked(presenter_named(game), paste.typed | his, is_upload=True))


@blueprint.get("/<game>/judge/<token>/marks.csv")
def marks_as_csv(game: str, token: str) -> Response:
    return spreadsheet("marks.csv", sheet_of(_marked_at(game, token).course, translated))


@blueprint.get("/<game>/judge/<token>/marks.xlsx")
def marks_as_workbook(game: str, token: str) -> Response:
    rows = sheet_of(_marked_at(game, token).course, translated)
    return download("marks.xlsx", workbook_of({_("Results"): rows}), WORKBOOK_TYPE)


@blueprint.get("/<game>/judge/<token>/feedback.zip")
def feedback(game: str, token: str) -> Response:
    paste, packed = _marked_at(game, token), BytesIO()
    with_decks, decks = "no_decks" not in request.args, len(paste.report.truth)
    with state().feedback.turn(), ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, html in feedback_for(presenter_named(game), paste.course, decks, with_decks):
            archive.writestr(name, html)
    return download("feedback.zip", packed.getvalue(), "application/zip")


def judge_output(presenter: Presenter, report: Report) -> str:
    return as_text(presenter.game.format.line(one.number, one.result) for one in report.truth)


@blueprint.get("/<game>/judge/<token>/output.txt")
def output(game: str, token: str) -> Response:
    presenter, report = presenter_named(game), paste_at(game, token).report
    return download(f"{presenter.game.problem}.out", judge_output(presenter, report))
