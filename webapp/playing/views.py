"""Playing by hand. Nothing is stored until the first move, which gives the game its own address."""

import secrets
from dataclasses import replace

from flask import Blueprint, abort, make_response, redirect, render_template, request
from werkzeug import Response

from simulation.deals import random_deal_number
from simulation.game import FREE_CHOICE, RULE_BOOK
from webapp.games.presenter import Presenter
from webapp.playing.moves import make_move
from webapp.playing.played_game import PlayedGame, PlayTable, Remark, play_link
from webapp.site import site
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import linked_deal, presenter_named, rule_set_named
from webapp.web.language import _
from webapp.web.params import step_number, whole_number
from webapp.web.sharing import shared
from webapp.web.visitors import count_new_game, digest, known_visitor, new_token, ticket, visitor

blueprint = Blueprint("play", __name__)

HIGHEST_COUNT = 9_999


@blueprint.get("/<game>/play")
def new_game(game: str) -> Response:
    presenter = presenter_named(game)
    rule_set = request.args.get("rules") or default_rule_set(presenter)
    deal = Deal(presenter, random_deal_number(), rule_set_named(presenter, rule_set))
    if not deal.short_wins or "any" in request.args:
        return redirect(play_link(deal))
    number = secrets.choice(deal.short_wins)
    return redirect(play_link(replace(deal, source=number), winnable=True))


@blueprint.get("/<deal:path>/play")
def begin(path: str) -> str:
    return page(linked_game(path))


@blueprint.post("/<deal:path>/play")
def first_move(path: str) -> Response:
    row = site().games.get(new_id())
    return answer(own(row) if row else linked_game(path))


@blueprint.get("/games/<game_id>")
def resume(game_id: str) -> str:
    row = stored(game_id)
    game = PlayedGame.load(row, site().presenters)
    if row.owner != known_visitor():
        game = PlayedGame.starting(game.so_far, game.attempt.step, game.winnable)
    return page(game)


@blueprint.post("/games/<game_id>")
def move(game_id: str) -> Response:
    return answer(own(stored(game_id)))


@blueprint.get("/<deal:path>/play/share")
def share(path: str) -> str:
    game = linked_game(path, restart_at_end=False)
    from_the_start = game.deal.with_line("")
    return render_template(
        "playing/share.html",
        table=PlayTable(game),
        link=shared(play_link(from_the_start, winnable=game.winnable)),
        replay=shared(game.deal.link(step=0)),
    )


def default_rule_set(presenter: Presenter) -> str:
    return FREE_CHOICE if FREE_CHOICE in presenter.game.rule_sets else RULE_BOOK


def linked_game(path: str, restart_at_end: bool = True) -> PlayedGame:
    rule_set = default_rule_set(presenter_named(path.partition("/")[0]))
    deal = linked_deal(path, {"rules": rule_set} | request.args.to_dict())
    step = step_number(request.args.get("step", ""), len(deal.timeline) - 1)
    if restart_at_end and deal.timeline[step].ending:
        deal, step = deal.with_line(""), 0
    # Anyone can write a link, so its claim is checked.
    winnable = "winnable" in request.args and deal.number in deal.short_wins
    return PlayedGame.starting(deal, step, winnable)


def new_id() -> str:
    return digest("game", ticket())[:16]


def stored(game_id: str) -> StoredGame:
    row = site().games.get(game_id)
    if not row or not row.stops:
        abort(404, _("There is no such game. A game is kept for a year after its last move."))
    return row


def own(row: StoredGame) -> PlayedGame:
    if row.owner != visitor():
        abort(403, _("This game is another browser's. Reload the page to carry on in a copy."))
    return PlayedGame.load(row, site().presenters)


def page(game: PlayedGame) -> str:
    return render_template(
        "playing/page.html", table=PlayTable(game), mode="play", ticket=new_token()
    )


def answer(game: PlayedGame) -> Response:
    form = request.form
    if form.get("revision") != str(game.revision):
        return stale(game)
    # The page keeps these counts until the next real move, so that a refusal stores nothing.
    asked = replace(
        game,
        quick=form.get("quick") == "true",
        slips=max(game.slips, sent_count("slips")),
        hints=max(game.hints, sent_count("hints")),
    )
    move = form.get("move", "")
    searches = site().hint_searches if move.startswith("hint") else site().searches
    moved, remark = make_move(asked, move, form.get("cards", ""), searches)
    if moved.revision != game.revision:
        moved = replace(moved, id=game.id or new_id())
        assert moved.id
        if not save(moved):
            return stale(PlayedGame.load(stored(moved.id), site().presenters))
    return fragment(moved, remark, 422 if remark and remark.kind == "slip" else 200)


def sent_count(name: str) -> int:
    return min(whole_number(request.form.get(name, "")) or 0, HIGHEST_COUNT)


def save(game: PlayedGame) -> bool:
    row = game.row(visitor())
    if game.revision > 1:
        return site().games.replace(row)
    count_new_game()
    return site().games.add(row)


def stale(game: PlayedGame) -> Response:
    text = _("The game had moved on, perhaps in another tab. This is the table now.")
    return fragment(game, Remark(text, "verdict"), 409)


def fragment(game: PlayedGame, remark: Remark | None, status: int) -> Response:
    html = render_template("playing/stage.html", table=PlayTable(game, remark), mode="play")
    return make_response(html, status, {"HX-Replace-Url": game.address})
