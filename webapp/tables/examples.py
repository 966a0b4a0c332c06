"""Choosing a deal by the way that it ends."""

from flask import abort

from simulation.deals import random_deal_number
from simulation.messages import thousands
from simulation.odds.facts import Wanted
from simulation.odds.finder import find
from simulation.rules import Outcome
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.web.language import _
from webapp.web.workers import Runner, in_this_process

DEALS_TRIED = 6_000


def example_of(presenter: Presenter, outcome: str, run: Runner = in_this_process) -> Deal:
    if outcome not in presenter.game.outcomes:
        abort(404, _("This game cannot end that way."))
    wanted = presenter.examples.get(Outcome(outcome), Wanted(Outcome(outcome)))
    first = random_deal_number()
    deals = range(first, first + DEALS_TRIED)
    found = run(find, presenter.game, wanted, deals, 1)
    if not found:
        abort(404, _("None turned up in %(deals)s deals. Try again.", deals=thousands(len(deals))))
    return Deal(presenter, min(found))
