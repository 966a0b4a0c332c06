"""The judges' formats: how a deck and a result are written."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from simulation.cards import Card, Cards
from simulation.rules import Outcome, Position
from simulation.ten_twenty_thirty import VALUE

CARDS_PER_ROW = 13


class Result(NamedTuple):
    outcome: Outcome
    dealt: int
    pile_sizes: tuple[int, ...]

    @classmethod
    def of(cls, outcome: Outcome, position: Position) -> "Result":
        return cls(outcome, position.dealt, tuple(map(len, position.piles)))


class JudgeFormat(ABC):
    end_mark: str
    needs_suits: bool
    #: Matches a whole line in the judge's own form, spacing aside. If the line starts with its
    #: deck's number, that is the group `deck`. By default every line is an answer.
    answer = re.compile(r".+")

    @abstractmethod
    def word(self, card: Card) -> str: ...

    @abstractmethod
    def line(self, deck_number: int, result: Result) -> str: ...

    def words(self, cards: Cards) -> str:
        return " ".join(map(self.word, cards))

    def deck(self, deck: Cards) -> str:
        starts = range(0, len(deck), CARDS_PER_ROW)
        return "".join(self.words(deck[start : start + CARDS_PER_ROW]) + "\n" for start in starts)

    def input(self, decks: list[Cards]) -> str:
        return "".join(map(self.deck, decks)) + self.end_mark + "\n"


class Format246(JudgeFormat):
    end_mark = "0"
    needs_suits = False
    answer = re.compile(r"\s*(Win|Loss|Draw)\s*:\s*-?[0-9]+\s*")

    def word(self, card: Card) -> str:
        return str(VALUE[card])

    def line(self, deck_number: int, result: Result) -> str:
        return f"{result.outcome.title():4}: {result.dealt}"


class Format178(JudgeFormat):
    end_mark = "#"
    needs_suits = True
    answer = re.compile(
        r"\s*(?P<deck>[0-9]+)\s*:(\s*Overflowed\s+on\s+card\s+no\s*[0-9]+|(\s*+[0-9]++)++)\s*"
    )

    def word(self, card: Card) -> str:
        return card

    def line(self, deck_number: int, result: Result) -> str:
        if result.outcome is Outcome.OVERFLOW:
            return f"{deck_number:3}: Overflowed on card no{result.dealt + 1:3}"
        return f"{deck_number:3}:" + "".join(f"{size:3}" for size in result.pile_sizes)
