"""Watching a deal or a lesson. GET shows a step; POST also moves this browser's session to it."""

from contextlib import suppress

from flask import Blueprint, Response, abort, make_response, render_template, request

from webapp.deal import Deal, presenter_named
from webapp.games.presenter import Presenter
from webapp.params import step_number
from webapp.rendering import wants_fragment
from webapp.sharing import shared
from webapp.site import site
from webapp.stage import Stage, linked_stage
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.visitors import digest, may_start_game, new_token, unfinished_games, visitor

blueprint = Blueprint("watch", __name__)

LOG_PAGE = 100


@blueprint.get("/<deal:path>")
def show(path: str) -> str:
    stage = linked_stage(path, request.args)
    if stage.scene:
        return lesson_page(stage)
    return render_template("watch/page.html", table=stage, ticket=new_token())


@blueprint.post("/<deal:path>")
def move(path: str) -> Response:
    stage = linked_stage(path, request.args)
    if not stage.scene:
        # The step is in the link, so watching goes on even when it cannot be saved.
        with suppress(StoreError):
            save(stage)
    fragment = render_template("watch/stage.html", table=stage)
    return make_response(fragment, {"HX-Replace-Url": stage.here})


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
    scenes = presenter_named(game).lesson or abort(404)
    return lesson_page(linked_stage(f"{game}/rules/{scenes[0].slug}", request.args))


def lesson_page(stage: Stage) -> str:
    own_games = (
        game for game in unfinished_games() if game.deal.startswith(f"/{stage.deal.slug}/")
    )
    return render_template(
        "lesson/page.html",
        table=stage,
        handout=handout(stage.presenter),
        own_game=next(own_games, None),
    )


def handout(presenter: Presenter) -> list[Stage]:
    return [Stage(Deal(presenter, scene.deal), scene.last, scene) for scene in presenter.lesson]


@blueprint.get("/<deal:path>/embed")
def embed(path: str) -> str:
    stage = linked_stage(path, request.args, page="/embed")
    return render_template(
        "watch/stage.html" if wants_fragment() else "watch/embed.html", table=stage
    )


@blueprint.get("/<deal:path>/log")
def log(path: str) -> str:
    return log_page(linked_stage(path, request.args))


def log_page(stage: Stage) -> str:
    last = stage.step if stage.is_open else stage.last
    around = max(stage.first, step_number(request.args.get("around", str(stage.step)), last))
    start = max(stage.first, around - around % LOG_PAGE)
    moments = stage.timeline[start : min(start + LOG_PAGE, last + 1)]
    return render_template("dialogs/log.html", table=stage, moments=moments, last_listed=last)


@blueprint.get("/<deal:path>/scenes")
def scenes(path: str) -> str:
    return render_template("lesson/scenes.html", table=linked_stage(path, request.args))


@blueprint.get("/<deal:path>/share")
def share(path: str) -> str:
    stage = linked_stage(path, request.args)
    embedded = linked_stage(path, request.args, page="/embed")
    return render_template(
        "watch/share.html", table=stage, link=shared(stage.here), embed=shared(embedded.here)
    )
