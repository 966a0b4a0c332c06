"""What a teacher's requests have in common. Only her browser gets past `taught`."""

from functools import partial

from flask import abort, request

from simulation.playing.rounds import Round
from webapp.classes.state import state
from webapp.rounds.sitting import key_of
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.tables.asking import LETTERS, REVEAL
from webapp.tables.stage import Stage
from webapp.web.language import _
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
    about = stage.link(stage.step) if stage.asked else ""
    # A class has no answer of its own, so a link that gives one reveals.
    link = stage.link(stage.step, REVEAL) if stage.ask in LETTERS else stage.here
    site().classes.move(code, link, stage.is_open, about)


def show(code: str, stage: Stage) -> StoredClass:
    move_to(code, stage)
    return announce(code)


def announce(code: str) -> StoredClass:
    row = taught(code)
    state().rooms.publish(code, partial(state().screens.frame, row))
    return row


def start_round(code: str, round_: Round) -> StoredClass:
    site().classes.set_phase(code, IN_ROUND, site().class_rounds.add(code, key_of(round_)))
    return announce(code)
