"""Changing a position by hand. A real pack stays one, since a card that is wanted is swapped in."""

from collections.abc import Iterator
from typing import NamedTuple

from simulation.cards import DECK_SIZE, SUITS, Card, Cards
from simulation.messages import InputError
from simulation.rules import Position, Rules

HAND = -1
REMOVE, CLEAR = "remove", "clear"


class Spot(NamedTuple):
    """Where a change is made: at a card or, with a depth past the last, on top of a pile."""

    pile: int  #: or HAND
    depth: int
    is_new: bool = False  #: whether a pile is to be started there, moving later ones along


class Changed(NamedTuple):
    position: Position
    following: Spot  #: the one to change next
    placed: Cards  #: the cards that have been put where they are by hand


def changed(
    rules: Rules, position: Position, spot: Spot, change: str, placed: Cards = ()
) -> Changed:
    """Put a rank at a spot, or REMOVE its card, or CLEAR its pile. No card `placed` is swapped."""
    rows = [list(cards) for cards in (*position.piles, position.hand)]
    if spot.is_new and spot.pile != HAND:
        rows.insert(spot.pile, [])
    row, hand = rows[spot.pile], rows[HAND]
    depth = min(spot.depth, len(row))
    if change in (REMOVE, CLEAR):
        gone = slice(None) if change == CLEAR else slice(min(depth, len(row) - 1), depth + 1)
        cards, row[gone] = row[gone], []
        hand += cards
        placed = tuple(card for card in placed if card not in cards)
        following = spot._replace(depth=depth if spot.pile == HAND else len(row))
    else:
        is_on_top = depth == len(row)
        placed = tuple(card for card in placed if card not in row[depth : depth + 1])
        placed += (_put(rows, spot._replace(depth=depth), change, placed),)
        goes_on = spot.pile == HAND or is_on_top
        following = Spot(spot.pile, depth + goes_on)
    is_gone = not row and spot.pile != HAND and len(rules.pile_counts) > 1
    if is_gone:
        del rows[spot.pile]
    piles = tuple(map(tuple, rows[:HAND]))
    if len(piles) not in rules.pile_counts:
        raise InputError("There is no room for another pile.")
    more = sum(map(len, piles)) - sum(map(len, position.piles))
    active = min(position.active, max(0, len(piles) - 1))
    after = Position(piles, tuple(hand), max(0, position.dealt + more), active, position.turn)
    if row and spot.pile != HAND:
        after = _looking_at(rules, after, spot.pile)
    return Changed(after, following._replace(is_new=is_gone), placed)


def _looking_at(rules: Rules, position: Position, pile: int) -> Position:
    """Have a changed pile looked at, unless it has no match and the pile in play has one.

    The next card still goes where it was going.
    """
    looking = position._replace(active=pile, turn=None)
    if rules.matches(position) and not rules.matches(looking):
        return position
    turn = rules.next_pile(position)
    return looking if rules.next_pile(looking) == turn else looking._replace(turn=turn)


def _put(rows: list[list[Card]], spot: Spot, rank: str, placed: Cards) -> Card:
    row = rows[spot.pile]
    old = row[spot.depth : spot.depth + 1]
    if old and old[0][0] == rank:
        return old[0]
    if source := next(_spares(rows, spot, rank, placed), None):
        other, at = source
        card, other[at : at + 1] = other[at], old
    else:
        used = {card for cards in rows for card in cards}
        card = next((rank + suit for suit in SUITS if rank + suit not in used), rank + SUITS[0])
        if not old and sum(map(len, rows)) == DECK_SIZE:
            if not rows[HAND]:
                raise InputError("All 52 cards are on the table. Remove one first.")
            rows[HAND].pop()
    row[spot.depth : spot.depth + 1] = [card]
    return card


def _spares(
    rows: list[list[Card]], spot: Spot, rank: str, placed: Cards
) -> Iterator[tuple[list[Card], int]]:
    """Find the cards of a rank, those that will be missed least first."""
    hand, row = rows[HAND], rows[spot.pile]
    places = [(hand, at) for at in reversed(range(len(hand)))]
    # Taking a pile's only card would clear it.
    on_table = [(pile, at) for pile in rows[:HAND] for at in range(len(pile))]
    is_swap = spot.depth < len(row)
    places += sorted(
        ((pile, at) for pile, at in on_table if is_swap or len(pile) > 1),
        key=lambda place: (place[1] == len(place[0]) - 1, place[1] < 2),
    )
    for cards, at in places:
        would_shift_the_spot = cards is row and at < spot.depth
        if cards[at][0] == rank and cards[at] not in placed and not would_shift_the_spot:
            yield cards, at
