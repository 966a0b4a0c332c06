"""The home page, the ways to choose a deal, and what belongs to the site as a whole."""

from urllib.parse import quote

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from simulation.deals import random_deal_number
from webapp.site import site
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.tables.stored import resumable
from webapp.tables.table import Table
from webapp.web import language
from webapp.web.params import deal_number
from webapp.web.visitors import set_cookie, unfinished_games

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def home() -> str:
    pictures = [
        Table(Deal(presenter, presenter.picture[0]), presenter.picture[1])
        for presenter in site().presenters.values()
    ]
    games = resumable(unfinished_games(), site().presenters)
    return render_template("home/page.html", pictures=pictures, unfinished=games)


@blueprint.get("/<game>")
@blueprint.get("/<game>/")
def game_home(game: str) -> Response:
    if game not in site().presenters:
        abort(404)
    return redirect(url_for("home.home", _anchor=f"game-{game}"))


@blueprint.get("/<game>/new")
def new_deal(game: str) -> Response:
    return redirect(Deal(presenter_named(game), random_deal_number()).path)


@blueprint.get("/<game>/deal")
def deal_by_number(game: str) -> Response:
    return redirect(Deal(presenter_named(game), deal_number(request.args.get("number", ""))).path)


@blueprint.get("/<game>/show/<outcome>")
def show_me(game: str, outcome: str) -> Response:
    return redirect(site().examples.take(presenter_named(game), outcome).path)


@blueprint.post("/language")
def switch_language() -> Response:
    tag = request.form.get("language", "")
    set_cookie(language.COOKIE, tag if tag in language.LANGUAGES else language.ENGLISH.tag)
    # Only the path of the page that we came from, so that this can never lead off the site.
    path = (request.referrer or "").partition("://")[2].partition("/")[2]
    return redirect("/" + quote(path, safe="/?&=%+").lstrip("/"), 303)


@blueprint.get("/healthz")
def health() -> dict[str, object]:
    store = "ok" if site().database.healthy else "unwritable"
    return {"status": "ok", "store": store, "followers": site().rooms.followers}
