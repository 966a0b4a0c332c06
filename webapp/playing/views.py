"""Playing by hand. Nothing is stored until the first move, which gives the game its own address."""

import secrets
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, abort, make_response, redirect, render_template, request
from werkzeug import Response

from simulation.deals import random_deal_number
from simulation.messages import InputError, quoted
from webapp.playing.daily import checked_day, deal_of, default_rule_set, link_of, todays_link
from webapp.playing.moves import answer_warning, had_a_chance, make_move
from webapp.playing.played_game import PlayedGame, PlayTable, Remark, play_link
from webapp.playing.searches import state
from webapp.rounds.days import date_of, round_number_of, visitors_date
from webapp.rounds.record import visitors_record
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import linked_deal, presenter_named, rule_set_named
from webapp.tables.scores import HIGHEST_COUNT, LONGEST_SECONDS, score_in
from webapp.web.language import _
from webapp.web.params import step_number, whole_number
from webapp.web.sharing import shared
from webapp.web.site import site
from webapp.web.visitors import count_new_game, digest, known_visitor, new_token, ticket, visitor

blueprint = Blueprint("play", __name__)

_PRESS_FIELDS = ("ticket", "revision", "move", "cards", "quick", "slips", "hints")


@blueprint.get("/<game>/play")
def new_game(game: str) -> Response:
    """With the player's date as `today`, that day's game comes first."""
    presenter = presenter_named(game)
    with suppress(StoreError):
        owner = known_visitor() or ""
        if "today" in request.args and (link := todays_link(presenter, visitors_date(), owner)):
            return redirect(link)
    rule_set = request.args.get("rules") or default_rule_set(presenter)
    deal = Deal(presenter, random_deal_number(), rule_set_named(presenter, rule_set))
    offered = presenter.game.offered() if deal.rules.offers_choice else ()
    if not offered or "any" in request.args:
        return redirect(play_link(deal))
    number = secrets.choice(offered)
    return redirect(play_link(replace(deal, source=number), winnable=True))


@blueprint.get("/<game>/daily/<date>")
def daily(game: str, date: str) -> Response:
    day = date_of(whole_number(date) or 0)
    if not day:
        raise InputError("%(text)s is not a date. Write it as 20270131.", text=quoted(date))
    return redirect(link_of(deal_of(presenter_named(game), day) or abort(404), day))


@blueprint.get("/<deal:path>/play")
def begin(path: str) -> str:
    game = linked_game(path)
    if "beat" in request.args and not game.beat:
        words = _("The score in this link is not one that this deal could give, so it is left out.")
        return page(game, remark=Remark(words, "verdict"))
    return page(game)


@blueprint.post("/<deal:path>/play")
def first_move(path: str) -> Response:
    row = site().games.get(new_id())
    return answer(own(row) if row else linked_game(path, restart_at_end=False))


@blueprint.get("/games/<game_id>")
def resume(game_id: str) -> str:
    row = stored(game_id)
    game = PlayedGame.load(row, site().presenters)
    if row.owner == known_visitor():
        return page(game)
    return page(PlayedGame.starting(game.so_far, game.attempt.step, game.winnable), theirs=game)


@blueprint.post("/games/<game_id>")
def move(game_id: str) -> Response:
    return answer(own(stored(game_id)))


@blueprint.get("/<deal:path>/play/share")
def share(path: str) -> str:
    game = linked_game(path, restart_at_end=False)
    made = score_in(request.args.get("made", ""), game.deal) if game.score else None
    return render_template(
        "playing/share.html",
        table=PlayTable(game),
        made=made,
        link=shared(replace(game, beat=made).link_to_start),
        mode="play",
        moment=shared(game.so_far.link(step=game.attempt.step)),
        replay=shared(game.deal.link(step=0)),
        saved=game.so_far.link(step=game.attempt.step),
    )


