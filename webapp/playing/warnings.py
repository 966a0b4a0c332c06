"""Telling a player soon that a choice has lost her game, or has made it a long one."""

import time
from contextlib import suppress
from math import inf
from typing import NamedTuple

import gevent
from cachetools import LRUCache
from gevent import Greenlet

from simulation.playing.solver import Outlook, Verdict, outlook
from simulation.timeline import CHOICES, line_up_to
from webapp.playing.played_game import PlayedGame, Remark
from webapp.tables.deal import Deal
from webapp.web.language import _
from webapp.web.site import own_worker, per_app, site
from webapp.web.workers import BusyError, Worker

_LOST, _LONG = "lost", "long"
#: A move waits this long for a search that is still young. A later move brings the answer.
_WAIT_SECONDS, _YOUNG_SECONDS = 0.5, 3
#: Nobody has asked for these searches, so they give up sooner.
_POSITIONS = 100_000
_SEARCHES_KEPT, _CHOICES_PREPARED = 5_000, 3
_worker = own_worker()


class BadChoice(NamedTuple):
    last_chance: int
    most_cards: int | None  #: where a longer win may be left

    @property
    def kind(self) -> str:
        return _LONG if self.most_cards else _LOST

    @property
    def remark(self) -> Remark:
        if not self.most_cards:
            return Remark(_("After that choice, this game cannot be won."), "warning")
        words = _(
            "After that choice, no win takes %(cards)d cards or fewer, which is twice par.",
            cards=self.most_cards,
        )
        return Remark(words, "warning")


class ChoiceChecker:
    """Finds out whether a choice has lost a game.

    Each search runs beside the game, and starts while she is still choosing.
    """

    def __init__(self) -> None:
        self._searches: LRUCache[object, tuple[float, Greenlet[..., Outlook | None]]] = LRUCache(
            _SEARCHES_KEPT
        )
        site().closing.callback(lambda: gevent.killall([s for _at, s in self._searches.values()]))

    def bad_choice_in(self, game: PlayedGame) -> BadChoice | None:
        deal, moment = game.deal, game.moment
        if moment.ending or game.played_on.endswith(_LOST):
            return None
        most = 2 * deal.par if deal.par and not game.played_on else None
        line, found = line_up_to(moment, deal.line), None
        choices = (m.number for m in reversed(deal.timeline[: moment.number]) if len(m.options) > 1)
        if (latest := next(choices, None)) is not None and latest >= game.attempt.stops[0]:
            started, search = self._search(deal.with_line(line), latest + 1, most)
            search.join(_WAIT_SECONDS if time.monotonic() < started + _YOUNG_SECONDS else 0)
            found = search.value
        if found and found.last_chance is not None and found.last_chance >= game.attempt.stops[0]:
            return BadChoice(found.last_chance, most if found.may_win_later else None)
        if game.id and 1 < len(moment.options) <= _CHOICES_PREPARED:
            for digit in CHOICES[: len(moment.options)]:
                self._search(deal.with_line(line + digit), moment.number + 1, most)
        return None

    def _search(
        self, deal: Deal, step: int, most: int | None
    ) -> tuple[float, "Greenlet[..., Outlook | None]"]:
        key = deal, step, most
        if key not in self._searches:
            search = gevent.spawn(self._outlook, _worker(), deal, step, most)
            self._searches[key] = time.monotonic(), search
        return self._searches[key]

    def _outlook(self, worker: Worker, deal: Deal, step: int, most: int | None) -> Outlook | None:
        """Find which choice lost. A solver that is busy, or does not know, claims nothing."""
        with suppress(BusyError):
            game = deal.rules, deal.start, deal.line, step
            found = worker.run(outlook, *game, most or inf, _POSITIONS)
            return found if found.verdict is Verdict.NOT_WINNABLE else None
        return None


choice_checker = per_app(ChoiceChecker)
