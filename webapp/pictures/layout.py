"""Where each part of a picture goes. It starts from the same piles as the page does."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.pictures import parts
from webapp.tables.piles import CardView, PileView
from webapp.tables.table import Shown

#: In the units of the parts. The shape is that of 1200 by 630.
WIDTH, HEIGHT = 1240, 651
_LEFT = 250
_FAN_PITCH, _FAN_TOP, _FAN_BOTTOM = 138, 62, 636
_CELL_PITCH, _ROW_TOPS, _LANE = 240, (11, 157, 355, 501), 326
_SIDE = 65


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

    @property
    def placed(self) -> list[Placed]:
        return [*self.beneath, *(one for pile in self.piles.values() for one in pile), *self.above]


def layout_of(table: Shown) -> Layout:
    layout, piles = Layout(list(_hand(table)), {}, []), table.piles
    if table.presenter.board.endswith("fans.html"):
        for pile in piles:
            _add_fan(layout, pile, table)
    else:
        piles += [PileView(number, ()) for number in range(len(piles) + 1, 17)]
        for pile in piles[: max(16, len(table.moment.position.piles))]:
            _add_stack(layout, pile, has_match=bool(table.match))
        _add_join(layout, [pile.number for pile in piles if pile.matched], table)
    return layout


def _hand(table: Shown) -> Iterator[Placed]:
    size, ending = len(table.moment.position.hand), table.moment.ending
    top: parts.Part = parts.Card("back") if size else parts.Space()
    yield Placed(
        parts.Card(table.stranded_card, parts.RED) if table.stranded_card else top, _SIDE, 120
    )
    count = parts.Number(size, 1.5)
    yield Placed(count, _SIDE + 50 - count.width / 2, 276)
    if ending:
        yield Placed(parts.Emblem(ending.outcome), _SIDE - 20, 390)


def _card(view: CardView, x: float, y: float, is_veiled: bool) -> Placed:
    face = parts.Card(view.card, parts.GOLD * view.matched, is_veiled and not view.matched)
    return Placed(None if view.hidden else face, x, y, view)


def _add_fan(layout: Layout, pile: PileView, table: Shown) -> None:
    x, fold = _LEFT + 20 + (pile.number - 1) * _FAN_PITCH, pile.middle(2, 3)
    views, lift = pile.card_views(fold, tappable=False), 9
    strips = sum(not view.hidden for view in views) + bool(fold) - 1
    strip = min(68, (_FAN_BOTTOM - _FAN_TOP - 140 - lift * len(pile.matched)) // max(1, strips))
    layout.beneath.append(Placed(parts.Number(pile.number, 0.85, pile.is_next), x + 18, 14))
    if not views:
        layout.beneath.append(Placed(parts.Space(), x, _FAN_TOP))
        return
    placed = layout.piles[pile.number] = []
    y = _FAN_TOP
    for depth, view in enumerate(views):
        if fold and depth == fold.start:
            placed.append(Placed(parts.Fold(len(fold)), x, y))
            y += strip
        y += lift * view.matched
        placed.append(_card(view, x + 12 * view.matched, y, is_veiled=bool(pile.matched)))
        y += 0 if view.hidden else strip
    if pile.matched:
        total = parts.Sum(str(table.presenter.total(pile.matched_cards)))
        layout.above.append(Placed(total, x + 62 - total.width / 2, y - strip + 70))


def _cell(number: int) -> tuple[int, int]:
    """The corner of the place for a covered card. The pile itself is to its right."""
    row, column = divmod(number - 1, 4)
    return _LEFT + column * _CELL_PITCH, _ROW_TOPS[row] if row < len(_ROW_TOPS) else HEIGHT


def _add_stack(layout: Layout, pile: PileView, has_match: bool) -> None:
    (left, y), views = _cell(pile.number), pile.card_views(pile.buried, tappable=False)
    x = left + 112
    if not pile.matched:
        layout.beneath.append(Placed(parts.Number(pile.number, 0.7, pile.is_next), x - 56, y))
    if not views or pile.matched == (len(views) - 1,):
        layout.beneath.append(Placed(parts.Space(pile.is_next or bool(views)), x, y))
    if views:
        first_matched = min(pile.matched, default=None)
        layout.piles[pile.number] = [
            _card(view, left if depth == first_matched else x, y, has_match and not pile.matched)
            for depth, view in enumerate(views)
        ]
    if pile.matched and pile.landed:
        order = parts.Order(pile.landed)
        layout.above.append(Placed(order, x + 50 - order.width / 2, y + 120))


def _add_join(layout: Layout, numbers: list[int], table: Shown) -> None:
    if not table.match or not numbers:
        return
    ends = [(x + 40, y + 70) for x, y in map(_cell, numbers)]
    left, right = min(ends)[0], max(ends)[0]
    layout.beneath.append(Placed(parts.Line(right - left, 0), left, _LANE))
    layout.beneath.extend(Placed(parts.Line(0, abs(y - _LANE)), x, min(y, _LANE)) for x, y in ends)
    words = table.presenter.joined(table.match).replace(" ", "")
    if parts.can_write(words):
        total = parts.Sum(words)
        middle = (left + right - total.width) / 2, _LANE - total.height / 2
        layout.above.append(Placed(total, *middle))
