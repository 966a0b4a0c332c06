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
_FAN_PITCH, _FAN_TOP, _FOLD = 119, 52, 28
#: A fan's strips narrow as it grows, and past the most cards its middle is folded.
_STRIP, _ROOM_FOR_STRIPS, _MOST_IN_A_FAN = 70, 322, 8
_COLUMN, _ROW = 190, 166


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
        layout = Layout([], {}, [], _WIDTH_FOR_FOUR_ROWS)
        _add_grid(layout, piles, table)
    layout.beneath.extend(_hand(table, layout.width - 135))
    return layout


def _hand(table: Table, x: float) -> Iterator[Placed]:
    size, ending = len(table.moment.position.hand), table.moment.ending
    top: parts.Part = parts.Card("back") if size else parts.Space()
    yield Placed(parts.Card(table.stranded_card) if table.stranded_card else top, x, 52)
    count = parts.Number(size, 1.2)
    yield Placed(count, x + 50 - count.width / 2, 204)
    if ending:
        yield Placed(parts.Emblem(ending.outcome), x - 15, 320)


def _card(view: CardView, corner: tuple[float, float], is_veiled: bool) -> Placed:
    is_match, is_pointed = (
        view.matched or view.mark == Mark.ANSWER,
        view.pointed or view.mark == Mark.OWN,
    )
    face = parts.Card(view.card, is_match, is_pointed, is_veiled and not (is_match or is_pointed))
    return Placed(None if view.hidden else face, *corner, view)


def _number(pile: PileView, scale: float) -> parts.Number:
    return parts.Number(pile.number, scale, pile.is_next or pile.is_asked)


def _add_fan(layout: Layout, pile: PileView, table: Table) -> None:
    x, y = 18 + (pile.number - 1) * _FAN_PITCH, float(_FAN_TOP)
    fold = pile.middle if len(pile.cards) > _MOST_IN_A_FAN else range(0)
    strip = min(_STRIP, _ROOM_FOR_STRIPS / max(1, len(pile.cards) - len(fold) - 1))
    layout.beneath.append(Placed(_number(pile, 0.7), x + 23, 10))
    if not pile.cards:
        layout.beneath.append(Placed(parts.Space(), x, y))
        return
    placed = layout.piles[pile.number] = []
    for depth, view in enumerate(pile.card_views(tappable=False)):
        if depth in fold and not (view.matched or view.pointed):
            view = view._replace(hidden=True)
        if fold and depth == fold.start:
            placed.append(Placed(parts.Fold(len(fold)), x, y))
            y += _FOLD
        placed.append(_card(view, (x + 7 * (view.matched or view.pointed), y), bool(table.match)))
        y += 0 if view.hidden else strip
    foot = y - strip + 140
    if pile.is_pointed:
        layout.above.append(Placed(parts.Frame(foot - _FAN_TOP), x, _FAN_TOP))
    if parts.can_write(pile.total):
        total = parts.Sum(pile.total)
        layout.above.append(Placed(total, x + 110 - total.width, foot - 54))


def _add_grid(layout: Layout, piles: list[PileView], table: Table) -> None:
    left = (layout.width - 135 - 3 * _COLUMN - 100) / 2
    for pile in piles:
        row, column = divmod(pile.number - 1, 4)
        x, y = left + column * _COLUMN, 16 + row * _ROW
        views = pile.card_views(tappable=False)
        if not views:
            layout.beneath.append(Placed(parts.Space(pile.is_next), x, y))
        else:
            placed = layout.piles[pile.number] = [
                _card(v, (x, y), bool(table.match)) for v in views
            ]
            if pile.matched and not (views[-1].matched or views[-1].pointed):
                placed[-1] = Placed(parts.Cover(views[-1].card), x + 72, y + 58, views[-1])
        if pile.is_pointed:
            layout.beneath.append(Placed(parts.Frame(140), x, y))
        layout.above.append(Placed(_number(pile, 0.55), x + 29, y + 124))
        if parts.can_write(pile.total):
            layout.above.append(Placed(parts.Sum(pile.total), x - 36, y + 68))
