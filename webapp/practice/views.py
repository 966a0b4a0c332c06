"""A practice round. GET shows a puzzle or the result, and POST answers a puzzle once."""

from flask import Blueprint, Response, redirect, render_template, request
from werkzeug import Response as Redirect

from simulation.deals import random_deal_number
from simulation.playing.rounds import Round
from webapp.games.presenter import Presenter
from webapp.practice.own_attempt import OwnAttempt
from webapp.practice.result import Result
from webapp.rounds.days import round_number_of, visitors_date
from webapp.rounds.links import linked_round, round_link
from webapp.rounds.puzzles import posed_puzzles
from webapp.tables.links import presenter_named
from webapp.web.newcomers import wait_if_full
from webapp.web.rendering import fragment, wants_fragment
from webapp.web.sharing import shared
from webapp.web.visitors import known_visitor, new_token, visitor

blueprint = Blueprint("practice", __name__)


def _linked(game: str, number: str) -> tuple[Presenter, Round]:
    presenter = presenter_named(game)
    return presenter, linked_round(presenter, number, request.args.get("level", ""))


@blueprint.get("/<game>/round")
def new_round(game: str) -> Redirect:
    """Pick a round. With the player's date as `today`, it is that day's."""
    number = round_number_of(visitors_date()) if "today" in request.args else random_deal_number()
    return redirect(round_link(_linked(game, str(number))[1]))


@blueprint.get("/<game>/round/<number>")
def show(game: str, number: str) -> str | Response:
    presenter, round_ = _linked(game, number)
    attempt = OwnAttempt(presenter, round_, known_visitor())
    if not attempt.answers:
        wait_if_full()
    screen = attempt.show(request.args)
    if wants_fragment():
        return fragment(screen.html(), screen.here)
    return screen.within(
        "practice/page.html", presenter=presenter, round=round_, ticket=new_token()
    )


@blueprint.post("/<game>/round/<number>")
def answer(game: str, number: str) -> Response:
    attempt = OwnAttempt(*_linked(game, number), visitor())
    screen = attempt.answer(request.args, request.form.get("cards", ""))
    return fragment(screen.html(), screen.here)


@blueprint.get("/<game>/round/<number>/worksheet")
def worksheet(game: str, number: str) -> str:
    presenter, round_ = _linked(game, number)
    return render_template(
        "practice/worksheet.html",
        presenter=presenter,
        round=round_,
        puzzles=posed_puzzles(presenter, round_),
    )


@blueprint.get("/<game>/round/<number>/share")
def share(game: str, number: str) -> str:
    presenter, round_ = _linked(game, number)
    attempt, link = OwnAttempt(presenter, round_, known_visitor()), shared(round_link(round_))
    result = Result(presenter, round_, attempt.answers)
    text = result.to_share(link.url) if attempt.is_finished else ""
    return render_template("practice/share.html", link=link, text=text, path=round_link(round_))
