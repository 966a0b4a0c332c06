"""Telling a player at once that a choice has lost her game, or has made it a long one."""

import time

import gevent
from cachetools import LRUCache
from gevent import Greenlet

from simulation.playing.advice import BadChoice
from simulation.timeline import CHOICES, line_up_to
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.reasons import adviser_for, why_it_was_bad
from webapp.tables.deal import Deal
from webapp.web.language import _
from webapp.web.site import own_worker, per_app, site
from webapp.web.workers import BusyError, Worker

#: A move waits until its search is this old. A later move brings the answer of a slower one.
_WAIT_SECONDS = 3
#: Behind other players' searches it waits less, or a crowd would hold up every move.
_WAIT_IN_A_QUEUE_SECONDS = 0.05
#: Nobody has asked for these searches, so they give up sooner.
_POSITIONS = 100_000
_SEARCHES_KEPT, _CHOICES_PREPARED = 5_000, 3
_worker = own_worker(is_quick=True)


def warning_about(game: PlayedGame, bad: BadChoice) -> Remark:
    outcome = _("This game is lost.") if bad.is_lost else _("A win is now far off.")
    words = _("%(one)s %(other)s", one=outcome, other=why_it_was_bad(game.deal, bad))
    return Remark(words, "warning")


class ChoiceChecker:
    """Finds out whether a choice was a bad one.

    Each search runs beside the game, and starts while she is still choosing.
    """

    def __init__(self) -> None:
        self._searches: LRUCache[object, tuple[float, Greenlet[..., BadChoice | None]]] = LRUCache(
            _SEARCHES_KEPT
        )
        site().closing.callback(lambda: gevent.killall([s for _at, s in self._searches.values()]))

    def bad_choice_in(self, game: PlayedGame) -> BadChoice | None:
        deal, moment, first = game.deal, game.moment, game.attempt.stops[0]
        if moment.ending or not deal.has_choices or game.knows_it_is_lost:
            return None
        line, bad = line_up_to(moment, deal.line), None
        if choices := [
            m.number for m in deal.timeline[first : moment.number] if len(m.options) > 1
        ]:
            deadline, search = self._search(deal.with_line(line), choices[-1])
            search.join(max(0, deadline - time.monotonic()))
            bad = search.value
        if bad and bad.step >= (first if bad.is_lost else max(first, game.played_on_from)):
            return bad
        # Nobody is waiting for these, so they give way to other players' hints.
        is_free = not _worker().process.is_busy
        if is_free and game.id and 1 < len(moment.options) <= _CHOICES_PREPARED:
            for digit in CHOICES[: len(moment.options)]:
                self._search(deal.with_line(line + digit), moment.number)
        return None

    def _search(self, deal: Deal, step: int) -> tuple[float, "Greenlet[..., BadChoice | None]"]:
        if (deal, step) not in self._searches:
            search = gevent.spawn(self._looked_into, _worker(), deal, step)
            wait = _WAIT_IN_A_QUEUE_SECONDS if _worker().process.is_busy else _WAIT_SECONDS
            self._searches[deal, step] = time.monotonic() + wait, search
        return self._searches[deal, step]

    def _looked_into(self, worker: Worker, deal: Deal, step: int) -> BadChoice | None:
        """A solver that is busy, or does not know, claims nothing."""
        try:
            return worker.run(adviser_for(deal).bad_choice, step, deal.par, _POSITIONS)
        except BusyError:
            # That says nothing about the choice, so the next move asks again.
            self._searches.pop((deal, step), None)
            return None


choice_checker = per_app(ChoiceChecker)
