"""The teacher at her class's table: each step, another deal, and its rounds."""

from flask import abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from simulation.messages import InputError
from simulation.playing.rounds import PUZZLES
from webapp.classes.access import blueprint, class_taught
from webapp.classes.moving import (
    IN_THE_DIALOG,
    announce,
    question_in,
    show,
    start_playing,
    start_round,
    warn_if_they_are_at_work,
)
from webapp.classes.picking import Play, picked
from webapp.classes.scoreboard import Spot, scoreboard_of
from webapp.classes.screens import teachers_screen, teachers_table
from webapp.classes.voting import putting_it_to_them
from webapp.store import class_rounds, classes, races
from webapp.store.classes import (
    ANSWER_SHOWN,
    AT_TABLE,
    FINAL_SCORES,
    IN_ROUND,
    PLAYING,
    WHAT_WAS_TAPPED,
    StoredClass,
)
from webapp.tables.asking import OPEN
from webapp.tables.links import moved_by_query, table_at
from webapp.tables.log import log_page
from webapp.tables.stepping import at_step
from webapp.tables.table import Table
from webapp.tables.what_if import edited
from webapp.web.errors import refusal
from webapp.web.language import _
from webapp.web.network import is_shut
from webapp.web.params import whole_number
from webapp.web.rendering import wants_fragment
from webapp.web.rooms import rooms
from webapp.web.visitors import digest, new_token, renew_cookie

_PRESS = ("press", "game", "level", "number", "again", "choice", "deals")
_WHAT_IFS_KEPT = 5
_GOING_OVER = (WHAT_WAS_TAPPED, ANSWER_SHOWN)
_PHASES = (AT_TABLE, IN_ROUND, FINAL_SCORES, *_GOING_OVER)


@blueprint.get("/class/<code>")
def teach(code: str) -> str:
    row = class_taught(code)
    screen = teachers_screen(row)
    if wants_fragment():
        return screen.html()
    renew_cookie()
    return screen.within("classes/teacher.html", **_attendance(row))


def _her_screen(row: StoredClass) -> str | Response:
    if wants_fragment():
        return teachers_screen(row).html()
    page = "classes.results" if "from_results" in request.form else "classes.teach"
    return redirect(url_for(page, code=row.code), 303)


def _is_behind(row: StoredClass) -> bool:
    """Whether a press came from a tab that has missed a move. It only catches up."""
    return request.args.get("revision", str(row.revision)) != str(row.revision)


@blueprint.post("/class/<code>")
def move(code: str) -> str:
    row = class_taught(code)
    # Only a press reopens a class, and Autoplay may have been left running in another tab.
    if row.is_finished and "unattended" in request.values:
        abort(409, _("This class has finished for today."))
    if not _is_behind(row):
        warn_if_they_are_at_work(row)
        table = table_at(row.link)
        scenes = dict(enumerate(table.lesson.scenes if table.lesson else (), 1))
        scene = scenes.get(whole_number(request.args.get("scene", "")) or 0)
        if "unattended" in request.values and _has_an_unseen_answer(code, table):
            table = at_step(table, table.step, OPEN)
        else:
            # What is posted is newer than the link to which it is posted.
            query = request.args.to_dict() | request.form.to_dict()
            table, before = moved_by_query(at_step(table, 0, scene=scene), query), table.step
            table = putting_it_to_them(table) if table.step == before + 1 else table
        row = abort(409, table.sentence) if table.none_to_ask else show(code, table)
    return teachers_screen(row).html()


def _has_an_unseen_answer(code: str, table: Table) -> bool:
    return any(q.link == question_in(table) and not q.is_revealed for q in classes.questions(code))


@blueprint.post("/class/<code>/what-if")
def what_if(code: str) -> str:
    """Change the table that a link names, or else the class's own, and show the result."""
    row = class_taught(code)
    edit = edited(table_at(request.values.get("link") or row.link), request.values)
    warn_if_they_are_at_work(row)
    if "at" in request.values:
        _remember(row, edit.table)
    html = teachers_screen(show(code, edit.table)).html()
    return html + (edit.panel() if "at" in request.values else "")


