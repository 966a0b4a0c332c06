"""The links to rounds and to each day's game, and any link at all that a person pastes."""

import re
from datetime import date

from flask import abort

from simulation.deals import LAST_DEAL
from simulation.judging.stacking import stacked_deck
from simulation.messages import InputError, quoted, thousands
from simulation.playing.rounds import Round
from webapp.games.names import listed
from webapp.games.presenter import Presenter
from webapp.rounds.days import date_of
from webapp.store import games
from webapp.tables.deal import Deal
from webapp.tables.links import DealPath, linked_table, parts_of, presenter_named, table_of
from webapp.tables.stored import deal_in
from webapp.tables.table import Table
from webapp.web.params import whole_number, with_query

_PERMANENT = re.compile(
    rf"{DealPath.regex}(/embed|/play)?|[^/]+/(rules|stack|daily/[^/]+|round/[^/]+(/worksheet)?)"
)


def round_link(round_: Round, **query: object) -> str:
    return with_query(f"/{round_.game.slug}/round/{round_.number}", level=round_.level, **query)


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


def daily_deal(presenter: Presenter, day: date) -> Deal | None:
    daily = presenter.game.daily
    return Deal(presenter, daily(day), presenter.game.usual_rules) if daily else None


def stacked_deal(presenter: Presenter, cards: str) -> Deal:
    return Deal(presenter, stacked_deck(cards, not presenter.game.format.needs_suits))


def is_permanent(text: str) -> bool:
    """Whether a link is that of a page which shows a table or a round, with nothing stored."""
    return bool(_PERMANENT.fullmatch(parts_of(text)[0]))


def shown_by(text: str) -> Table | Round:
    """Read any link to a table or a round, as a person pastes it."""
    path, query = parts_of(text)
    match path.split("/"):
        case ["games", game_id] if (row := games.get(game_id)) and (deal := deal_in(row)):
            return table_of(deal, row.step)
        case [game, "round", number, *_page]:
            return linked_round(presenter_named(game), number, query.get("level", ""))
        case [game, "daily", written] if day := date_of(whole_number(written) or 0):
            return table_of(daily_deal(presenter_named(game), day) or abort(404))
        case [game, "stack"]:
            return table_of(stacked_deal(presenter_named(game), query.get("cards", "")))
        case [game, "rules"] if scenes := presenter_named(game).lesson:
            return linked_table(f"{path}/{scenes[0].slug}", query)
        case _ if re.match(DealPath.regex, path):
            return linked_table(path, query)
    raise InputError("%(text)s is no link to a table or a round.", text=quoted(text))
