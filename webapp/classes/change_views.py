"""Moving a class to another deal, lesson or round."""

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from simulation.deals import random_deal_number
from simulation.messages import InputError
from simulation.playing.rounds import Round
from webapp.classes.state import state
from webapp.classes.teaching import show, start_round, taught, warn_if_a_round_is_open
from webapp.rounds.links import linked_round, shown_by
from webapp.store.classes import IN_ROUND
from webapp.tables.deal import Deal
from webapp.tables.examples import stocked_example
from webapp.tables.links import (
    presenter_named,
)
from webapp.tables.stage import Stage, scene_stage
from webapp.web.errors import busy_message
from webapp.web.language import translated
from webapp.web.params import deal_number
from webapp.web.rendering import wants_fragment
from webapp.web.site import site
from webapp.web.visitors import digest
from webapp.web.workers import BusyError

blueprint = Blueprint("change", __name__)

_PRESS = ("press", "game", "level", "number")


@blueprint.get("/class/<code>/change")
def offer_change(code: str) -> str:
    return render_template("classes/change.html", code=taught(code).code, typed={})


@blueprint.post("/class/<code>/change")
def change(code: str) -> Response:
    taught(code)
    try:
        chosen = chosen_to_show()
    except InputError as error:
        return _offer_again(code, translated(error.message), 400)
    except BusyError as error:
        return _offer_again(code, busy_message(error), 429)
    except NotFound as error:
        return _offer_again(code, error.description, 404)
    # A form is sent twice by a double click.
    press = (
        digest(*(form.get(name, "") for name in _PRESS))
        if "press" in (form := request.form)
        else ""
    )
    row = taught(code)
    if not (press and press == site().class_rounds.last_press(code) and row.phase == IN_ROUND):
        warn_if_a_round_is_open(row)
        row = show(code, chosen) if isinstance(chosen, Stage) else start_round(code, chosen, press)
    if wants_fragment():
        return make_response(state().screens.teachers(row).html())
    return redirect(url_for("teach.table", code=code), 303)


def _offer_again(code: str, error: str, status: int) -> Response:
    template = "classes/change.html" if wants_fragment() else "classes/change_page.html"
    html = render_template(template, code=code, error=error, typed=request.form)
    return make_response(html, status, {"HX-Retarget": "#dialog-body", "HX-Reswap": "innerHTML"})


def chosen_to_show() -> Stage | Round:
    presenter = presenter_named(request.form.get("game", ""))
    choice, typed = request.form.get("choice", ""), request.form.get("number", "").strip()
    if level := request.form.get("level"):
        return linked_round(presenter, str(random_deal_number()), level)
    if choice == "lesson" and presenter.lesson:
        return scene_stage(presenter, presenter.lesson[0])
    if choice == "new":
        return Stage(Deal(presenter, random_deal_number()), 0)
    if choice:
        return Stage(stocked_example(presenter, choice), 0)
    return shown_by(typed) if "/" in typed else Stage(Deal(presenter, deal_number(typed)), 0)
