"""An input's right answers, and those that each misreading would give."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from simulation.cards import Cards
from simulation.checking.answers import Answer, Meaning, judges_answer
from simulation.checking.misreadings.misreading import Misreading
from simulation.formats import Result
from simulation.game import Game
from simulation.judging.judge import Allowance, Judged


class Fault(NamedTuple):
    judged: Judged
    expected: str
    answer: Answer


class AnswerKey:
    """One serves a whole course, so that students who share a fault share its replays."""

    def __init__(
        self,
        game: Game,
        truth: Sequence[Judged],
        input_lines: int = 0,
        most_replayed: int | None = None,
    ) -> None:
        self.game = game
        self.truth = truth
        self.input_lines = input_lines  #: that are not blank
        self.lines = [game.format.line(one.number, one.result) for one in truth]
        self.meanings = [judges_answer(game.format, line).meaning for line in self.lines]
        self.cards = sum(one.result.dealt for one in truth)
        self.allowance = Allowance(most_replayed)
        self.misread = cache(self._misread)

    def __len__(self) -> int:
        return len(self.truth)

    def faults(self, answers: Sequence[Answer | None]) -> list[Fault]:
        """List the wrong answers, given one or none for each deck in turn."""
        decks = zip(self.truth, self.lines, self.meanings, answers, strict=False)
        return [
            Fault(judged, line, answer)
            for judged, line, meaning, answer in decks
            if answer and answer.meaning != meaning
        ]

    def gives(self, misreading: Misreading, number: int, answer: Answer) -> bool:
        """Say whether a misreading gives this answer to the deck of that number."""
        return self.misread(misreading, number, answer.cards) == answer.meaning

    def _misread(self, misreading: Misreading, number: int, most_cards: int) -> Meaning:
        deck = self.truth[number - 1].deck
        line, dealt = line_of(self.game, misreading, number, deck, max(len(deck), most_cards))
        self.allowance.spend(dealt)
        return judges_answer(self.game.format, line).meaning


def line_of(
    game: Game, misreading: Misreading, number: int, deck: Cards, most: int
) -> tuple[str, int]:
    """Give a misreading's line for a deck (none, past `most` cards), and the cards dealt."""
    for moment in misreading.play(deck):
        dealt = moment.position.dealt
        if dealt > most:
            break
        if moment.ending:
            result = Result.of(moment.ending.outcome, moment.position)
            counted = result._replace(dealt=dealt + misreading.miscount)
            return game.format.line(number, counted), dealt
    return "", dealt
