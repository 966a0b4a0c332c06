"""Choosing a deal by the way that it ends."""

from collections import defaultdict
from functools import partial
from typing import NoReturn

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
from webapp.web.site import Extension, Site
from webapp.web.workers import BusyError, Runner, Worker

DEALS_TRIED = 6_000
_STOCKED = 30


class Examples:
    """Deals found ahead of need. When they run low, everyone shares the last until more come."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._ready: defaultdict[tuple[Presenter, Outcome], list[int]] = defaultdict(list)
        self._searches: dict[tuple[Presenter, Outcome], Greenlet[..., BusyError | None]] = {}

    def take(self, presenter: Presenter, outcome: str) -> Deal:
        kind = presenter, _outcome_named(presenter, outcome)
        ready = self._ready[kind]
        if len(ready) <= _STOCKED // 2 and not self._searches.get(kind):
            self._searches[kind] = gevent.spawn(self._restock, *kind)
        if not ready and (error := self._searches[kind].get()):
            raise error
        if not ready:
            _none_found()
        return Deal(presenter, ready.pop() if len(ready) > 1 else ready[0])

    def close(self) -> None:
        gevent.killall(list(self._searches.values()))

    def _restock(self, presenter: Presenter, outcome: Outcome) -> BusyError | None:
        # By the readable rules, each one more would keep a room waiting.
        most = _STOCKED if fast_extra.can_play(presenter.game) else 1
        try:
            found = _search(presenter, outcome, most, self._run)
        except BusyError as error:
            return error
        self._ready[presenter, outcome][:0] = found
        return None


class ExampleState(Extension):
    def __init__(self, site: Site) -> None:
        self._worker = Worker()
        self.examples = Examples(partial(self._worker.run, crowd=True))

    def close(self) -> None:
        self.examples.close()
        super().close()


def stocked_example(presenter: Presenter, outcome: str) -> Deal:
    return ExampleState.current().examples.take(presenter, outcome)


def _outcome_named(presenter: Presenter, outcome: str) -> Outcome:
    if outcome not in presenter.game.outcomes:
        abort(404, _("This game cannot end that way."))
    return Outcome(outcome)


def _search(presenter: Presenter, outcome: Outcome, most: int, run: Runner) -> list[int]:
    wanted, first = presenter.examples.get(outcome, Wanted(outcome)), random_deal_number()
    return list(
        run(find, presenter.game, wanted, range(first, first + DEALS_TRIED), most, most > 1)
    )


def _none_found() -> NoReturn:
    abort(404, _("None turned up in %(deals)s deals. Try again.", deals=thousands(DEALS_TRIED)))
