"""Choosing a deal by the way that it ends."""

from collections import defaultdict

import gevent
from flask import abort
from gevent import Greenlet

from simulation import fast_extra
from simulation.deals import random_deal_number
from simulation.messages import thousands
from simulation.odds.facts import Wanted
from simulation.odds.finder import find
from simulation.rules import Outcome
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.web.language import _
from webapp.web.site import per_app, site
from webapp.web.workers import BusyError

DEALS_TRIED = 6_000
_STOCKED = 30


class Examples:
    """Deals found ahead of need. When they run low, everyone shares the last until more come."""

    def __init__(self) -> None:
        self._worker = site().new_worker()
        self._ready: defaultdict[tuple[Presenter, Outcome], list[int]] = defaultdict(list)
        self._searches: dict[tuple[Presenter, Outcome], Greenlet[..., BusyError | None]] = {}
        site().closing.callback(lambda: gevent.killall(list(self._searches.values())))

    def take(self, presenter: Presenter, outcome: str) -> Deal:
        if outcome not in presenter.game.outcomes:
            abort(404, _("This game cannot end that way."))
        kind = presenter, Outcome(outcome)
        ready = self._ready[kind]
        if len(ready) <= _STOCKED // 2 and not self._searches.get(kind):
            self._searches[kind] = gevent.spawn(self._restock, *kind)
        if not ready and (error := self._searches[kind].get()):
            raise error
        if not ready:
            tried = thousands(DEALS_TRIED)
            abort(404, _("None turned up in %(deals)s deals. Try again.", deals=tried))
        return Deal(presenter, ready.pop() if len(ready) > 1 else ready[0])

    def _restock(self, presenter: Presenter, outcome: Outcome) -> BusyError | None:
        # By the readable rules, each one more would keep a room waiting.
        is_fast, first = fast_extra.can_play(presenter.game), random_deal_number()
        wanted = presenter.examples.get(outcome, Wanted(outcome))
        deals, most = range(first, first + DEALS_TRIED), _STOCKED if is_fast else 1
        try:
            found = self._worker.run(find, presenter.game, wanted, deals, most, is_fast)
        except BusyError as error:
            return error
        self._ready[presenter, outcome][:0] = found
        return None


examples = per_app(Examples)
