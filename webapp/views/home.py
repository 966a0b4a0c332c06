"""The home page, and the ways to choose a deal."""

from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug import Response

from simulation.deals import random_deal_number
from simulation.facts import Wanted
from simulation.finder import find
from simulation.rules import Outcome
from webapp.deal import Deal, presenter_named, stored_deal
from webapp.language import _
from webapp.params import deal_number
from webapp.site import site
from webapp.stage import Table
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.visitors import known_visitor

blueprint = Blueprint("home", __name__)

UNFINISHED_SHOWN = 6
DEALS_TRIED_FOR_AN_EXAMPLE = 6_000


@blueprint.get("/")
def home() -> str:
    pictures = [
        Table(Deal(presenter, presenter.picture[0]), presenter.picture[1])
        for presenter in site().presenters.values()
    ]
    return render_template("home.html", pictures=pictures, unfinished=unfinished_games())


@blueprint.get("/<game>")
@blueprint.get("/<game>/")
def game_home(game: str) -> Response:
    return redirect(f"/#game-{presenter_named(game).game.slug}")


@blueprint.get("/<game>/new")
def new_deal(game: str) -> Response:
    return redirect(Deal(presenter_named(game), random_deal_number()).link())


@blueprint.get("/<game>/deal")
def deal_by_number(game: str) -> Response:
    return redirect(Deal(presenter_named(game), deal_number(request.args.get("number", ""))).link())


@blueprint.get("/<game>/show/<outcome>")
def show_me(game: str, outcome: str) -> Response:
    presenter = presenter_named(game)
    if outcome not in presenter.game.outcomes:
        abort(404, _("This game cannot end that way."))
    wanted = presenter.examples.get(Outcome(outcome), Wanted(Outcome(outcome)))
    first = random_deal_number()
    deals = range(first, first + DEALS_TRIED_FOR_AN_EXAMPLE)
    found = site().quick_worker.run(find, presenter.game, wanted, deals, 1)
    if not found:
        abort(404, _("None turned up in %(deals)s deals. Try again.", deals=f"{len(deals):,}"))
    return redirect(Deal(presenter, found[0]).link())


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok", "store": "ok" if site().database.healthy else "unwritable"}


def unfinished_games() -> list[tuple[StoredGame, Deal]]:
    games = []
    if owner := known_visitor():
        with suppress(StoreError):
            games = site().games.unfinished(owner, UNFINISHED_SHOWN)
    return [(game, stored_deal(game.deal, game.rule_set, game.line)) for game in games]
