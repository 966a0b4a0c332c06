"""Changing the table that is on show, alone or in front of a class."""

import re
from dataclasses import replace
from typing import NamedTuple

from flask import render_template

from simulation.cards import RANKS
from simulation.messages import InputError, quoted
from simulation.playing.what_if import CLEAR, HAND, REMOVE, Spot, changed
from simulation.positions import cards_in
from simulation.rules import Position
from webapp.tables.links import Query, table_of
from webapp.tables.table import Table

#: The deck or a pile, and a card in it. With no card it is the pile's top, and with + a new pile.
_SPOT = re.compile(r"(deck|[1-9]\d?)(?:\.([1-9]\d?)|(\+))?")
NEXT_CARDS = 4


class Edit(NamedTuple):
    table: Table
    spot: str  #: where the next change goes
    placed: str  #: the cards that she has put, which later changes leave alone
    swapped_from: int = 0  #: the number of another pile, if the card came from there

    def panel(self) -> str:
        """Draw the keys that make the next change."""
        shown = {"edit": self, "table": self.table, "ranks": RANKS, "next_cards": NEXT_CARDS}
        return render_template("tables/what_if.html", **shown)


def edited(table: Table, query: Query) -> Edit:
    """Make the change that a query's `put` names, if any, at its `at`."""
    before, change, placed = table.moment.position, query.get("put", ""), query.get("placed", "")
    if not table.deal.rules.pile_counts:
        raise InputError("This game cannot start from a position.")
    if not change:
        return Edit(table, "deck.1", placed if table.real else "")
    spot = _spot_in(query.get("at", ""), before)
    if change not in (*RANKS, REMOVE, CLEAR) or (change, spot.pile) == (CLEAR, HAND):
        raise InputError("%(text)s is not a change that can be made there.", text=quoted(change))
    cards = cards_in(placed) if placed else ()
    position, following, cards = changed(table.deal.rules, before, spot, change, cards)
    sources = (
        at + 1
        for at, pile in enumerate(before.piles)
        if at != spot.pile and change in RANKS and cards[-1] in pile
    )
    deal = replace(table.deal, source=position, line="")
    return Edit(
        replace(table_of(deal), shows_code=table.shows_code, real=table.real or table),
        _name_of(following, position),
        "".join(cards),
        next(sources, 0),
    )


def _spot_in(name: str, position: Position) -> Spot:
    if not (found := _SPOT.fullmatch(name)):
        raise InputError("Those cards are not on the table.")
    pile = HAND if found[1] == "deck" else int(found[1]) - 1
    is_new = bool(found[3]) or pile >= len(position.piles)
    return Spot(min(pile, len(position.piles)), int(found[2] or 99) - 1, is_new)


def _name_of(spot: Spot, position: Position) -> str:
    if spot.pile == HAND:
        return f"deck.{min(spot.depth + 1, NEXT_CARDS)}"
    if spot.is_new:
        return f"{spot.pile + 1}+"
    is_a_card = spot.depth < len(position.piles[spot.pile])
    return f"{spot.pile + 1}" + f".{spot.depth + 1}" * is_a_card
