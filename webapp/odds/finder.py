"""Reading the deal finder's form, and searching."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from flask import request

from simulation import fast_extra, limits
from simulation.deals import LAST_DEAL
from simulation.messages import InputError, quoted
from simulation.odds.facts import Wanted
from simulation.odds.finder import find
from simulation.rules import Outcome
from webapp.games.presenter import Presenter
from webapp.odds.growing_surveys import survey_worker
from webapp.web.params import deal_number, whole_number

DEALS_LISTED = 24


def search(presenter: Presenter) -> dict[str, object]:
    """Look for the deals that the request asks for, and give the values for the page."""
    game, first = presenter.game, deal_number(request.args.get("first") or "1")
    if not _can_exist(presenter, wanted(presenter)):
        return {"cannot_exist": True}
    use_kernel = fast_extra.can_play(game)
    most = limits.FINDER_DEALS if use_kernel else limits.FINDER_DEALS_WITHOUT_FAST
    deals = range(first, LAST_DEAL + 1)[:most]
    found = survey_worker().run(find, game, wanted(presenter), deals, DEALS_LISTED, use_kernel)
    tried = range(first, max(found) + 1) if len(found) == DEALS_LISTED else deals
    further = urlencode(request.args.to_dict() | {"first": tried.stop})
    return {"found": found, "tried": tried, "further": tried.stop <= LAST_DEAL and further}


def _can_exist(presenter: Presenter, asked: Wanted) -> bool:
    def allows(possible: Mapping[str, Sequence[int]]) -> bool:
        spans = (
            (possible[fact], least, most)
            for fact, least, most in asked.bounds()
            if fact in possible
        )
        return all(
            bisect_left(span, least) < bisect_right(span, most) for span, least, most in spans
        )

    outcomes = [asked.outcome] if asked.outcome else presenter.game.outcomes
    return any(allows(presenter.possible_facts(outcome)) for outcome in outcomes)


def wanted(presenter: Presenter) -> Wanted:
    outcome = request.args.get("outcome", "")
    if outcome and outcome not in presenter.game.outcomes:
        raise InputError("This game cannot end that way.")
    spans = {measure: span(presenter, measure) for measure in presenter.measures}
    return Wanted(Outcome(outcome) if outcome else None, **spans)


def span(presenter: Presenter, measure: str) -> tuple[int, int]:
    least, most = bound(f"{measure}_from", 0), bound(f"{measure}_to", limits.CARDS_PER_DECK)
    if least > most:
        raise InputError(
            "%(measure)s: the least is more than the most.", measure=presenter.measure_name(measure)
        )
    return least, most


def bound(name: str, otherwise: int) -> int:
    typed = request.args.get(name, "").strip()
    number = whole_number(typed) if typed else otherwise
    if number is None:
        raise InputError("%(text)s is not a whole number.", text=quoted(typed))
    return min(number, limits.CARDS_PER_DECK)
