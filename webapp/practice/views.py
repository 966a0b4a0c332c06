"""A practice round. GET shows a position or the result, and POST answers a position once."""

from flask import Blueprint, Response, abort, redirect, render_template, request
from werkzeug import Response as Redirect

from simulation.deals import random_deal_number
from simulation.playing.rounds import LEVELS, POSITIONS, Round
from webapp.games.presenter import Presenter
from webapp.practice.result import Result
from webapp.site import site
from webapp.store.rounds import StoredAnswer
from webapp.tables.days import date_of
from webapp.tables.links import linked_round, presenter_named
from webapp.tables.round_table import RoundTable, key_of, marked_answer
from webapp.web.compression import fragment
from webapp.web.language import _
from webapp.web.links import link_to
from webapp.web.params import whole_number
from webapp.web.rendering import drawn, wants_fragment
from webapp.web.sharing import shared
from webapp.web.visitors import count_new_game, known_visitor, new_token, visitor

blueprint = Blueprint("practice", __name__)

#: Longer over one position is a break, and not thought.
_MOST_SECONDS = 300


def _linked(game: str, number: str) -> tuple[Presenter, Round]:
    presenter = presenter_named(game)
    return presenter, linked_round(presenter, number, request.args.get("level", ""))


def _link(round_: Round, **query: int) -> str:
    game, number = round_.game.slug, round_.number
    return link_to("practice.show", game=game, number=number, level=round_.level, **query)


def _asked_for(name: str) -> int:
    return whole_number(request.args.get(name, "")) or 0


def _answers(round_: Round, owner: str | None) -> list[StoredAnswer]:
    return site().rounds.answers(owner, key_of(round_)) if owner else []


@blueprint.get("/<game>/round")
def new_round(game: str) -> Redirect:
    return redirect(_link(_linked(game, str(random_deal_number()))[1]))


@blueprint.get("/<game>/round/<number>")
def show(game: str, number: str) -> str | Response:
    presenter, round_ = _linked(game, number)
    answers = _answers(round_, known_visitor())
    at = min(_asked_for("at") or POSITIONS + 1, len(answers) + 1)
    if retry := _retried(answers):
        shown = _retry(RoundTable(presenter, round_, retry), answers)
    elif at <= POSITIONS:
        shown = _position(presenter, round_, at, answers)
    else:
        shown = {"result": Result(presenter, round_, answers), "here": _link(round_)}
    template = "practice/result.html" if "result" in shown else "tables/round_stage.html"
    if wants_fragment():
        return fragment(drawn(template, **shown), str(shown["here"]))
    return render_template(
        "practice/page.html",
        presenter=presenter,
        round=round_,
        levels=LEVELS,
        stage=template,
        ticket=new_token(),
        **shown,
    )


@blueprint.post("/<game>/round/<number>")
def answer(game: str, number: str) -> Response:
    (presenter, round_), owner = _linked(game, number), visitor()
    answers, at, cards = _answers(round_, owner), _asked_for("at"), request.form.get("cards", "")
    if retry := _retried(answers):
        table = RoundTable(presenter, round_, retry, marked_answer(round_, retry, cards))
        shown = _retry(table, answers)
    else:
        if not 1 <= at <= min(len(answers) + 1, POSITIONS):
            abort(409, _("This page is out of date. Reload it and try again."))
        # A position that has its answer keeps it, whichever tab or repeated request asks.
        if at > len(answers):
            if not answers:
                count_new_game()
            answers.append(_timed(marked_answer(round_, at, cards)))
            site().rounds.add(owner, key_of(round_), answers[-1])
        shown = _position(presenter, round_, at, answers)
    return fragment(drawn("tables/round_stage.html", **shown), str(shown["here"]))


def _timed(given: StoredAnswer) -> StoredAnswer:
    milliseconds, day = (whole_number(request.form.get(name, "")) or 0 for name in ("took", "day"))
    seconds = min(milliseconds / 1000, _MOST_SECONDS)
    return given._replace(seconds=seconds, day=day if date_of(day) else 0)


def _retried(answers: list[StoredAnswer]) -> int | None:
    """A missed position may be tried again once the round is over, for no score."""
    retry = _asked_for("retry")
    return retry if len(answers) == POSITIONS and 1 <= retry <= POSITIONS else None


def _position(
    presenter: Presenter, round_: Round, at: int, answers: list[StoredAnswer]
) -> dict[str, object]:
    return {
        "table": RoundTable(presenter, round_, at, answers[at - 1] if at <= len(answers) else None),
        "marks": tuple([not answer.mistake for answer in answers]),
        "here": _link(round_, at=at),
        "onward": _link(round_),
    }


def _retry(table: RoundTable, answers: list[StoredAnswer]) -> dict[str, object]:
    later = [answer.position for answer in answers[table.position :] if answer.mistake]
    return {
        "table": table,
        "marks": tuple([not answer.mistake for answer in answers]),
        "here": _link(table.round, retry=table.position),
        "onward": _link(table.round, retry=later[0]) if later else _link(table.round),
    }


@blueprint.get("/<game>/round/<number>/worksheet")
def worksheet(game: str, number: str) -> str:
    presenter, round_ = _linked(game, number)
    # Any answer will do to turn up the right one.
    tables = [
        RoundTable(presenter, round_, at, StoredAnswer(at, "", ""))
        for at in range(1, POSITIONS + 1)
    ]
    return render_template(
        "practice/worksheet.html", presenter=presenter, round=round_, tables=tables
    )


@blueprint.get("/<game>/round/<number>/share")
def share(game: str, number: str) -> str:
    presenter, round_ = _linked(game, number)
    answers, link = _answers(round_, known_visitor()), shared(_link(round_))
    text = (
        Result(presenter, round_, answers).to_share(link.url) if len(answers) == POSITIONS else ""
    )
    return render_template("practice/share.html", link=link, text=text)