def _remember(row: StoredClass, table: Table) -> None:
    """Keep the last few what-ifs. All that she changes before she presses Done is one."""
    links = row.what_ifs.split()
    if "goes_on" in request.values and links[:1] == [row.link]:
        del links[0]
    if table.real and ("put" in request.values or "goes_on" in request.values):
        links.insert(0, table.here)
    classes.change(row.code, what_ifs=" ".join(list(dict.fromkeys(links))[:_WHAT_IFS_KEPT]))


@blueprint.post("/class/<code>/again")
def ask_again(code: str) -> str:
    """Open a revealed question afresh. Its first answers stay on the record."""
    row = class_taught(code)
    table = table_at(row.link)
    if table.asked and not (table.is_open or row.phase or _is_behind(row)):
        classes.add_question(code, question_in(table))
        row = show(code, at_step(table, table.step, OPEN))
    return teachers_screen(row).html()


@blueprint.get("/class/<code>/count")
def count(code: str) -> str:
    """Give what changes round her table: who is there, and whether phones are shut out."""
    row = class_taught(code)
    return render_template("classes/count.html", row=row, **_attendance(row))


def _attendance(row: StoredClass) -> dict[str, int | None]:
    is_asked = row.phase == AT_TABLE and table_at(row.link).asked
    answered = classes.tally(row).total() if is_asked else None
    return {"present": rooms().present(row.code), "answered": answered, "is_shut": is_shut()}


@blueprint.get("/class/<code>/log")
def log(code: str) -> str:
    return log_page(teachers_table(class_taught(code)))


@blueprint.get("/class/<code>/change")
def picker(code: str) -> str:
    return render_template("classes/change.html", row=class_taught(code), typed={})


@blueprint.post("/class/<code>/change")
def change(code: str) -> str | Response:
    class_taught(code)
    try:
        chosen = picked(code)
    except InputError as error:
        return _offer_again(code, *refusal(error))
    except NotFound as error:
        return _offer_again(code, 404, error.description)
    row, form = class_taught(code), request.form
    # A form is sent twice by a double click.
    press = digest(*(form.get(name, "") for name in _PRESS)) if "press" in form else ""
    if press and _was_started_by(row, press):
        return _her_screen(row)
    warn_if_they_are_at_work(row)
    if isinstance(chosen, Table):
        row = show(code, chosen)
    elif isinstance(chosen, Play):
        row = start_playing(row, chosen, digest(code, press or new_token()))
    else:
        row = start_round(code, chosen.round, press, chosen.levels)
    return _her_screen(row)


def _was_started_by(row: StoredClass, press: str) -> bool:
    if row.phase == PLAYING and (race := races.latest_of_class(row.code)):
        return race.id == digest(row.code, press)
    return row.phase == IN_ROUND and press == class_rounds.last_press(row.code)


def _offer_again(code: str, status: int, error: str) -> Response:
    template = "classes/change.html" if wants_fragment() else "classes/change_page.html"
    html = render_template(template, row=class_taught(code), error=error, typed=request.form)
    return make_response(html, status, IN_THE_DIALOG)


@blueprint.post("/class/<code>/round")
def change_phase(code: str) -> str | Response:
    """End or reopen a round, go over one of its puzzles, or go back to the table."""
    row = class_taught(code)
    phase = request.args.get("phase", AT_TABLE)
    ordinal, puzzle = (whole_number(request.args.get(name, "")) for name in ("round", "position"))
    ordinal = ordinal or row.round
    if ordinal not in class_rounds.rounds(code) or phase not in _PHASES or (puzzle or 1) > PUZZLES:
        abort(400)
    if not _is_behind(row):
        if (phase, ordinal) != (IN_ROUND, row.round):
            warn_if_they_are_at_work(row)
        spot = _spot_to_go_over(code, ordinal, puzzle) if phase in _GOING_OVER else Spot(0, 0)
        classes.set_phase(code, phase, ordinal, *spot)
        row = announce(code)
    return _her_screen(row)


def _spot_to_go_over(code: str, ordinal: int, puzzle: int | None) -> Spot:
    """Give the puzzle that she named, or else the first that was missed."""
    scoreboard = scoreboard_of(code, ordinal)
    if not puzzle:
        missed = scoreboard.most_missed
        return missed[0] if missed else abort(409, _("Nobody has missed a puzzle."))
    level = whole_number(request.args.get("level", str(scoreboard.round.level)))
    return Spot(level, puzzle) if level in scoreboard.by_level else abort(400)
