"""The home page, the ways to choose a deal, and what belongs to the site as a whole."""

import secrets
from contextlib import suppress
from urllib.parse import quote

from flask import Blueprint, abort, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from simulation.deals import random_deal_number
from webapp.games.close_games import close_games
from webapp.home.carrying import copy_games
from webapp.home.month import Month
from webapp.rounds.days import date_of, visitors_date
from webapp.rounds.record import Record, visitors_record
from webapp.store import games, records, seats
from webapp.store.database import StoreError
from webapp.tables.deal import Deal
from webapp.tables.examples import example_of
from webapp.tables.links import link_to, path_of, presenter_named, presenters_served, table_of
from webapp.tables.stored import visitors_games
from webapp.web import language
from webapp.web.language import _
from webapp.web.params import deal_number, whole_number, with_query
from webapp.web.rendering import static_url
from webapp.web.sharing import shared
from webapp.web.site import site
from webapp.web.visitors import (
    count_new_game,
    digest,
    known_visitor,
    new_token,
    own_cookie,
    set_cookie,
    visitor,
)

blueprint = Blueprint("home", __name__)

_GAMES_PER_PAGE, _LAST_PAGE = 60, 1_000_000
_RAIL_COLOUR = "#0b2f22"
UNFINISHED_SHOWN, FINISHED_SHOWN, CLASSES_SHOWN = 3, 6, 3


@blueprint.get("/")
def home() -> str:
    pictures = [
        table_of(Deal(presenter, presenter.picture[0]), presenter.picture[1])
        for presenter in presenters_served().values()
    ]
    found = visitors_games(UNFINISHED_SHOWN + 1)
    record = visitors_record(known_visitor() or "", today := visitors_date())
    picked = date_of(whole_number(request.args.get("day", "")) or 0) or today
    return render_template(
        "home/page.html",
        pictures=pictures,
        unfinished=found[:UNFINISHED_SHOWN],
        has_more=len(found) > UNFINISHED_SHOWN,
        record=record,
        has_a_record=_has_a_record(record),
        month=Month(min(picked, today), today),
        joined=_joined_classes(),
        ticket=new_token(),
    )


@blueprint.get("/teachers")
def for_teachers() -> str:
    return render_template("home/teachers.html", ticket=new_token())


@blueprint.get("/programmers")
def for_programmers() -> str:
    return render_template("home/programmers.html")


@blueprint.get("/record")
def own_record() -> str:
    record = visitors_record(known_visitor() or "", visitors_date())
    finished = visitors_games(FINISHED_SHOWN + 1, finished=True)
    return render_template(
        "home/record.html",
        record=record,
        has_a_record=_has_a_record(record),
        finished=finished[:FINISHED_SHOWN],
        has_more_finished=len(finished) > FINISHED_SHOWN,
    )


def _has_a_record(record: Record) -> bool:
    """Whether she has played or practised. A game that was only watched is no record."""
    latest = (*visitors_games(1), *visitors_games(1, finished=True))
    return not record.is_empty or any(game.row.stops for game in latest)


@blueprint.post("/record")
def link_to_record() -> str:
    """Make the private link to this browser's record. It gives no say over a class or a lesson."""
    key = digest("record", own_cookie() or abort(404, _("This browser has no record yet.")))
    records.add_link(digest(key), visitor())
    return render_template("home/record_link.html", link=shared(url_for("home.carry", key=key)))


@blueprint.route("/record/<key>", methods=["GET", "POST"])
def carry(key: str) -> str | Response:
    owner = records.owner_of(digest(key))
    if not owner:
        abort(404, _("This link has run out. Make another from Your record in the first browser."))
    if request.method != "POST":
        record = visitors_record(owner, visitors_date())
        return render_template("home/carry.html", record=record, ticket=new_token())
    count_new_game()
    here = visitor()
    copy_games(owner, here)
    records.copy_rounds(owner, here)
    return redirect(url_for("home.home"), 303)


def _joined_classes() -> list[str]:
    with suppress(StoreError):
        return seats.classes_of(known_visitor() or "", CLASSES_SHOWN)
    return []


@blueprint.get("/games")
def all_games() -> str:
    page = min(whole_number(request.args.get("page", "")) or 1, _LAST_PAGE)
    found = visitors_games(
        _GAMES_PER_PAGE + 1, (page - 1) * _GAMES_PER_PAGE, "finished" in request.args
    )
    later = page + 1 if len(found) > _GAMES_PER_PAGE else None
    return render_template("home/games.html", games=found[:_GAMES_PER_PAGE], later=later)


@blueprint.post("/games/<game_id>/dismiss")
def dismiss(game_id: str) -> Response:
    is_undo = "undo" in request.form
    games.dismiss(known_visitor() or "", game_id, not is_undo)
    # Its place is kept for the way back, so that a second tap finds no other game there.
    undo = {} if is_undo else {"dismissed": game_id, "at": request.args.get("at", "0")}
    page = url_for("home.all_games" if "all" in request.form else "home.home")
    return redirect(with_query(page, **undo) + ("#carry-on" if is_undo else "#dismissed"), 303)


@blueprint.get("/<game>")
def game_home(game: str) -> Response:
    if game not in presenters_served():
        abort(404)
    return redirect(url_for("home.home", _anchor=f"game-{game}"))


@blueprint.get("/<game>/new")
def new_deal(game: str) -> Response:
    return redirect(path_of(Deal(presenter_named(game), random_deal_number())))


@blueprint.get("/<game>/watch")
def watch(game: str) -> Response:
    presenter, close = presenter_named(game), close_games(game)
    deal = Deal(presenter, secrets.choice(close) if close else random_deal_number())
    return redirect(link_to(deal, autoplay=1, chosen=1 if close else ""))


@blueprint.get("/<game>/deal")
def deal_by_number(game: str) -> Response:
    return redirect(
        path_of(Deal(presenter_named(game), deal_number(request.args.get("number", ""))))
    )


@blueprint.get("/<game>/show/<outcome>")
def show_me(game: str, outcome: str) -> Response:
    return redirect(path_of(example_of(presenter_named(game), outcome)))


@blueprint.post("/language")
def switch_language() -> Response:
    tag = request.form.get("language", "")
    set_cookie(language.COOKIE, tag if tag in language.LANGUAGES else language.ENGLISH.tag)
    # Only the path of the page that we came from, so that this can never lead off the site.
    path = (request.referrer or "").partition("://")[2].partition("/")[2]
    return redirect("/" + quote(path, safe="/?&=%+").lstrip("/"), 303)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """Let a phone put the site on its home screen."""
    kinds = (("svg", "any", "image/svg+xml"), ("png", "512x512", "image/png"))
    response = jsonify(
        name=_("Patience Table"),
        start_url=url_for("home.home"),
        # A standalone app gets cookies of its own on an iPhone, and so would have no record.
        display="minimal-ui",
        theme_color=_RAIL_COLOUR,
        background_color=_RAIL_COLOUR,
        icons=[
            {"src": f"{static_url()}/icon.{ending}", "sizes": sizes, "type": kind}
            for ending, sizes, kind in kinds
        ],
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/robots.txt")
def robots() -> Response:
    return Response(render_template("home/robots.txt"), mimetype="text/plain")


@blueprint.get("/healthz")
def health() -> dict[str, object]:
    store = "ok" if site().database.healthy else "unwritable"
    figures = {name: measure() for name, measure in site().figures.items()}
    return {"status": "ok", "store": store, **figures}
