"""One puzzle of a round, before its answer or after."""

from dataclasses import dataclass, replace
from functools import cached_property

from simulation.cards import Cards
from simulation.playing.rounds import PUZZLES, Puzzle, Round
from simulation.rules import Place
from webapp.games.names import added
from webapp.games.presenter import Presenter
from webapp.store.rounds import StoredAnswer
from webapp.tables.deal import Deal
from webapp.tables.links import link_to, permanent
from webapp.tables.table import Table, View
from webapp.tables.taps import NO_MATCH, read_places
from webapp.web.language import _


@dataclass(frozen=True)
class PosedPuzzle:
    presenter: Presenter
    round: Round
    number: int
    answer: StoredAnswer | None = None

    @property
    def puzzle(self) -> Puzzle:
        return self.round.puzzle(self.number)

    @property
    def solved(self) -> "PosedPuzzle":
        """With its right answer on show, and nobody's own."""
        return replace(self, answer=StoredAnswer(self.number, NO_MATCH, ""))

    @cached_property
    def table(self) -> Table:
        deal, puzzle = Deal(self.presenter, self.puzzle.deal), self.puzzle
        if self.answer and puzzle.answer and not self.answer.mistake:
            return Table(deal, puzzle.following, permanent, View.SOLVED)
        right, tapped = puzzle.answer if self.answer else None, tuple(self.tapped)
        return Table(deal, puzzle.moment, permanent, View.PUZZLE, answer=right, tapped=tapped)

    @cached_property
    def tapped(self) -> list[Place]:
        return list(read_places(self.answer.cards, self.puzzle.moment)) if self.answer else []

    @property
    def tapped_cards(self) -> Cards:
        return tuple(self.puzzle.moment.position.piles[pile][depth] for pile, depth in self.tapped)

    @property
    def target(self) -> int | None:
        """The one total that the youngest look for."""
        return self.presenter.target if self.round.level == 0 else None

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
        if self.puzzle.answer and not self.answer.mistake:
            return self.table.sentence
        question = self.presenter.question(self.puzzle.moment)
        if not question:
            return _("Nothing matches here.")
        return self.table.with_runner_up(self.presenter.reason(self.puzzle.moment, question))

    @property
    def what_is_wrong(self) -> str:
        if self.tapped and self.target:
            cards = self.tapped_cards
            values = {"cards": added(cards), "total": self.presenter.total(cards)}
            return _("%(cards)s is %(total)d, not %(target)d.", **values, target=self.target)
        if self.tapped:
            return self.presenter.why_not_take(self.puzzle.moment, self.tapped)
        return _("There is a match.")

    @property
    def whole_deal(self) -> str:
        return link_to(self.table.deal, step=self.puzzle.moment.number)


def posed_puzzles(presenter: Presenter, round_: Round) -> list[PosedPuzzle]:
    return [PosedPuzzle(presenter, round_, at) for at in range(1, PUZZLES + 1)]
