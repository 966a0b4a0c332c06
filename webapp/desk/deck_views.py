"""Decks that the desk hands out: a stacked one, and the test pack."""

from flask import (
    Blueprint,
    Response,
    abort,
    redirect,
    request,
)
from werkzeug import Response as Redirect

from simulation.judging.judge import judge
from simulation.judging.packs import LAST_SEED, pack_of
from simulation.judging.stacking import stacked_deck
from simulation.messages import InputError, quoted
from webapp.desk.page import desk_page
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.web.language import translated
from webapp.web.params import whole_number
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
    chosen, typed = presenter_named(game).game, request.args.get("seed", "").strip()
    seed = whole_number(typed) if typed else None
    if typed and (seed is None or seed > LAST_SEED):
        raise InputError("%(text)s is not a whole number of at most 15 digits.", text=quoted(typed))
    decks = pack_of(chosen, seed) or abort(404)
    name = f"{chosen.problem}-test-pack{f'-{seed}' * bool(typed)}.{kind}"
    return download(
        name, chosen.format.input(decks) if kind == "in" else as_text(judge(chosen, decks))
    )
