"""Watching a deal or a lesson. GET gives a step or a run, and POST saves this browser's place."""

from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from werkzeug import Response as Redirect

from webapp.games.close_games import close_games
from webapp.games.lessons import Scene
from webapp.store import games
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.tables.chart import chart_of
from webapp.tables.links import (
    cards_link,
    linked_deal,
    linked_table,
    path_of_lesson,
    permanent,
    presenter_named,
    table_at,
)
from webapp.tables.log import log_page
from webapp.tables.stored import game_link, visitors_games
from webapp.tables.table import Table
from webapp.tables.what_if import edited
from webapp.watching.embeds import Embed
from webapp.watching.runs import LONGEST_RUN, Run, popular_runs
from webapp.watching.slides import slides_page
from webapp.web.compression import already_gzipped
from webapp.web.language import LANGUAGES
from webapp.web.newcomers import wait_if_full
from webapp.web.params import whole_number
from webapp.web.rendering import fragment, release, wants_fragment
from webapp.web.security import KEPT_FOR_A_DAY, allow_framing
from webapp.web.sharing import shared
from webapp.web.visitors import digest, known_visitor, may_start_game, new_token, visitor

blueprint = Blueprint("watching", __name__)

_GAMES_LOOKED_AT = 6


@blueprint.get("/<deal:path>")
def show(path: str) -> str | Response:
    wait_if_full()
    table = linked_table(path, request.args)
    if wants_fragment():
        return fragment(render_template("watching/stage.html", table=table), table.here)
    if request.args.get("slides") == "1":
        return slides_page(table)
    values = {"table": table, "ticket": new_token()}
    if not table.scene:
        was_chosen = "chosen" in request.args and table.deal.number in close_games(table.deal.slug)
        return render_template(
            "watching/page.html", was_chosen=was_chosen, own_game=_game_hinted_at(table), **values
        )
    own = (one for one in visitors_games(_GAMES_LOOKED_AT) if one.deal.slug == table.deal.slug)
    return render_template("watching/lesson.html", own_game=next(own, None), **values)


def _game_hinted_at(table: Table) -> str | None:
    """Give the way back to her game, where she has come from it to watch a way to win."""
    if "hint" not in request.args:
        return None
    with suppress(StoreError):
        hers = games.of_deal(known_visitor() or "", cards_link(table.deal), table.deal.rule_set)
        return game_link(hers[0].id) if hers else None
    return None


@blueprint.get("/<game>/rules")
def lesson(game: str) -> str | Response:
    presenter = presenter_named(game)
    return show(path_of_lesson(presenter, presenter.lesson or abort(404)))


@blueprint.get("/run")
def run() -> Response:
    """Give some steps in a row. They depend only on the address, so any cache may keep them."""
    asked = request.args
    length, control = whole_number(asked["steps"]) or 0, asked["following"]
    if not 1 <= length <= LONGEST_RUN or control not in ("next", "back"):
        abort(400)
    language = LANGUAGES.get(asked["language"]) or abort(400)
    body = popular_runs().gzipped(Run(asked["link"], control, length, language))
    # A page from before an upgrade must not have our steps kept under its release's name.
    headers = KEPT_FOR_A_DAY if asked["release"] == release() else {}
    return already_gzipped(body, headers)


@blueprint.post("/<deal:path>")
def save_place(path: str) -> Response:
    table = linked_table(path, request.args)
    if not table.scene:
        # The step is in the link, so watching goes on even when it cannot be saved.
        with suppress(StoreError):
            _save(table)
    return Response(status=204)


def _save(table: Table) -> None:
    owner, deal = visitor(), (cards_link(table.deal), table.deal.rule_set, table.deal.line)
    # One session for each browser and deal, however many requests or reloads ask for it.
    game = StoredGame(digest(owner, *deal), owner, *deal, table.step, bool(table.moment.ending))
    if not games.move_cursor(game) and may_start_game():
        games.add(game)


@blueprint.get("/what-if")
def what_if() -> Redirect:
    """Change a table, or with no change just go to it. Its heading may be another's."""
    edit = edited(table_at(request.args["link"]), request.args)
    if not wants_fragment():
        return redirect(edit.table.here)
    html = render_template("watching/other_table.html", table=edit.table)
    return fragment(html + (edit.panel() if "at" in request.args else ""), edit.table.here)


@blueprint.get("/<deal:path>/embed")
def embed(path: str) -> str:
    wait_if_full()
    allow_framing()
    shown = Embed(linked_table(path, request.args))
    template = "watching/embedded_step.html" if wants_fragment() else "watching/embed.html"
    return render_template(template, table=shown.table, embed=shown)


@blueprint.get("/<deal:path>/chart.svg")
def chart(path: str) -> Response:
    svg = render_template("tables/chart.svg", chart=chart_of(linked_deal(path, request.args)))
    return Response(svg, mimetype="image/svg+xml", headers=KEPT_FOR_A_DAY)


@blueprint.get("/log")
def log() -> str:
    return log_page(table_at(request.args["link"]))


@blueprint.get("/scenes")
def scenes() -> str:
    """List a lesson's scenes. From a what-if they lead back to the lesson, heading and all."""

    def way_back(table: Table, scene: Scene | None, step: int) -> str:
        return url_for("watching.what_if", link=permanent(table, scene, step=step))

    table = table_at(request.args["link"])
    shown = replace(table.real, address=way_back) if table.real else table
    return render_template("watching/scenes.html", table=shown if shown.lesson else abort(404))


@blueprint.get("/share")
def share() -> str:
    table = table_at(request.args["link"])
    # In front of a class, the name of a scene in a link would answer its question.
    tells = "in_class" in request.args and table.is_open and not table.quiz
    linked = replace(table, scene=None, lesson=None) if tells else table
    return render_template(
        "watching/share.html",
        table=table,
        link=shared(linked.here),
        embed=shared(Embed(linked).table.here),
    )
