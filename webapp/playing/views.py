"""Playing by hand. Nothing is stored until the first move, which gives the game its own address."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, abort, make_response, redirect, render_template, request
from werkzeug import Response

from simulation.deals import random_deal_number
from simulation.messages import InputError, quoted
from simulation.playing.attempt import IllegalMoveError
from webapp.playing.daily import link_of, link_unless_done, own_game_of
from webapp.playing.moves import answer_warning, make_move
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.runs import answer_with, dealt_after
from webapp.playing.searches import hint_searches, searches
from webapp.playing.turn import Turn, challenge_to
from webapp.playing.warnings import choice_checker
from webapp.rounds.days import date_of, round_number_of, visitors_date
from webapp.rounds.links import daily_deal, linked_play, play_link
from webapp.store import games
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import Query, link_to, parts_of, presenter_named, rule_set_named, table_at
from webapp.tables.scores import LONGEST_SECONDS, score_in
from webapp.web.language import _
from webapp.web.newcomers import wait_if_full
from webapp.web.params import whole_number
from webapp.web.sharing import shared
from webapp.web.visitors import count_new_game, digest, known_visitor, new_token, ticket, visitor

blueprint = Blueprint("playing", __name__)

_PRESS_FIELDS = ("ticket", "press", "revision", "move", "cards")
#: The moves after which the cards go on dealing themselves.
_LEAD_ON = ("take", "self-deal")


@blueprint.get("/<game>/play")
def new_game(game: str) -> Response:
    """Pick a deal to play. With the player's date as `today`, that day's game comes first."""
    presenter = presenter_named(game)
    with suppress(StoreError):
        owner = known_visitor() or ""
        if "today" in request.args and (
            link := link_unless_done(presenter, visitors_date(), owner)
        ):
            return redirect(link)
    rule_set = request.args.get("rules") or presenter.game.usual_rules
    deal = Deal(presenter, random_deal_number(), rule_set_named(presenter, rule_set))
    offered = presenter.game.offered() if deal.rules.offers_choice else ()
    if not offered or "any" in request.args:
        return redirect(play_link(deal))
    return redirect(play_link(replace(deal, source=secrets.choice(offered))))


@blueprint.get("/<game>/daily/<date>")
def daily(game: str, date: str) -> Response:
    day = date_of(whole_number(date) or 0)
    if not day:
        raise InputError("%(text)s is not a date. Write it as 20270131.", text=quoted(date))
    return redirect(link_of(daily_deal(presenter_named(game), day) or abort(404), day))


@blueprint.get("/<deal:path>/play")
def begin(path: str) -> str | Response:
    game = linked_game(f"{path}/play", request.args)
    if request.args.keys().isdisjoint(("step", "line", "again")):
        with suppress(StoreError):
            if hers := own_game_of(game, known_visitor() or ""):
                return redirect(replace(hers, beat=game.beat or hers.beat).address)
    wait_if_full()
    if game.moment.ending:
        game = linked_game(f"{path}/play", request.args.to_dict() | {"line": "", "step": ""})
    if "beat" in request.args and not game.beat:
        words = _("The score in this link is not one that this deal could give, so it is left out.")
        return page(game, remark=Remark(words, "verdict"))
    return page(game)


@blueprint.post("/<deal:path>/play")
def first_move(path: str) -> Response:
    row = games.get(new_id())
    return answer_move(own_game(row) if row else linked_game(f"{path}/play", request.args))


@blueprint.get("/games/<game_id>")
def resume(game_id: str) -> str:
    row = stored_game(game_id)
    if row.owner == known_visitor():
        return page(own_game(row))
    game = PlayedGame.load(row)
    return page(PlayedGame.starting(game.so_far, game.attempt.step), theirs=game)


@blueprint.post("/games/<game_id>")
def move(game_id: str) -> Response:
    return answer_move(own_game(stored_game(game_id)))


@blueprint.post("/play")
def play_this_deal() -> Response:
    """Go from a watched table to playing it."""
    table = table_at(request.form["link"])
    deal, presenter = table.deal, table.presenter
    # A scene may be teaching which match comes first, so it keeps its rules.
    if not (deal.rules.offers_choice or table.scene):
        deal = replace(deal, rule_set=presenter.game.usual_rules)
    return redirect(play_link(deal, table.step, again=int(not table.step)), 303)


@blueprint.get("/play/share")
def share() -> str:
    path, query = parts_of(request.args["link"])
    game = linked_game(path, query)
    made = score_in(query.get("made", ""), game.deal)
    moment, challenge = link_to(game.so_far, step=game.attempt.step), challenge_to(game, made)
    # A watched table would draw the match before, over the one that she is looking for.
    table = shared(play_link(game.so_far, game.attempt.step) if game.moment.options else moment)
    return render_template(
        "playing/share.html",
        table=game.table(),
        game=game,
        made=made,
        challenge=challenge,
        link=challenge if game.moment.ending else table,
        moment=table,
        replay=shared(link_to(game.deal, step=0)),
        saved=moment,
    )


def linked_game(path: str, query: Query) -> PlayedGame:
    deal, step, day, beat = linked_play(path, query)
    return replace(PlayedGame.starting(deal, step), day=day, beat=beat)


def new_id() -> str:
    return digest("game", ticket())[:16]


def stored_game(game_id: str) -> StoredGame:
    row = games.get(game_id)
    if not row or not row.stops:
        abort(404, _("There is no such game. A game is kept for a year after its last move."))
    return row


def own_game(row: StoredGame) -> PlayedGame:
    if row.owner != visitor():
        abort(403, _("This game is another browser's. Reload the page to carry on in a copy."))
    game = PlayedGame.load(row)
    return replace(game, beat=score_in(request.args.get("beat", ""), game.deal) or game.beat)


def page(game: PlayedGame, theirs: PlayedGame | None = None, remark: Remark | None = None) -> str:
    """Draw a game's page. `theirs` is another browser's game, of which this is a copy."""
    turn = Turn.checked(game, remark, theirs)
    values = {"turn": turn, "game": game, "table": turn.table, "ticket": new_token()}
    return render_template("playing/page.html", **values)


def answer_move(game: PlayedGame) -> Response:
    form = request.form
    move, press = form.get("move", ""), digest(*(form.get(name, "") for name in _PRESS_FIELDS))
    # Its reply was lost, so the page has sent it again.
    is_repeat = press == game.press
    if form.get("revision") != str(game.revision):
        return stage(game, None, _missed_steps(game, move)) if is_repeat else stale(game)
    try:
        seen = _as_she_sees_it(game)
    except IllegalMoveError:
        return stale(game)
    asked = replace(
        seen,
        quick=form.get("quick") == "true",
        seconds=_sent_seconds(seen),
        began_on=game.began_on or round_number_of(visitors_date()),
    )
    if move in ("play-on", "last-chance") and not seen.moment.ending:
        moved, remark = answer_warning(asked, move, choice_checker().bad_choice_in(asked))
    else:
        run = hint_searches if move.startswith("hint") else searches
        moved, remark = make_move(asked, move, form.get("cards", ""), run)
    if is_repeat:
        return stage(game, remark)
    leads_on = move in _LEAD_ON and form.get("run") == "true" and not remark
    # The game is stored as it will stand at the end of the run.
    steps = [moved, *(dealt_after(moved) if leads_on else ())]
    moved = steps[-1]
    if move == "self-deal" and not game.id:
        # That is no move of hers, and a page that was only opened stores nothing.
        steps = [one.begun_here() for one in steps]
        moved = steps[-1]
    elif moved != (
        game if game.id else replace(seen, seconds=asked.seconds, began_on=asked.began_on)
    ):
        moved = replace(moved, id=game.id or new_id(), press=press)
        if not game.id:
            count_new_game()
        row = moved.row(visitor())
        if not (games.replace(row, game.revision) if game.id else games.add(row)):
            return stale(PlayedGame.load(stored_game(str(moved.id))))
        if steps[1:] and choice_checker().bad_choice_in(steps[0]):
            # A warning holds the cards. The move was stored first, since the search may be slow.
            moved, steps = replace(moved, attempt=steps[0].attempt), steps[:1]
            games.replace(moved.row(visitor()), moved.revision)
    return stage(moved, remark, steps[:-1])


def _missed_steps(game: PlayedGame, move: str) -> list[PlayedGame]:
    """List the steps that a lost answer showed, before the one at which the game is stored."""
    at = whole_number(request.form.get("at", ""))
    if move not in _LEAD_ON or at is None:
        return []
    try:
        first = replace(game, attempt=game.attempt.dealt_to(game.deal.timeline, at + 1))
    except IllegalMoveError:
        return []
    return [one for one in (first, *dealt_after(first)) if one.attempt.step < game.attempt.step]


def _as_she_sees_it(game: PlayedGame) -> PlayedGame:
    """Her page may be part of the way through a run."""
    at = whole_number(request.form.get("at", ""))
    step = game.attempt.step if at is None else at
    return replace(game, attempt=game.attempt.dealt_to(game.deal.timeline, step))


def _sent_seconds(game: PlayedGame) -> float:
    """Read the time taken. The page keeps it, since the server would count the network's too."""
    sent = (whole_number(request.form.get("ms", "")) or 0) / 1000 if game.is_clock_running else 0
    return max(game.seconds, min(sent, LONGEST_SECONDS))


def stale(game: PlayedGame) -> Response:
    text = _("The game had moved on, perhaps in another tab. This is the table now.")
    return make_response(stage(game, Remark(text, "verdict")), 409)


def stage(game: PlayedGame, remark: Remark | None, before: Sequence[PlayedGame] = ()) -> Response:
    """Answer with a game, and first with any steps `before` it that she has yet to see."""
    first, *run = *before, game
    html = answer_with(game, Turn.checked(first, remark), run)
    status = 422 if remark and remark.kind == "slip" else 200
    return make_response(html, status, {"HX-Replace-Url": game.address})
