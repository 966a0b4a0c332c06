"""Piles and cards as the board templates draw them. Nothing here knows which game it is."""

from enum import StrEnum
from typing import NamedTuple

from simulation.cards import Card, Cards
from simulation.rules import Match, Position, Step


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


class PileView(NamedTuple):
    number: int  #: from 1
    cards: Cards  #: with any just taken still where they lay
    is_next: bool = False
    matched: tuple[int, ...] = ()  #: depths of the cards just picked up or covered
    taken: tuple[int, ...] = ()  #: depths of the cards that have just left the table
    landed: int = 0  #: 1 if its top card was the first dealt in this step, 2 if the second...
    pointed: tuple[int, ...] = ()  #: depths of the cards that someone, or a hint, points to
    marks: tuple[tuple[int, str], ...] = ()  #: by depth, a `Mark`
    votes: tuple[tuple[int, int], ...] = ()  #: by depth, how many students tapped a card
    is_pointed: bool = False
    is_asked: bool = False  #: the one pile in which to look for a match
    is_idle: bool = False  #: hidden, because a puzzle is about another pile
    is_out_of_play: bool = False  #: shown, but no part of an open question
    is_final: bool = False  #: no move follows, as in a round
    ends_on_show: tuple[int, int] = (0, 1)  #: how many of its oldest cards, and of its newest

    @property
    def size(self) -> int:
        return len(self.cards) - len(self.taken)

    @property
    def matched_cards(self) -> Cards:
        return tuple(self.cards[depth] for depth in self.matched)

    @property
    def staying(self) -> list[int]:
        """The depths of the cards that are still in the pile."""
        return [depth for depth in range(len(self.cards)) if depth not in self.taken]

    @property
    def hidden(self) -> range:
        """The depths that are out of sight, unless they are in the match."""
        oldest, newest = self.ends_on_show
        return range(len(self.cards))[slice(None) if self.is_idle else slice(oldest, -newest)]

    @property
    def left_uncovered(self) -> Card | None:
        """The top card, where it is in a match that the deck ran out before covering."""
        top = len(self.cards) - 1
        return self.cards[top] if top in self.matched and top not in self.taken else None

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
        for depth in self.pointed:
            views[depth] = views[depth]._replace(pointed=True, hidden=False)
        for depth, mark in self.marks:
            views[depth] = views[depth]._replace(mark=mark)
        for depth, votes in self.votes:
            views[depth] = views[depth]._replace(votes=votes)
        if views:
            views[-1] = views[-1]._replace(landed=self.landed, top=True)
        if tappable and not self.is_out_of_play:
            for depth, drawn_at in enumerate(self.staying, 1):
                if not views[drawn_at].hidden and not self._is_covered(drawn_at):
                    views[drawn_at] = views[drawn_at]._replace(place=f"{self.number}.{depth}")
        return views


def pile_views(position: Position, step: Step | None) -> list[PileView]:
    """Lay out a position's piles, with what a step did to them."""
    views = [PileView(number, cards) for number, cards in enumerate(position.piles, 1)]
    for order, pile in enumerate(step.dealt_to if step else (), 1):
        views[pile] = views[pile]._replace(landed=order)
    if step and step.match:
        _mark_match(views, step, step.match)
    return views


def in_grid(views: list[PileView]) -> list[PileView]:
    """Fill the last row of the grid with empty places, except in a round."""
    columns, places = 4, 16
    in_use = [view for view in views if view.cards or (view.number <= places and not view.is_final)]
    if any(view.is_final for view in views):
        return in_use
    first = len(in_use) + 1
    return [*in_use, *(PileView(first + more, ()) for more in range(-len(in_use) % columns))]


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
