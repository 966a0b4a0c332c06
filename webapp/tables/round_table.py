"""One position of a practice round on the table, before its answer or after."""

from functools import cached_property

from simulation.cards import Cards
from simulation.playing.rounds import Round
from simulation.rules import Place
from webapp.games.presenter import Presenter
from webapp.store.rounds import RoundKey, StoredAnswer
from webapp.tables.deal import Deal
from webapp.tables.piles import PileView, pile_views, with_asked
from webapp.tables.taps import named_places, places_named
from webapp.web.language import _


def key_of(round_: Round) -> RoundKey:
    return RoundKey(round_.game.slug, round_.number, round_.level)


def marked_answer(round_: Round, position: int, cards: str) -> StoredAnswer:
    """What a player tapped, with the kind of mistake that it is, if any."""
    tapped = _tapped(round_, position, cards)
    return StoredAnswer(position, named_places(tapped), round_.mistake(position, tapped) or "")


def _tapped(round_: Round, position: int, cards: str) -> list[Place]:
    return places_named(cards, round_.spot(position).moment) if cards else []


class RoundTable:
    """It stands in for a `Table`, without the cost of playing the whole deal."""

    def __init__(
        self, presenter: Presenter, round_: Round, position: int, answer: StoredAnswer | None = None
    ) -> None:
        self.presenter = presenter
        self.round = round_
        self.position = position
        self.answer = answer
        self.spot = round_.spot(position)
        # Until it is answered, nothing of the step before or the step after is drawn.
        self.match = self.spot.answer if answer else None
        self.moment = self.spot.following if self.match else self.spot.moment._replace(step=None)

    @cached_property
    def tapped(self) -> list[Place]:
        return _tapped(self.round, self.position, self.answer.cards) if self.answer else []

    @property
    def tapped_cards(self) -> Cards:
        return tuple(self.spot.moment.position.piles[pile][depth] for pile, depth in self.tapped)

    @property
    def piles(self) -> list[PileView]:
        views = pile_views(self.round.game.rules, self.moment)
        for pile, depth in self.tapped:
            if depth not in views[pile].matched:
                views[pile] = views[pile]._replace(pointed=(*views[pile].pointed, depth))
        return with_asked(views, self.presenter.pile_in_play(self.spot.moment), alone=True)

    @property
    def sentence(self) -> str:
        if not self.answer:
            return self.presenter.practice_prompt(self.moment)
        if self.match:
            return self.presenter.sentence(self.moment)
        question = self.presenter.question(self.spot.moment)
        assert question
        return self.presenter.reason(self.spot.moment, question)

    @property
    def what_is_wrong(self) -> str:
        if self.tapped:
            return self.presenter.why_not_take(self.spot.moment, self.tapped)
        return _("There is a match.")

    @property
    def whole_deal(self) -> str:
        return Deal(self.presenter, self.spot.deal).link(step=self.spot.moment.number)
