"""Where each part of a picture goes. It starts from the same piles as the page does."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.games.presenter import FANS
from webapp.pictures import parts
from webapp.tables.piles import CardView, Mark, PileView, in_grid
from webapp.tables.table import Table

#: In the units of the parts. The shape is that of 1200 by 630. Four rows take more of them.
WIDTH, HEIGHT = 1000, 525
_WIDTH_FOR_FOUR_ROWS = 1290
_FAN_PITCH, _FAN_TOP, _STRIP, _FOLD = 119, 52, 70, 28
_COLUMN, _ROW, _TRAY_PITCH = 142, 166, 176
_GRID_WIDTH = 4 * _COLUMN + parts.Tray.width


class Placed(NamedTuple):
    part: parts.Part | None  #: None for a card that is out of sight
    x: float = 0
    y: float = 0
    card: CardView | None = None


class Layout(NamedTuple):
    """In the order of drawing."""

    beneath: list[Placed]
    piles: dict[int, list[Placed]]
    above: list[Placed]
    width: int = WIDTH

    @property
    def placed(self) -> list[Placed]:
        return [*self.beneath, *(one for pile in self.piles.values() for one in pile), *self.above]


def layout_of(table: Table) -> Layout:
    if table.presenter.board == FANS:
        layout = Layout([], {}, [])
        for pile in table.piles:
            _add_fan(layout, pile, table)
    else:
        piles = in_grid(table.piles)
        layout = Layout([], {}, [], _WIDTH_FOR_FOUR_ROWS if len(piles) > 12 else WIDTH)
        _add_grid(layout, piles, table)
    layout.beneath.extend(_hand(table, layout.width - 135))
    return layout


def _hand(table: Table, x: float) -> Iterator[Placed]:
    size, ending = len(table.moment.position.hand), table.moment.ending
    top: parts.Part = parts.Card("back") if size else parts.Space()
    yield Placed(parts.Card(table.stranded_card, parts.RED) if table.stranded_card else top, x, 52)
    count = parts.Number(size, 1.2)
    yield Placed(count, x + 50 - count.width / 2, 204)
    if ending:
        yield Placed(parts.Emblem(ending.outcome), x - 15, 320)


def _card(view: CardView, corner: tuple[float, float], is_veiled: bool) -> Placed:
    is_match = view.matched or view.mark == Mark.ANSWER
    ring = parts.POINT if view.pointed or view.mark == Mark.OWN else parts.GOLD * is_match
    face = parts.Card(view.card, ring, is_veiled and not ring)
    return Placed(None if view.hidden else face, *corner, view)


def _number(pile: PileView, scale: float) -> parts.Number:
    return parts.Number(pile.number, scale, pile.is_next or pile.is_asked)


def _add_fan(layout: Layout, pile: PileView, table: Table) -> None:
    x, y, fold = 18 + (pile.number - 1) * _FAN_PITCH, _FAN_TOP, pile.hidden
    layout.beneath.append(Placed(_number(pile, 0.7), x + 23, 10))
    if not pile.cards:
        layout.beneath.append(Placed(parts.Space(), x, y))
        return
    placed = layout.piles[pile.number] = []
    for depth, view in enumerate(pile.card_views(tappable=False)):
        if fold and depth == fold.start:
            placed.append(Placed(parts.Fold(len(fold)), x, y))
            y += _FOLD
        placed.append(_card(view, (x + 7 * (view.matched or view.pointed), y), bool(pile.matched)))
        y += 0 if view.hidden else _STRIP
    foot = y - _STRIP + 140
    if pile.is_pointed:
        layout.above.append(Placed(parts.Frame(foot - _FAN_TOP, parts.POINT), x, _FAN_TOP))
    if pile.matched:
        total = parts.Sum(str(table.presenter.total(pile.matched_cards)))
        layout.above.append(Placed(total, x + 110 - total.width, foot - 54))


def _add_grid(layout: Layout, piles: list[PileView], table: Table) -> None:
    left = (layout.width - 135 - _GRID_WIDTH) / 2
    tray = _add_tray(layout, left + 4 * _COLUMN, table)
    for pile in piles:
        row, column = divmod(pile.number - 1, 4)
        x, y = left + column * _COLUMN, 16 + row * _ROW
        views = pile.card_views(tappable=False)
        if pile.left_uncovered:
            layout.beneath.append(Placed(parts.Card(pile.left_uncovered), x, y))
        elif not views or views[-1].matched:
            layout.beneath.append(Placed(parts.Space(pile.is_next), x, y))
        if pile.matched or pile.is_pointed:
            layout.beneath.append(Placed(parts.Frame(140, parts.POINT * pile.is_pointed), x, y))
        layout.above.append(Placed(_number(pile, 0.55), x + 29, y + 129))
        is_veiled = bool(table.match) and not pile.matched
        if views:
            layout.piles[pile.number] = [
                _card(view, next(tray) if view.matched else (x, y), is_veiled) for view in views
            ]


def _add_tray(layout: Layout, x: float, table: Table) -> Iterator[tuple[float, float]]:
    """Gives the place of each card of the match."""
    if not table.match:
        return iter(())
    places = [(x + 18, 18.0 + at * _TRAY_PITCH) for at in range(len(table.match.cards))]
    foot = places[-1][1] + 150
    layout.above.extend(Placed(parts.Plus(), left + 35, top - 33) for left, top in places[1:])
    words = table.presenter.after_the_cards(table.match).replace(" ", "")
    if words and parts.can_write(words):
        total = parts.Sum(words)
        layout.above.append(Placed(total, x + 68 - total.width / 2, foot + 8))
        foot += 62
    layout.beneath.append(Placed(parts.Tray(foot - 2), x, 4))
    return iter(places)
