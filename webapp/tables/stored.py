"""Stored games as deals. A row may outlive its game or its rules, and is then left alone."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from webapp.games.presenter import Presenter
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import linked_deck


def game_link(game_id: str) -> str:
    return f"/games/{game_id}"


def deal_in(row: StoredGame, presenters: Mapping[str, Presenter]) -> Deal | None:
    """None where the row's game or rule set is not on this server."""
    _, slug, kind, name = row.deal.split("/")
    presenter = presenters.get(slug)
    if not presenter or row.rule_set not in presenter.game.rule_sets:
        return None
    source = int(name) if kind == "deal" else linked_deck(name)
    return Deal(presenter, source, row.rule_set).with_line(row.line)


class Resumable(NamedTuple):
    deal: Deal
    row: StoredGame

    @property
    def link(self) -> str:
        """Where the game, played or watched, carries on."""
        return game_link(self.row.id) if self.row.stops else self.deal.link(step=self.row.step)


def resumable(rows: Iterable[StoredGame], presenters: Mapping[str, Presenter]) -> list[Resumable]:
    return [Resumable(deal, row) for row in rows if (deal := deal_in(row, presenters))]
