"""Following another person's game as he plays it, with a way to look back."""

from dataclasses import dataclass, replace

from flask import abort, request

from webapp.games.lessons import Scene
from webapp.store.games import StoredGame
from webapp.tables.links import table_of
from webapp.tables.stepping import pointing_at
from webapp.tables.stored import deal_in
from webapp.tables.table import Table
from webapp.web.params import step_number, with_query
from webapp.web.rendering import Screen


@dataclass(frozen=True)
class Following(Screen):
    template = "races/following.html"
    table: Table
    live_step: int
    is_over: bool
    live_link: str
    whose: str
    way_back: str
    revision: int = 0  #: of the class, where it is on a teacher's screen


def following(row: StoredGame, link: str, whose: str, way_back: str) -> Following:
    """Give the step that the request asks for, and never one that he has yet to reach."""

    def address(_table: Table, _scene: Scene | None, **query: object) -> str:
        return with_query(link, **query)

    step = step_number(request.args.get("step", "end"), row.step)
    table = replace(table_of(deal_in(row) or abort(404), step), address=address)
    return Following(
        pointing_at(table, request.args.get("point", "")),
        row.step,
        row.finished,
        link,
        whose,
        way_back,
    )
