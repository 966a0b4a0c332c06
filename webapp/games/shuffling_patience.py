"""Shuffling Patience in words."""

from simulation.games import SHUFFLING_PATIENCE
from simulation.rules import Match, Outcome
from simulation.timeline import Moment
from webapp.games.names import added, card_name, pile_numbers
from webapp.games.presenter import Presenter
from webapp.language import _


class ShufflingPatiencePresenter(Presenter):
    game = SHUFFLING_PATIENCE
    board = "boards/grid.html"
    picture = (33, 20)

    @property
    def name(self) -> str:
        return _("Shuffling Patience")

    def summary(self) -> list[str]:
        return [
            _("Deal cards face up into a grid with room for 16 piles."),
            _("Cover two cards that total 11, or a jack, a queen and a king, with new cards."),
            _("Place all 52 cards to win. Need a 17th pile and the deal overflows."),
        ]

    def sentence(self, moment: Moment) -> str:
        step, position = moment.step, moment.position
        if not step:
            return _("The table is empty, with room for 16 piles.")
        if not step.match:
            return _(
                "Nothing to cover, so the %(card)s starts pile %(pile)d.",
                card=card_name(position.piles[-1][-1]),
                pile=len(position.piles),
            )
        values = {"group": group_name(step.match), "piles": pile_numbers(step.dealt_to)}
        if len(step.dealt_to) == len(step.match.cards):
            return _("%(group)s, so piles %(piles)s are covered.", **values)
        if len(step.dealt_to) == 1:
            return _("%(group)s, but the deck ends after covering pile %(piles)s.", **values)
        return _("%(group)s, but the deck ends after covering piles %(piles)s.", **values)

    def ending(self, moment: Moment) -> str:
        assert moment.ending
        position = moment.position
        if moment.ending.outcome is Outcome.WIN:
            return _("All 52 cards are placed, in %(piles)d piles.", piles=len(position.piles))
        return _(
            "Card %(number)d, the %(card)s, has nowhere to go.",
            number=position.dealt + 1,
            card=card_name(position.hand[0]),
        )


def group_name(match: Match) -> str:
    if match.kind == "pair":
        return _("A pair: %(cards)s = 11", cards=added(match.cards))
    return _("Jack, queen and king")
