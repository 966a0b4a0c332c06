"""Checking a paste in the worker, and keeping what comes of it."""

from flask import (
    redirect,
    url_for,
)
from werkzeug import Response as Redirect

from simulation.judging.desk import report_on
from webapp.desk.kept_results import Paste, state
from webapp.games.presenter import Presenter
from webapp.web.visitors import new_token

#: Some hundred decks, with their output.
_SMALL_PASTE = 25_000


def checked(presenter: Presenter, typed: dict[str, str], is_upload: bool) -> Paste:
    # An empty box is no output to check, but an empty file is what a crash leaves.
    output = typed["output"] if typed["output"].strip() or is_upload else None
    is_small = sum(map(len, typed.values())) <= _SMALL_PASTE
    return Paste(
        typed,
        state().desk_worker.run(report_on, presenter.game, typed["input"], output, crowd=is_small),
    )


def kept_at(game: str, paste: Paste) -> Redirect:
    token = new_token()
    state().pastes[game, token] = paste
    return redirect(url_for("desk_results.results", game=game, token=token, _anchor="report"), 303)
