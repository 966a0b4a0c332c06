"""Watching a deal. GET shows a step; POST also moves this browser's game session to it."""

from contextlib import suppress

from flask import Blueprint, Response, make_response, render_template, request

from webapp.deal import linked_deal
from webapp.params import step_number
from webapp.sharing import shared
from webapp.site import site
from webapp.stage import Stage
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.visitors import digest, may_start_game, new_token, visitor

blueprint = Blueprint("watch", __name__)

LOG_PAGE = 100


def linked_stage(path: str) -> Stage:
    deal = linked_deal(path, request.args)
    step = step_number(request.args.get("step", ""), len(deal.timeline) - 1)
    return Stage(deal, step, deal.link)


@blueprint.get("/<deal:path>")
def show(path: str) -> str:
    return render_template("watch/page.html", table=linked_stage(path), ticket=new_token())


@blueprint.post("/<deal:path>")
def move(path: str) -> Response:
    stage = linked_stage(path)
    # The step is in the link, so watching goes on even when it cannot be saved.
    with suppress(StoreError):
        save(stage)
    fragment = render_template("watch/stage.html", table=stage)
    return make_response(fragment, {"HX-Replace-Url": stage.here})


def save(stage: Stage) -> None:
    deal, owner = stage.deal, visitor()
    # One session for each browser and deal, however many requests or reloads ask for it.
    game_id = digest(owner, deal.link())
    finished = stage.moment.ending is not None
    game = StoredGame(game_id, owner, deal.path, deal.rule_set, deal.line, stage.step, finished)
    if not site().games.move_cursor(game) and may_start_game():
        site().games.add(game)


@blueprint.get("/<deal:path>/log")
def log(path: str) -> str:
    return log_page(linked_stage(path))


def log_page(stage: Stage) -> str:
    around = step_number(request.args.get("around", str(stage.step)), stage.last)
    start = max(stage.first, around - around % LOG_PAGE)
    moments = stage.timeline[start : min(start + LOG_PAGE, stage.last + 1)]
    return render_template("dialogs/log.html", table=stage, moments=moments)


@blueprint.get("/<deal:path>/share")
def share(path: str) -> str:
    stage = linked_stage(path)
    return render_template("dialogs/share.html", table=stage, link=shared(stage.here))
