"""Choosing a deal by the way that it ends."""

from flask import abort

from simulation.deals import random_deal_number
from simulation.facts import Wanted
from simulation.finder import find
from simulation.messages import thousands
from simulation.rules import Outcome
from webapp.deal import Deal
from webapp.games.presenter import Presenter
from webapp.language import _
from webapp.site import site

DEALS_TRIED = 6_000


def example_of(presenter: Presenter, outcome: str) -> Deal:
    if outcome not in presenter.game.outcomes:
        abort(404, _("This game cannot end that way."))
    wanted = presenter.examples.get(Outcome(outcome), Wanted(Outcome(outcome)))
    first = random_deal_number()
    deals = range(first, first + DEALS_TRIED)
    found = site().quick_worker.run(find, presenter.game, wanted, deals, 1)
    if not found:
        abort(404, _("None turned up in %(deals)s deals. Try again.", deals=thousands(len(deals))))
    return Deal(presenter, min(found))
