"""The teacher's side of a class's rounds: the scoreboard, going over a puzzle, and the results."""

from datetime import date

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from werkzeug import Response as Redirect

from simulation.playing.rounds import PUZZLES
from webapp.classes import export
from webapp.classes.progress import Progress
from webapp.classes.state import state
from webapp.classes.teaching import announce, is_behind, taught, warn_if_a_round_is_open
from webapp.store.classes import AT_TABLE, IN_ROUND, LAST_LOOK, THE_REASON, WHAT_WAS_TAPPED
from webapp.web.language import _
from webapp.web.params import whole_number
from webapp.web.rendering import download, spreadsheet, wants_fragment
from webapp.web.site import site
from webapp.web.spreadsheets import WORKBOOK_TYPE, workbook_of

blueprint = Blueprint("class_rounds", __name__)

_GOING_OVER = (WHAT_WAS_TAPPED, THE_REASON)
_PHASES = (AT_TABLE, IN_ROUND, LAST_LOOK, *_GOING_OVER)


@blueprint.get("/class/<code>/round")
def offer(code: str) -> str:
    return render_template("classes/start_round.html", row=taught(code))


@blueprint.get("/class/<code>/board")
def scoreboard(code: str) -> str:
    """Whatever is hers now, as another tab may have ended the round."""
    return state().screens.teachers(taught(code)).html()


@blueprint.post("/class/<code>/round")
def turn(code: str) -> str | Redirect:
    """End or reopen a round, go over one of its puzzles, or go back to the table."""
    row = taught(code)
    phase = request.args.get("phase", AT_TABLE)
    ordinal, puzzle = (whole_number(request.args.get(name, "")) for name in ("round", "position"))
    ordinal = ordinal or row.round
    if (
        ordinal not in site().class_rounds.rounds(code)
        or phase not in _PHASES
        or (puzzle or 1) > PUZZLES
    ):
        abort(400)
    if not is_behind(row):
        if (phase, ordinal) != (IN_ROUND, row.round):
            warn_if_a_round_is_open(row)
        missed = state().screens.scoreboard(code, ordinal).most_missed
        if phase in _GOING_OVER and not (puzzle or missed):
            abort(409, _("Nobody has missed a puzzle."))
        site().classes.set_phase(code, phase, ordinal, puzzle or next(iter(missed), 0))
        row = announce(code)
    if wants_fragment():
        return state().screens.teachers(row).html()
    return redirect(url_for("teach.table", code=code), 303)


@blueprint.get("/class/<code>/results")
def results(code: str) -> str:
    row, store = taught(code), site().class_rounds
    rounds = list(store.rounds(code))
    asked = whole_number(request.args.get("round", ""))
    ordinal = asked if asked in rounds else max(rounds, default=None)
    return render_template(
        "classes/results.html",
        row=row,
        progress=Progress(code),
        ordinal=ordinal,
        room=state().screens.scoreboard(code, ordinal) if ordinal else None,
        answers=store.by_label(code, ordinal) if ordinal else {},
    )


@blueprint.get("/class/<code>/results.csv")
def as_csv(code: str) -> Response:
    taught(code)
    return spreadsheet(f"class-{code}-{date.today()}.csv", export.every_answer(code))


@blueprint.get("/class/<code>/results.xlsx")
def as_workbook(code: str) -> Response:
    scores = export.score_sheet(Progress(taught(code).code))
    sheets = {_("Scores"): scores, _("Answers"): export.every_answer(code)}
    book = state().worker.run(workbook_of, sheets, 4)
    return download(f"class-{code}-{date.today()}.xlsx", book, WORKBOOK_TYPE)
