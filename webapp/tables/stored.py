"""Stored games as deals. A row may outlive its game or its rules, and is then left alone."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from simulation.cards import Cards
from webapp.games.presenter import Presenter
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.web.links import link_to


def deal_column(deal: Deal) -> str:
    return f"/{deal.key}"


def deal_in(row: StoredGame, presenters: Mapping[str, Presenter]) -> Deal | None:
    """None where the row's game or rule set is not on this server."""
    _, slug, kind, name = row.deal.split("/")
    presenter = presenters.get(slug)
    if not presenter or row.rule_set not in presenter.game.rule_sets:
        return None
    source = int(name) if kind == "deal" else _deck(name)
    return Deal(presenter, source, row.rule_set).with_line(row.line)


def _deck(cards: str) -> Cards:
    return tuple(cards[start : start + 2] for start in range(0, len(cards), 2))


class Resumable(NamedTuple):
    deal: Deal
    row: StoredGame

    @property
    def link(self) -> str:
        """Where the game, played or watched, carries on."""
        if self.row.stops:
            return link_to("play.resume", game_id=self.row.id)
        return self.deal.link(step=self.row.step)


def resumable(rows: Iterable[StoredGame], presenters: Mapping[str, Presenter]) -> list[Resumable]:
    return [Resumable(deal, row) for row in rows if (deal := deal_in(row, presenters))]
