"""An input's right answers, and those that each misreading would give."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from simulation.cards import Cards
from simulation.checking.answers import Answer, Words, answer_of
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
        self.answers = [answer_of(game.format, line) for line in self.lines]
        self._by_line = dict(zip(self.lines, self.answers, strict=True))
        self.allowance = Allowance(most_replayed)
        self._misread = cache(self._replayed)

    def __len__(self) -> int:
        return len(self.truth)

    def is_answer(self, line: str) -> bool:
        return line in self._by_line or bool(self.game.format.answer.fullmatch(line))

    def answer_of(self, line: str) -> Answer:
        return self._by_line.get(line) or answer_of(self.game.format, line)

    def faults(self, answers: Sequence[Answer]) -> list[Fault]:
        """List the answers whose result is wrong, taking them to be for the decks in order."""
        return [
            Fault(judged, right.line, answer)
            for judged, right, answer in zip(self.truth, self.answers, answers, strict=False)
            if answer.result != right.result
        ]

    def gives(self, misreading: Misreading, number: int, answer: Answer) -> bool:
        """Say whether a misreading gives this answer to the deck of that number."""
        return self._misread(misreading, number, answer.cards) == answer.result

    def _replayed(self, misreading: Misreading, number: int, most_cards: int) -> Words:
        deck = self.truth[number - 1].deck
        line, dealt = line_of(self.game, misreading, number, deck, max(len(deck), most_cards))
        self.allowance.spend(dealt)
        return self.answer_of(line).result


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
