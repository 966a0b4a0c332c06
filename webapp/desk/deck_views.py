"""Decks that the desk hands out: a stacked one, and the test pack."""

from flask import (
    Blueprint,
    Response,
    redirect,
    request,
)
from werkzeug import Response as Redirect

from simulation.judging.judge import judge
from simulation.judging.stacking import stacked_deck
from simulation.messages import InputError
from webapp.desk.page import desk_page, pack_decks, pack_input
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.web.language import translated
from webapp.web.rendering import as_text, download

blueprint = Blueprint("decks", __name__)


@blueprint.get("/<game>/stack")
def stack(game: str) -> Redirect:
    presenter, cards = presenter_named(game), request.args.get("cards", "")
    try:
        deck = stacked_deck(cards, tens_may_be_courts=not presenter.game.format.needs_suits)
    except InputError as error:
        return desk_page(presenter, 400, stacked=cards, stack_error=translated(error.message))
    return redirect(Deal(presenter, deck).path)


@blueprint.get("/<game>/test-pack.<any(in, out):kind>")
def test_pack(game: str, kind: str) -> Response:
    presenter = presenter_named(game)
    name = f"{presenter.game.problem}-test-pack.{kind}"
    if kind == "in":
        return download(name, pack_input(presenter))
    return download(name, as_text(judge(presenter.game, pack_decks(presenter))))
