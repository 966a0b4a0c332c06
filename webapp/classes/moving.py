"""Moving a class to another table or a round, and telling everyone who follows it."""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from flask import abort, make_response, render_template, request

from simulation.playing.rounds import Round
from simulation.timeline import line_up_to
from webapp.classes.picking import Play
from webapp.classes.screens import frame_of
from webapp.classes.voting import as_decided
from webapp.rounds.attempts import key_of
from webapp.store import class_rounds, classes, races
from webapp.store.classes import IN_ROUND, PLAYING, StoredClass
from webapp.store.races import StoredRace
from webapp.tables.asking import REVEAL
from webapp.tables.links import permanent, table_at
from webapp.tables.stepping import at_step
from webapp.tables.table import Table
from webapp.web.addresses import is_loopback
from webapp.web.rendering import wants_fragment
from webapp.web.rooms import rooms
from webapp.web.site import site

IN_THE_DIALOG = {"HX-Retarget": "#dialog-body", "HX-Reswap": "innerHTML"}


def show(code: str, table: Table) -> StoredClass:
    """Put a table on every screen. A question whose answer the class has seen stays revealed."""
    table = replace(table, address=permanent)
    about, questions = question_in(table) if table.asked else "", classes.questions(code)
    is_open = table.is_open and not {q.link: q.is_revealed for q in questions}.get(about)
    if table.asked and table.asked.is_a_choice and not is_open:
        table = as_decided(at_step(table, table.step, REVEAL), classes.tally_about(code, about))
    # A class has no answer of its own, so a link that gives one reveals.
    reveal = table.link(table.step, REVEAL, table.point)
    link = reveal if table.asked and not is_open else table.here
    classes.move(code, link, is_open, about)
    if about and not is_open:
        classes.reveal(code, about)
    for question in questions:
        if not question.is_revealed and _tells_the_answer(table, table_at(question.link)):
            classes.reveal(code, question.link)
    return announce(code)


def question_in(table: Table) -> str:
    """Give the link by which a class knows a question, however it was reached."""
    shows_code = bool(table.scene and table.scene.shows_code)
    # A vote changes the choices from its own on, and is still the same question.
    if table.asked and table.asked.is_a_choice:
        table = replace(table, deal=table.deal.with_line(line_up_to(table.moment, table.deal.line)))
    return replace(table, has_questions=True, real=None, shows_code=shows_code).link(table.step)


def _tells_the_answer(table: Table, asked: Table) -> bool:
    """Whether a question's step is among those over which students can look back."""
    return table.deal == asked.deal and table.steps[0] - 1 <= asked.step < table.step


def start_round(code: str, round_: Round, press: str, levels: Mapping[str, int]) -> StoredClass:
    classes.set_phase(code, IN_ROUND, class_rounds.add(code, key_of(round_), press, levels))
    return announce(code)


def start_playing(row: StoredClass, play: Play, race_id: str) -> StoredClass:
    if races.add(
        StoredRace(race_id, row.code, None, play.game, play.link, time.time(), play.is_timed)
    ):
        classes.set_phase(row.code, PLAYING, row.round)
    return announce(row.code)


def announce(code: str) -> StoredClass:
    row = classes.get(code) or abort(404)
    if not (row.has_guests or row.is_finished or is_loopback(site().settings.host)):
        classes.change(code, has_guests=True)
    rooms().publish(code, partial(frame_of, row))
    return row


def warn_if_they_are_at_work(row: StoredClass) -> None:
    """Ask before a request ends a round or a game. The warning sends it again, as `sure`."""
    if row.phase in (IN_ROUND, PLAYING) and "sure" not in request.values:
        template = "classes/end_round.html" if wants_fragment() else "classes/end_round_page.html"
        html = render_template(template, row=row, action=request.full_path, fields=request.form)
        abort(make_response(html, 409, IN_THE_DIALOG))
