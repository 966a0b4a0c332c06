"""Playing by hand. Nothing is stored until the first move, which gives the game its own address."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from simulation.deals import random_deal_number
from simulation.messages import InputError, quoted
from simulation.playing.attempt import IllegalMoveError
from webapp.playing.daily import link_unless_done, own_game_of, remembering
from webapp.playing.moves import make_move
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.reasons import about_a_pick
from webapp.playing.result import Result
from webapp.playing.runs import Pace, as_seen_at, drawn, run_again, run_from
from webapp.playing.turn import Turn
from webapp.races.news import moves
from webapp.rounds.days import date_of, round_number_of, visitors_date
from webapp.rounds.links import daily_deal, linked_play, play_link
from webapp.store import games, races
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.store.races import StoredRace
from webapp.tables.deal import Deal
from webapp.tables.links import (
    Query,
    link_to,
    linked_deal,
    parts_of,
    presenter_named,
    rule_set_named,
    table_at,
)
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
    deal = daily_deal(presenter_named(game), day) or abort(404)
    return redirect(play_link(deal, day=round_number_of(day), beat=request.args.get("beat")))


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
def resume(game_id: str) -> str | Response:
    row, race = stored_game(game_id), races.of_game(game_id)
    is_own = row.owner == known_visitor()
    if is_own and (onward := _way_back_to_class(race, row)):
        return redirect(onward)
    if is_own and (row.finished or not _has_been_ended(race)):
        return page(own_game(row))
    game = PlayedGame.load(row)
    copy = PlayedGame.starting(game.so_far, game.attempt.step)
    return page(copy, theirs=None if is_own else game)


@blueprint.post("/games/<game_id>")
def move(game_id: str) -> Response:
    game, race = own_game(row := stored_game(game_id)), races.of_game(game_id)
    if onward := _way_back_to_class(race, row):
        return Response(status=409, headers={"HX-Redirect": onward})
    if _has_been_ended(race):
        abort(409, _("Your teacher has ended this game. Reload the page to carry on in a copy."))
    if race and race.is_paused:
        abort(409, _("Your teacher has paused the game."))
    answer = answer_move(game)
    moves().races.update(filter(None, [race]))
    return answer


def _has_been_ended(race: StoredRace | None) -> bool:
    """A class's games are its results, so they stay as they stood when it moved on."""
    return bool(race and race.class_code and not races.is_under_way(race))


def _way_back_to_class(race: StoredRace | None, row: StoredGame) -> str | None:
    """On a tablet that has been handed on, an old page must not play the last child's game."""
    if race and races.is_handed_on(race, row.id, row.owner) and races.is_under_way(race):
        return url_for("classes.follow", code=race.class_code)
    return None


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
    game = linked_game(*parts_of(request.args["link"]))
    row = games.get(request.args.get("game", ""))
    hers = row if row and row.stops and row.owner == known_visitor() else None
    result = Result(PlayedGame.load(hers), hers.owner) if hers else Result(game)
    watched = link_to(game.so_far, step=game.attempt.step)
    # A watched table would draw the match before, over the one that she is looking for.
    here = shared(play_link(game.so_far, game.attempt.step) if game.moment.options else watched)
    return render_template(
        "playing/share.html",
        table=game.table(),
        result=result,
        link=result.challenge if result.game.is_over else here,
        here=here,
        replay=shared(link_to(game.deal, step=0)),
        saved=watched,
    )


@blueprint.get("/play/choice")
def choice() -> str:
    """Show again the last choice of a `line`, with the reason for its square."""
    path, query = parts_of(request.args["link"])
    line, deal = request.args["line"], linked_deal(path, query | {"line": request.args["line"]})
    asked = (one for one in deal.timeline if one.options[1:] and one.decisions == len(line) - 1)
    moment = next(asked, None) if deal.par else None
    game = PlayedGame.starting(deal, moment.number if moment else abort(404))
    pick = game.pick(line) if game.is_at_a_choice else abort(404)
    if not (pick.best or pick.is_miss):
        abort(404)
    values = {"turn": Turn(game), "pick": pick, "reason": about_a_pick(deal, pick)}
    return render_template("playing/choice.html", **values)


def linked_game(path: str, query: Query) -> PlayedGame:
    deal, step, day, beat = linked_play(path, query)
    game = replace(PlayedGame.starting(deal, step), day=day, beat=beat)
    with suppress(StoreError):
        return remembering(game, known_visitor() or "")
    return game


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
    turn = Turn(game, remark, theirs)
    values = {"turn": turn, "game": game, "table": turn.table, "ticket": new_token()}
    race = races.of_game(game.id) if game.id else None
    # A student's game that his class has moved on from is one like any other.
    if not race or _has_been_ended(race):
        return render_template("playing/page.html", **values)
    starts_in = max(0, round(1000 * (race.starts - time.time())))
    return render_template("playing/racing.html", race=race, starts_in=starts_in, **values)


def answer_move(game: PlayedGame) -> Response:
    form = request.form
    move, press = form.get("move", ""), digest(*(form.get(name, "") for name in _PRESS_FIELDS))
    pace = next((one for one in Pace if one == form.get("pace")), Pace.BY_HAND)
    at = whole_number(form.get("at", ""))
    at = game.attempt.step if at is None else at
    # Its reply was lost, so the page has sent it again.
    is_repeat = press == game.press
    if form.get("revision") != str(game.revision):
        run = run_again(game, at + 1, pace) if move in _LEAD_ON else [game]
        return stage(run, None, pace) if is_repeat else stale(game)
    try:
        seen = as_seen_at(game, at)
    except IllegalMoveError:
        return stale(game)
    began_on = game.began_on or round_number_of(visitors_date())
    seen = replace(seen, seconds=_sent_seconds(seen), began_on=began_on)
    moved, remark = make_move(seen, move, form.get("cards", ""), pace.needs_her(game))
    if is_repeat:
        return stage([game], remark, pace)
    run = run_from(moved, pace) if move in _LEAD_ON and not remark else [moved]
    if move == "self-deal" and not game.id and run[-1].begun_here().is_whole == game.is_whole:
        # That is no move of hers, and a page that was only opened stores nothing.
        return stage([one.begun_here() for one in run], remark, pace)
    if run[-1] == (game if game.id else seen):
        return stage(run, remark, pace)
    # The game is stored as it will stand at the end of the run.
    last = replace(run[-1], id=game.id or new_id(), press=press)
    if not _store(last, game):
        return stale(PlayedGame.load(stored_game(str(last.id))))
    return stage([*run[:-1], last], remark, pace)


def _store(game: PlayedGame, before: PlayedGame) -> bool:
    """Store a game, unless another request has moved it on meanwhile."""
    if game.day:
        moves().daily_players.add(visitor())
    if before.id:
        return games.replace(game.row(visitor()), before.revision)
    count_new_game()
    return games.add(game.row(visitor()))


def _sent_seconds(game: PlayedGame) -> float:
    """Read the time taken. The page keeps it, since the server would count the network's too."""
    sent = (whole_number(request.form.get("ms", "")) or 0) / 1000 if game.is_clock_running else 0
    return max(game.seconds, min(sent, LONGEST_SECONDS))


def stale(game: PlayedGame) -> Response:
    text = _("The game had moved on, perhaps in another tab. This is the table now.")
    return make_response(stage([game], Remark(text, "verdict"), Pace.BY_HAND), 409)


def stage(run: Sequence[PlayedGame], remark: Remark | None, pace: Pace) -> Response:
    status = 422 if remark and remark.kind == "slip" else 200
    return make_response(drawn(run, remark, pace), status, {"HX-Replace-Url": run[-1].address})
