"""The odds: a survey that grows while its page is open."""

import csv
from io import StringIO
from typing import NamedTuple

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request
from werkzeug import Response as Redirect

from simulation import fast_extra, limits
from simulation.deals import LAST_DEAL, deal_range
from simulation.game import FREE_CHOICE
from simulation.messages import InputError, quoted, thousands
from simulation.odds.records import records_in
from simulation.odds.survey import SOLVER_PIECE, piece_size
from simulation.odds.tally import Share
from simulation.playing.solver import Verdict
from webapp.games.presenter import Presenter
from webapp.odds.finder import search
from webapp.odds.growing_surveys import solver_surveys, surveys
from webapp.tables.links import presenter_named
from webapp.web.errors import refusal
from webapp.web.params import deal_number, whole_number, with_query
from webapp.web.rendering import download, wants_fragment
from webapp.web.sharing import shared
from webapp.web.workers import BusyError

blueprint = Blueprint("odds", __name__)

SIZES = (1_000, 20_000, 1_000_000, 10_000_000)
USUAL_SIZE = 1_000
FREE_CHOICE_SAMPLE = 200


class Survey(NamedTuple):
    presenter: Presenter
    deals: range

    @property
    def next_first(self) -> int:
        """Where another run starts, so that it plays other deals."""
        return self.deals.stop if self.deals.stop + limits.SURVEY_DEALS <= LAST_DEAL else 1

    def link(self, page: str = "", **query: int) -> str:
        query = {"deals": len(self.deals), "first": self.deals.start} | query
        return with_query(f"/{self.presenter.game.slug}/odds{page}", **query)


def most_deals(presenter: Presenter) -> int:
    is_fast = fast_extra.can_play(presenter.game)
    return limits.SURVEY_DEALS if is_fast else limits.SURVEY_DEALS_WITHOUT_FAST


def linked_survey(presenter: Presenter) -> Survey:
    typed = request.args.get("deals") or str(USUAL_SIZE)
    count, first = whole_number(typed), deal_number(request.args.get("first") or "1")
    if not count:
        raise InputError("%(text)s is not a number of deals.", text=quoted(typed))
    if count > most_deals(presenter):
        raise InputError(
            "A survey on this page plays at most %(limit)s deals. "
            "On the command line, patience survey plays any number.",
            limit=thousands(most_deals(presenter)),
        )
    return Survey(presenter, deal_range(first, count))


def deals_done() -> int | None:
    return whole_number(request.args.get("done", ""))


def page(presenter: Presenter, status: int, **shown: object) -> Response:
    html = render_template(
        "odds/page.html",
        presenter=presenter,
        sizes=[size for size in SIZES if size <= most_deals(presenter)],
        usual_size=USUAL_SIZE,
        **shown,
    )
    return make_response(html, status)


@blueprint.get("/<game>/odds")
def odds(game: str) -> Response:
    presenter = presenter_named(game)
    if request.args.keys().isdisjoint(("deals", "first")):
        return page(presenter, 200)
    try:
        survey = linked_survey(presenter)
        shown = next_figures(survey)
    except InputError as error:
        if isinstance(error, BusyError) and wants_fragment():
            return wait_for_room("#run")
        status, words = refusal(error)
        return page(presenter, status, error=words)
    if not wants_fragment():
        return page(presenter, 200, **shown)
    html = render_template("odds/figures.html", presenter=presenter, **shown)
    return make_response(html, {"HX-Replace-Url": survey.link()})


def next_figures(survey: Survey) -> dict[str, object]:
    game = survey.presenter.game
    done, tally = surveys().advance(game, survey.deals, deals_done(), piece_size(game))
    return {
        "survey": survey,
        "done": done,
        "tally": tally,
        "charts": survey.presenter.histogram.charts(tally, game.outcomes),
        "records": [
            (record.name, record.measure, *holder)
            for record, holder in records_in(game, tally).items()
        ],
        "link": shared(survey.link()),
        "has_free_choice": bool(game.offered()),
    }


def wait_for_room(target: str) -> Response:
    """Leave the figures as they are, and have the page ask again shortly."""
    html = render_template("odds/waiting.html", target=target)
    return make_response(html, 429, {"HX-Retarget": f"{target} .more", "HX-Reswap": "innerHTML"})


@blueprint.get("/<game>/odds/free-choice")
def free_choice(game: str) -> str | Response:
    survey = linked_survey(presenter_named(game))
    if FREE_CHOICE not in survey.presenter.game.rule_sets:
        abort(404)
    sample = survey.deals[:FREE_CHOICE_SAMPLE]
    try:
        done, verdicts = solver_surveys().advance(
            survey.presenter.game, sample, deals_done(), SOLVER_PIECE
        )
    except BusyError:
        if not wants_fragment():
            raise
        return wait_for_room("#free-choice")
    return render_template(
        "odds/free_choice.html",
        survey=survey,
        sample=sample,
        done=done,
        share=Share(verdicts[Verdict.WINNABLE], done),
        unknown=verdicts[Verdict.UNKNOWN],
    )


@blueprint.get("/<game>/odds.csv")
def as_csv(game: str) -> Redirect:
    presenter = presenter_named(game)
    survey = linked_survey(presenter)
    tally = surveys().totals.get((presenter.game, survey.deals))
    if not tally:
        return redirect(survey.link(forgotten=1))
    measure, text = presenter.histogram.measure, StringIO()
    rows = csv.writer(text)
    rows.writerow(["outcome", measure, "deals", "share", "low_95", "high_95", "example"])
    for outcome in presenter.game.outcomes:
        rows.writerow([outcome, "all", *columns(tally.share(outcome)), ""])
    for outcome in presenter.game.outcomes:
        for value, (deals, example) in tally.spread(measure, [outcome]).items():
            rows.writerow([outcome, value, *columns(Share(deals, len(survey.deals))), example])
    return download(f"{game}-odds.csv", text.getvalue(), "text/csv")


def columns(share: Share) -> list[object]:
    return [share.part, *(f"{part:.9f}" for part in (share.estimate, *share.interval))]


@blueprint.get("/<game>/find")
def finder(game: str) -> tuple[str, int]:
    presenter, status = presenter_named(game), 200
    try:
        shown = search(presenter) if request.args else {}
    except InputError as error:
        status, words = refusal(error)
        shown = {"error": words}
    return render_template("odds/finder.html", presenter=presenter, **shown), status
