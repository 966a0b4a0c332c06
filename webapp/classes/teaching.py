"""What a teacher's requests have in common. Only her browser gets past `taught`."""

from functools import partial

from flask import abort, make_response, render_template, request

from simulation.playing.rounds import Round
from webapp.classes.state import state
from webapp.rounds.sitting import key_of
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.tables.asking import REVEAL
from webapp.tables.links import stage_at
from webapp.tables.stage import Stage
from webapp.web.language import _
from webapp.web.links import link_under
from webapp.web.rendering import wants_fragment
from webapp.web.site import site
from webapp.web.visitors import (
    address,
    known_visitor,
)


def taught(code: str) -> StoredClass:
    row = site().classes.get(code)
    # The same answer either way, so that this is no place to try out codes.
    if not row or row.teacher != known_visitor():
        abort(403, _("That class has ended, or another browser is teaching it."))
    state().doorkeeper.tried(address(), code, exists=True)
    return row


def is_behind(row: StoredClass) -> bool:
    """Whether a press came from a tab that has missed a move. It only catches up."""
    return request.args.get("revision", str(row.revision)) != str(row.revision)


def move_to(code: str, stage: Stage) -> None:
    """A question whose answer the class has seen never opens again."""
    about, questions = stage.link(stage.step) if stage.asked else "", site().classes.questions(code)
    is_open = stage.is_open and not any(q.is_revealed and q.link == about for q in questions)
    # A class has no answer of its own, so a link that gives one reveals.
    link = stage.link(stage.step, REVEAL) if stage.asked and not is_open else stage.here
    site().classes.move(code, link, is_open, about)
    if about and not is_open:
        site().classes.reveal(code, about)
    for question in questions:
        asked = None if question.is_revealed else stage_at(question.link)
        if asked and _tells_the_answer(stage, asked):
            site().classes.reveal(code, question.link)


def _tells_the_answer(stage: Stage, asked: Stage) -> bool:
    """Students can look back over the steps that led to the one shown."""
    return stage.deal == asked.deal and stage.first - 1 <= asked.step < stage.step


def warn_if_a_round_is_open(row: StoredClass) -> None:
    """Our own pages say `ask_first`, and the warning sends their request again without it."""
    if row.phase != IN_ROUND or "ask_first" not in request.values:
        return
    query, form = (
        {name: value for name, value in part.items() if name != "ask_first"}
        for part in (request.args, request.form)
    )
    html = render_template(
        "classes/end_round.html" if wants_fragment() else "classes/end_round_page.html",
        row=row,
        action=link_under(request.path, "", query),
        fields=form,
    )
    abort(make_response(html, 409, {"HX-Retarget": "#dialog-body", "HX-Reswap": "innerHTML"}))


def show(code: str, stage: Stage) -> StoredClass:
    move_to(code, stage)
    return announce(code)


def announce(code: str) -> StoredClass:
    row = taught(code)
    state().rooms.publish(code, partial(state().screens.frame, row))
    return row


def start_round(code: str, round_: Round, press: str = "") -> StoredClass:
    site().classes.set_phase(code, IN_ROUND, site().class_rounds.add(code, key_of(round_), press))
    return announce(code)
