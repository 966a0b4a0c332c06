"""One puzzle of a round on the table, before its answer or after."""

from functools import cached_property

from simulation.cards import Cards
from simulation.playing.rounds import PUZZLES, Round
from simulation.rules import Place
from webapp.games.presenter import Presenter
from webapp.store.rounds import StoredAnswer
from webapp.tables.deal import Deal
from webapp.tables.piles import PileView, pile_views, with_asked, with_pointed
from webapp.tables.taps import places_named
from webapp.web.language import _


class PuzzleTable:
    """It stands in for a `Table`, without the cost of playing the whole deal."""

    stranded_card = None

    def __init__(
        self, presenter: Presenter, round_: Round, number: int, answer: StoredAnswer | None = None
    ) -> None:
        self.presenter = presenter
        self.round = round_
        self.number = number
        self.answer = answer
        self.puzzle = round_.puzzle(number)
        # Until it is answered, nothing of the step before or the step after is drawn.
        self.match = self.puzzle.answer if answer else None
        self.moment = (
            self.puzzle.following if self.match else self.puzzle.moment._replace(step=None)
        )

    @classmethod
    def solved(cls, presenter: Presenter, round_: Round, number: int) -> "PuzzleTable":
        """With its right answer on show, and nobody's own."""
        return cls(presenter, round_, number, StoredAnswer(number, "", ""))

    @property
    def unanswered(self) -> "PuzzleTable":
        return PuzzleTable(self.presenter, self.round, self.number)

    @cached_property
    def tapped(self) -> list[Place]:
        cards = self.answer.cards if self.answer else ""
        return places_named(cards, self.puzzle.moment) if cards else []

    @property
    def tapped_cards(self) -> Cards:
        return tuple(self.puzzle.moment.position.piles[pile][depth] for pile, depth in self.tapped)

    @property
    def piles(self) -> list[PileView]:
        views = pile_views(self.round.game.rules, self.moment)
        views = with_pointed(views, zip(self.tapped, self.tapped_cards, strict=True))
        return with_asked(views, self.presenter.pile_in_play(self.puzzle.moment), alone=True)

    @property
    def words(self) -> tuple[str, str]:
        """What is asked, and the rule for it."""
        if self.round.level == 0:
            return self.presenter.for_the_youngest(self.puzzle.moment)
        return self.presenter.practice_prompt(self.puzzle.moment), self.presenter.reminder()

    @property
    def sentence(self) -> str:
        if not self.answer:
            return self.words[0]
        plain = self.round.level == 0 and self.presenter.answer_for_the_youngest(self.puzzle.moment)
        if plain:
            return plain
        if self.match:
            return self.presenter.sentence(self.moment)
        question = self.presenter.question(self.puzzle.moment)
        if not question:
            return _("Nothing matches here.")
        return self.presenter.reason(self.puzzle.moment, question)

    @property
    def what_is_wrong(self) -> str:
        if self.tapped:
            return self.presenter.why_not_take(self.puzzle.moment, self.tapped)
        return _("There is a match.")

    @property
    def whole_deal(self) -> str:
        return Deal(self.presenter, self.puzzle.deal).link(step=self.puzzle.moment.number)


def solved_puzzles(presenter: Presenter, round_: Round) -> list[PuzzleTable]:
    return [PuzzleTable.solved(presenter, round_, at) for at in range(1, PUZZLES + 1)]