def linked_game(path: str, restart_at_end: bool = True) -> PlayedGame:
    presenter = presenter_named(path.partition("/")[0])
    rule_set = presenter.unnamed_rules or default_rule_set(presenter)
    deal = linked_deal(path, {"rules": rule_set} | request.args.to_dict())
    step = step_number(request.args.get("step", ""), len(deal.timeline) - 1)
    if restart_at_end and deal.timeline[step].ending:
        deal, step = deal.with_line(""), 0
    # Anyone can write a link, so its claims are checked.
    day = checked_day(deal, whole_number(request.args.get("day", "")) or 0)
    winnable = "winnable" in request.args and bool(day or deal.number in deal.short_wins)
    beat = score_in(request.args.get("beat", ""), deal)
    return replace(PlayedGame.starting(deal, step, winnable), day=day, beat=beat)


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


def page(game: PlayedGame, theirs: PlayedGame | None = None, remark: Remark | None = None) -> str:
    """`theirs` is another browser's game, of which this is a copy."""
    shown = _shown(game, remark)
    return render_template("playing/page.html", ticket=new_token(), theirs=theirs, **shown)


def _shown(game: PlayedGame, remark: Remark | None = None) -> dict[str, object]:
    dismay = state().lookout.dismay(game)
    if dismay and (not remark or remark.kind == "note"):
        remark = dismay.remark
    is_hers = game.score and game.id and game.is_whole
    owner = is_hers and stored(str(game.id)).owner
    return {
        "table": PlayTable(game, remark),
        "mode": "play",
        "had_a_chance": had_a_chance(game, state().searches),
        "dismay": dismay,
        "record": visitors_record(owner, visitors_date()) if owner else None,
    }


def answer(game: PlayedGame) -> Response:
    form = request.form
    move, press = form.get("move", ""), digest(*(form.get(name, "") for name in _PRESS_FIELDS))
    # Its reply was lost, so the page has sent it again.
    is_repeat = press == game.press
    if form.get("revision") != str(game.revision):
        return fragment(game, None, 200) if is_repeat else stale(game)
    # A page from an earlier release may hold counts that were never stored.
    asked = replace(
        game,
        quick=form.get("quick") == "true",
        slips=max(game.slips, sent_count("slips")),
        hints=max(game.hints, sent_count("hints")),
        seconds=_sent_seconds(game),
        began_on=game.began_on or round_number_of(visitors_date()),
    )
    if move in ("play-on", "last-chance") and not game.moment.ending:
        moved, remark = answer_warning(asked, move, state().lookout.dismay(asked))
    else:
        searches = state().hint_searches if move.startswith("hint") else state().searches
        moved, remark = make_move(asked, move, form.get("cards", ""), searches)
    if is_repeat:
        moved = game
    elif move == "self-deal" and not game.id:
        # That is no move of hers, and a page that was only opened stores nothing.
        moved = replace(moved, revision=0)
    elif moved != (
        game if game.id else replace(game, seconds=asked.seconds, began_on=asked.began_on)
    ):
        moved = replace(moved, id=game.id or new_id(), press=press)
        if not save(moved, game):
            return stale(PlayedGame.load(stored(str(moved.id)), site().presenters))
    return fragment(moved, remark, 422 if remark and remark.kind == "slip" else 200)


def _sent_seconds(game: PlayedGame) -> float:
    """The page keeps the time, since the server's would count the network's too."""
    sent = (whole_number(request.form.get("ms", "")) or 0) / 1000 if game.is_clock_running else 0
    return max(game.seconds, min(sent, LONGEST_SECONDS))


def sent_count(name: str) -> int:
    return min(whole_number(request.form.get(name, "")) or 0, HIGHEST_COUNT)


def save(game: PlayedGame, before: PlayedGame | None = None) -> bool:
    row = game.row(visitor())
    if before.id if before else game.revision > 1:
        return site().games.replace(row, before.revision if before else None)
    count_new_game()
    return site().games.add(row)


def stale(game: PlayedGame) -> Response:
    text = _("The game had moved on, perhaps in another tab. This is the table now.")
    return fragment(game, Remark(text, "verdict"), 409)


def fragment(game: PlayedGame, remark: Remark | None, status: int) -> Response:
    html = render_template("playing/stage.html", **_shown(game, remark))
    return make_response(html, status, {"HX-Replace-Url": game.address})
