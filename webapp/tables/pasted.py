"""Any link of this site that shows a table, as a person pastes it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from flask import current_app
from werkzeug.exceptions import HTTPException

from simulation.game import FREE_CHOICE
from simulation.judging.stacking import stacked_deck
from webapp.tables.deal import Deal
from webapp.tables.links import (
    linked_stage,
    presenter_named,
    presenters_served,
    stage_at,
)
from webapp.tables.stage import Stage, scene_stage
from webapp.tables.stored import deal_in
from webapp.web.site import site
from webapp.web.stray_marks import without_stray_marks
from webapp.web.visitors import known_visitor


class Route(NamedTuple):
    endpoint: str  #: empty where the link leads nowhere
    values: dict[str, str]
    query: dict[str, str]


def route_in(text: str) -> Route:
    """The host does not matter, as a link means the same on every server."""
    starts = "|".join(map(re.escape, (*presenters_served(), "games", "class")))
    found = re.search(rf"(/(?:{starts})/[^?#\s]*)\??([^#\s]*)", text)
    path, query = without_stray_marks(unquote(found[1]), found[2]) if found else ("/", "")
    try:
        endpoint, values = current_app.url_map.bind("").match(path)
    except HTTPException:
        endpoint, values = "", {}
    return Route(endpoint, dict(values), dict(parse_qsl(query)))


def stage_shown_by(route: Route) -> Stage | None:
    endpoint, values, query = route
    if "path" in values:
        presenter = presenter_named(values["path"].partition("/")[0])
        if endpoint.startswith("play.") and FREE_CHOICE in presenter.game.rule_sets:
            query = {"rules": presenter.unnamed_rules or FREE_CHOICE} | query
        return linked_stage(values["path"], query)
    if endpoint == "play.resume" and (game := site().games.get(values["game_id"])):
        deal = deal_in(game, presenters_served())
        return Stage(deal, game.step) if deal else None
    if endpoint == "teach.table" and (row := site().classes.get(values["code"])):
        return stage_at(row.link) if row.teacher == known_visitor() else None
    return _page_of_a_game(endpoint, values, query) if "game" in values else None


def _page_of_a_game(endpoint: str, values: dict[str, str], query: dict[str, str]) -> Stage | None:
    presenter = presenter_named(values["game"])
    if endpoint == "watch.lesson" and presenter.lesson:
        return scene_stage(presenter, presenter.lesson[0])
    if endpoint == "decks.stack":
        deck = stacked_deck(query.get("cards", ""), not presenter.game.format.needs_suits)
        return Stage(Deal(presenter, deck), 0)
    return None
