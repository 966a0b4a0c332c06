"""The links to rounds and to play, and any link at all that a person pastes."""

import re
from contextlib import suppress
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
from webapp.tables.links import (
    DealPath,
    Query,
    link_to,
    linked_deal,
    linked_table,
    no_link,
    parts_of,
    presenter_named,
    table_of,
)
from webapp.tables.scores import Score, score_in
from webapp.tables.stored import deal_in
from webapp.tables.table import Table
from webapp.web.params import step_number, whole_number, with_query

_PERMANENT = re.compile(
    rf"\A{DealPath.regex}(/embed|/play)?"
    r"|\A[^/]+/(rules|stack|daily/[^/]+|round/[^/]+(/worksheet)?)"
)


def round_link(round_: Round, **query: object) -> str:
    return with_query(f"/{round_.game.slug}/round/{round_.number}", level=round_.level, **query)


def linked_round(presenter: Presenter, number: str, level: str) -> Round:
    levels = (presenter.game.drill or abort(404)).levels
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


def play_link(deal: Deal, step: int = 0, **claims: object) -> str:
    """Write the link where play begins. It may claim a `day`, and a score to `beat`."""
    query = {name: value for name, value in {"step": step, **claims}.items() if value}
    return link_to(deal, "/play", rules=deal.rule_set, **query)


def linked_play(path: str, query: Query) -> tuple[Deal, int, int, Score | None]:
    """Read its deal, step, day and score. Anyone can write a link, so false claims are dropped."""
    deal, day = linked_deal(path, query), whole_number(query.get("day", "")) or 0
    step = step_number(query.get("step", ""), len(deal.timeline) - 1)
    is_its_day = (on := date_of(day)) and daily_deal(deal.presenter, on) == deal.with_line("")
    return deal, step, day if is_its_day else 0, score_in(query.get("beat", ""), deal)


def daily_deal(presenter: Presenter, day: date) -> Deal | None:
    daily = presenter.game.daily
    return Deal(presenter, daily(day), presenter.game.usual_rules) if daily else None


def stacked_deal(presenter: Presenter, cards: str) -> Deal:
    return Deal(presenter, stacked_deck(cards, not presenter.game.format.needs_suits))


def is_permanent(text: str) -> bool:
    """Whether a link is that of a page which shows a table or a round, with nothing stored."""
    with suppress(InputError):
        return bool(_PERMANENT.fullmatch(parts_of(text)[0]))
    return False


def played_by(text: str) -> tuple[Deal, int] | None:
    """Read the deal and the step of a link that asks for a game to be played."""
    path, query = parts_of(text)
    match path.split("/"):
        case [game, "daily", written] if day := date_of(whole_number(written) or 0):
            return daily_deal(presenter_named(game), day) or abort(404), 0
        case [_game, _kind, _name, "play"]:
            return linked_play(path, query)[:2]
    return None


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
    raise no_link(text)
