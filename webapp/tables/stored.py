"""Stored games as deals. A row may outlive its game or its rules, and is then left alone."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from werkzeug.exceptions import NotFound

from simulation.messages import InputError
from webapp.store import games
from webapp.store.database import StoreError
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import link_to, linked_deal, parts_of
from webapp.web.visitors import known_visitor
from webapp.web.workers import letting_others_in


def game_link(game_id: str) -> str:
    return f"/games/{game_id}"


def deal_in(row: StoredGame) -> Deal | None:
    with suppress(InputError, NotFound):
        path, query = parts_of(row.deal)
        return linked_deal(path, query | {"rules": row.rule_set, "line": row.line})
    return None


class Resumable(NamedTuple):
    deal: Deal
    row: StoredGame

    @property
    def link(self) -> str:
        """Where the game, played or watched, carries on."""
        return game_link(self.row.id) if self.row.stops else link_to(self.deal, step=self.row.step)


def resumable(rows: Iterable[StoredGame]) -> list[Resumable]:
    return [Resumable(deal, row) for row in letting_others_in(rows) if (deal := deal_in(row))]


def visitors_games(most: int, skipped: int = 0, finished: bool = False) -> list[Resumable]:
    """List this browser's, the latest first."""
    with suppress(StoreError):
        return resumable(games.listed(known_visitor() or "", finished, most, skipped))
    return []
