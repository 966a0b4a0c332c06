"""Piles and cards as the board templates draw them. Nothing here knows which game it is."""

from enum import StrEnum
from itertools import count, takewhile
from typing import NamedTuple

from simulation.cards import Card, Cards
from simulation.rules import Match, Position, Step

_MIDDLE_IN_ONE_PLACE, _MOST_BESIDE = 12, 3


class Mark(StrEnum):
    ANSWER = "answer"  #: it should have been tapped
    LOST = "lost"  #: it is in a match that the rules passed over for an earlier one
    OWN = "own"  #: it was tapped, and is in no match


class CardView(NamedTuple):
    card: Card
    hidden: bool = False
    matched: bool = False
    taken: bool = False
    pointed: bool = False
    mark: str = ""
    votes: int = 0
    landed: int = 0
    place: str = ""  #: for a card that can be tapped, its pile and depth from 1
    covered: bool = False
    top: bool = False  #: drawn last in its pile
    in_middle: bool = False  #: between its pile's ends, and so shown only as far as there is room


class PileView(NamedTuple):
    number: int  #: from 1
    cards: Cards  #: with any just taken still where they lay
    is_next: bool = False
    matched: tuple[int, ...] = ()  #: depths of the cards just picked up or covered
    taken: tuple[int, ...] = ()  #: depths of the cards that have just left the table
    total: str = ""  #: the sum of the match, on the last of its piles
    landed: int = 0  #: 1 if its top card was the first dealt in this step, 2 if the second...
    pointed: tuple[int, ...] = ()  #: depths of the cards that someone, or a hint, points to
    marks: tuple[tuple[int, str], ...] = ()  #: by depth, a `Mark`
    votes: tuple[tuple[int, int], ...] = ()  #: by depth, how many students tapped a card
    is_pointed: bool = False
    is_asked: bool = False  #: the one pile in which to look for a match
    is_idle: bool = False  #: hidden, because a puzzle is about another pile
    is_out_of_play: bool = False  #: shown, but no part of an open question
    is_final: bool = False  #: no move follows, as in a round
    only_ends_answer: bool = False  #: its middle cannot be tapped, since a question is open
    beside: int = 0  #: the cleared places that its middle may take: to its right, or else negative
    is_fanned: bool = False  #: whether more shows than its top card

    @property
    def size(self) -> int:
        return len(self.cards) - len(self.taken)

    @property
    def staying(self) -> list[int]:
        """The depths of the cards that are still in the pile."""
        return [depth for depth in range(len(self.cards)) if depth not in self.taken]

    @property
    def is_just_cleared(self) -> bool:
        return bool(self.taken) and not self.size

    @property
    def middle(self) -> range:
        """The depths between the first two cards of a fan and its last three."""
        return range(len(self.cards))[2:-3] if self.is_fanned else range(0)

    @property
    def hidden(self) -> range:
        """The depths that are out of sight, unless they are in the match."""
        if self.is_idle:
            return range(len(self.cards))
        if self.is_fanned:
            return self.middle if self.is_final else range(0)
        return range(len(self.cards) - 1)

    def _is_covered(self, depth: int) -> bool:
        return depth in self.matched and depth not in self.taken and depth < len(self.cards) - 1

    def card_views(self, tappable: bool) -> list[CardView]:
        hidden = self.hidden
        views = [CardView(card, depth in hidden) for depth, card in enumerate(self.cards)]
        for depth in self.matched:
            views[depth] = CardView(
                self.cards[depth],
                matched=True,
                taken=depth in self.taken,
                covered=self._is_covered(depth),
            )
        for depth in self.middle:
            views[depth] = views[depth]._replace(in_middle=True)
        for depth in self.pointed:
            views[depth] = views[depth]._replace(pointed=True, hidden=False)
        for depth, mark in self.marks:
            views[depth] = views[depth]._replace(mark=mark)
        for depth, votes in self.votes:
            views[depth] = views[depth]._replace(votes=votes)
        if views:
            views[-1] = views[-1]._replace(landed=self.landed, top=True)
        for depth, drawn_at in enumerate(self.staying if tappable else (), 1):
            if self._answers_a_tap(view := views[drawn_at]):
                views[drawn_at] = view._replace(place=f"{self.number}.{depth}")
        return views

    def _answers_a_tap(self, view: CardView) -> bool:
        is_left_out = self.is_out_of_play or (view.in_middle and self.only_ends_answer)
        return not (is_left_out or view.hidden or view.covered)


def pile_views(position: Position, step: Step | None) -> list[PileView]:
    """Lay out a position's piles, with what a step did to them."""
    views = [PileView(number, cards) for number, cards in enumerate(position.piles, 1)]
    for order, pile in enumerate(step.dealt_to if step else (), 1):
        views[pile] = views[pile]._replace(landed=order)
    if step and step.match:
        _mark_match(views, step, step.match)
    return views


def in_fans(views: list[PileView]) -> list[PileView]:
    """Give each long pile some of the cleared places next to it."""
    free, fans = {view.number for view in views if not view.cards}, []
    for view in views:
        if len(view.middle) > _MIDDLE_IN_ONE_PLACE and not view.is_final:
            right, left = (
                list(takewhile(free.__contains__, count(view.number + way, way)))[:_MOST_BESIDE]
                for way in (1, -1)
            )
            taken = max(right, left, key=len)
            free -= set(taken)
            view = view._replace(beside=len(taken) if taken is right else -len(taken))
        fans.append(view)
    return fans


def in_grid(views: list[PileView], every_row: bool = True) -> list[PileView]:
    """Fill the grid with empty places, so that it never changes size. A round has none."""
    columns, places, in_use = 4, 16, [view for view in views if view.cards]
    if any(view.is_final for view in views):
        return in_use
    end = places if every_row else max(columns, len(in_use) + -len(in_use) % columns)
    in_use = [view for view in views if view.cards or view.number <= min(end, places)]
    return [*in_use, *(PileView(at + 1, ()) for at in range(len(in_use), end))]


def _mark_match(views: list[PileView], step: Step, match: Match) -> None:
    """Cards that left the table are drawn where they lay, and any others where they lie now."""
    went_to = {place: step.went_to(place) for place in sorted(match.places)}
    for pile, depth in (place for place, now in went_to.items() if now is None):
        # The whole pile may have gone with its card.
        views += [PileView(at + 1, ()) for at in range(len(views), pile + 1)]
        views[pile] = _with_taken_card(views[pile], depth, step.before.piles[pile][depth])
    for pile, depth in filter(None, went_to.values()):
        view = views[pile]
        views[pile] = view._replace(matched=(*view.matched, view.staying[depth]))


def _with_taken_card(view: PileView, depth: int, card: Card) -> PileView:
    at = min(depth, len(view.cards))
    cards = (*view.cards[:at], card, *view.cards[at:])
    return view._replace(cards=cards, matched=(*view.matched, at), taken=(*view.taken, at))
