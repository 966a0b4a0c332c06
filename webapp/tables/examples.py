"""Choosing a deal by the way that it ends."""

from flask import abort

from simulation.deals import random_deal_number
from simulation.game import Game
from simulation.messages import thousands
from simulation.odds.facts import Wanted
from simulation.odds.finder import find
from simulation.rules import Outcome
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.web.language import _
from webapp.web.site import own_worker

DEALS_TRIED = 6_000
_worker = own_worker()


def example_of(presenter: Presenter, outcome: str) -> Deal:
    """Find a deal with some outcome. A room that asks all at once shares one search."""
    if outcome not in presenter.game.outcomes:
        abort(404, _("This game cannot end that way."))
    wanted = presenter.examples.get(Outcome(outcome), Wanted(Outcome(outcome)))
    if not (number := _worker().run(_any_deal, presenter.game, wanted)):
        abort(404, _("None turned up in %(deals)s deals. Try again.", deals=thousands(DEALS_TRIED)))
    return Deal(presenter, number)


def _any_deal(game: Game, wanted: Wanted) -> int | None:
    first = random_deal_number()
    return min(find(game, wanted, range(first, first + DEALS_TRIED), 1), default=None)
