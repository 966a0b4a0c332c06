"""A round's link: writing it, and reading it where a request comes in."""

from flask import abort

from simulation.deals import LAST_DEAL
from simulation.messages import InputError, quoted, thousands
from simulation.playing.rounds import Round
from webapp.games.names import listed
from webapp.games.presenter import Presenter
from webapp.rounds.days import date_of
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.tables.pasted import route_in, stage_shown_by
from webapp.tables.stage import Stage
from webapp.web.links import link_under
from webapp.web.params import whole_number


def round_link(round_: Round, page: str = "", **query: object) -> str:
    path = f"/{round_.game.slug}/round/{round_.number}"
    return link_under(path, page, {"level": round_.level, **query})


def linked_round(presenter: Presenter, number: str, level: str) -> Round:
    levels = (presenter.game.drill or abort(404)).by_number
    found = whole_number(number)
    if found is None or not 1 <= found <= LAST_DEAL:
        raise InputError(
            "%(text)s is not a round. Rounds run from 1 to %(last)s.",
            text=quoted(number),
            last=thousands(LAST_DEAL),
        )
    chosen = whole_number(level or "1")
    if chosen is None or chosen not in levels:
        raise InputError(
            "%(text)s is not a level. The levels are %(levels)s.",
            text=quoted(level),
            levels=listed(levels),
        )
    return Round(presenter.game, found, chosen)


def shown_by(text: str) -> Stage | Round:
    """What a pasted link shows."""
    endpoint, values, query = route = route_in(text)
    if endpoint.startswith("practice.") and "number" in values:
        presenter = presenter_named(values["game"])
        return linked_round(presenter, values["number"], query.get("level", ""))
    if endpoint == "play.daily" and (day := date_of(whole_number(values["date"]) or 0)):
        presenter = presenter_named(values["game"])
        return Stage(Deal(presenter, (presenter.game.daily or abort(404))(day)), 0)
    if stage := stage_shown_by(route):
        return stage
    raise InputError("%(text)s is no link to a table or a round.", text=quoted(text))
