"""Watching a deal or a lesson. GET gives a step; POST also saves this browser's place."""

from contextlib import suppress

from flask import Blueprint, Response, abort, render_template, request

from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.tables.chart import chart_of
from webapp.tables.deal import Deal
from webapp.tables.links import linked_deal, linked_stage, presenter_named, stage_within
from webapp.tables.log import log_page
from webapp.tables.stage import Stage
from webapp.tables.stored import resumable
from webapp.web.rendering import fragment, wants_fragment
from webapp.web.security import KEPT_FOR_A_DAY
from webapp.web.sharing import shared
from webapp.web.site import site
from webapp.web.visitors import digest, may_start_game, new_token, unfinished_games, visitor

blueprint = Blueprint("watch", __name__)


@blueprint.get("/<deal:path>")
def show(path: str) -> str | Response:
    stage = linked_stage(path, request.args)
    if wants_fragment():
        return _step(stage)
    if stage.scene:
        return lesson_page(stage)
    return render_template("watching/page.html", table=stage, mode="watch", ticket=new_token())


@blueprint.post("/<deal:path>")
def move(path: str) -> Response:
    """A page that asks for a step ahead of need says which one is `shown`."""
    stage, shown = linked_stage(path, request.args), request.form.get("shown")
    if not stage.scene:
        # The step is in the link, so watching goes on even when it cannot be saved.
        with suppress(StoreError):
            save(stage_within(stage.deal, None, {"step": shown}) if shown else stage)
    return _step(stage)


def _step(stage: Stage) -> Response:
    html = render_template("tables/watched_stage.html", table=stage, mode="watch")
    return fragment(html, stage.here)


def save(stage: Stage) -> None:
    deal, owner = stage.deal, visitor()
    # One session for each browser and deal, however many requests or reloads ask for it.
    game_id = digest(owner, deal.path, deal.rule_set, deal.line)
    finished = stage.moment.ending is not None
    game = StoredGame(game_id, owner, deal.path, deal.rule_set, deal.line, stage.step, finished)
    if not site().games.move_cursor(game) and may_start_game():
        site().games.add(game)


@blueprint.get("/<game>/rules")
def lesson(game: str) -> str:
    presenter = presenter_named(game)
    scene = (presenter.lesson or abort(404))[0]
    return lesson_page(
        stage_within(Deal(presenter, scene.deal), scene, request.args).asking_first()
    )


def lesson_page(stage: Stage) -> str:
    own_games = resumable(unfinished_games(), {stage.deal.slug: stage.presenter})
    return render_template(
        "watching/lesson.html",
        table=stage,
        mode="watch",
        ticket=new_token(),
        own_game=next(iter(own_games), None),
    )


@blueprint.get("/<deal:path>/embed")
def embed(path: str) -> str:
    stage = linked_stage(path, request.args, page="/embed")
    if wants_fragment():
        return render_template("tables/watched_stage.html", table=stage, mode="watch")
    whole_page = stage.on_page("").here
    return render_template("watching/embed.html", table=stage, mode="watch", whole_page=whole_page)


@blueprint.get("/<deal:path>/log")
def log(path: str) -> str:
    return log_page(linked_stage(path, request.args))


@blueprint.get("/<deal:path>/chart.svg")
def chart(path: str) -> Response:
    svg = render_template("tables/chart.svg", chart=chart_of(linked_deal(path, request.args)))
    return Response(svg, mimetype="image/svg+xml", headers=KEPT_FOR_A_DAY)


@blueprint.get("/<deal:path>/scenes")
def scenes(path: str) -> str:
    return render_template("tables/scenes.html", table=linked_stage(path, request.args))


@blueprint.get("/<deal:path>/share")
def share(path: str) -> str:
    stage = linked_stage(path, request.args)
    embedded = stage.on_page("/embed")
    return render_template(
        "watching/share.html",
        mode="watch",
        table=stage,
        link=shared(stage.here),
        saved=stage.here,
        embed=shared(embedded.here),
    )
