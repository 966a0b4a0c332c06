"""10-20-30 in words."""

from simulation.facts import Wanted
from simulation.games import TEN_TWENTY_THIRTY
from simulation.messages import Message
from simulation.rules import Outcome
from simulation.ten_twenty_thirty import total
from simulation.timeline import Moment
from webapp.games.names import added, card_name
from webapp.games.presenter import Presenter
from webapp.language import _, translated

PATTERN_NAMES = {
    "first-two-and-last": Message("First two and last"),
    "first-and-last-two": Message("First and last two"),
    "last-three": Message("Last three"),
}


class TenTwentyThirtyPresenter(Presenter):
    game = TEN_TWENTY_THIRTY
    board = "boards/fans.html"
    picture = (116, 19)
    # Short enough to watch to the end.
    examples = {outcome: Wanted(outcome, dealt=(0, 300)) for outcome in game.outcomes}  # noqa: RUF012
    total = staticmethod(total)

    @property
    def name(self) -> str:
        return "10-20-30"

    def summary(self) -> list[str]:
        return [
            _("Deal one card at a time round seven piles. Aces count 1, and court cards 10."),
            _("Three cards at a pile's ends that total 10, 20 or 30 go back into the hand."),
            _("Clear every pile to win. Run out of cards and you lose."),
        ]

    def sentence(self, moment: Moment) -> str:
        step, pile = moment.step, moment.position.active
        cards = moment.position.piles[pile]
        if not step:
            return _("Seven piles of one card are laid out. The other 45 cards are the hand.")
        if not step.match:
            return _(
                "The %(card)s goes on pile %(pile)d.", card=card_name(cards[-1]), pile=pile + 1
            )
        values = {
            "pattern": translated(PATTERN_NAMES[step.match.kind]),
            "cards": added(step.match.cards),
            "total": total(step.match.cards),
            "pile": pile + 1,
        }
        if cards:
            return _("%(pattern)s: %(cards)s = %(total)d, picked up from pile %(pile)d.", **values)
        return _("%(pattern)s: %(cards)s = %(total)d, which clears pile %(pile)d.", **values)

    def ending(self, moment: Moment) -> str:
        assert moment.ending
        if moment.ending.outcome is Outcome.WIN:
            return _("Every pile is cleared.")
        if moment.ending.outcome is Outcome.LOSS:
            return _("The hand is empty, and nothing can be picked up.")
        return _("Only values count, not suits, so the game would loop.")
