"""The judges' formats: how a deck and a result are written."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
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
    #: Finds an answer in a line, however loosely written, and any number of its `deck`.
    #: By default any line is one.
    answer = re.compile(r"\S.*")
    #: A line just as the judge would write it.
    exact = re.compile(r".*")
    #: An answer that no game can have, and that debug lines often look like.
    impossible = re.compile(r"(?!)")
    #: Words that solutions print, and the one that each means. An empty one means nothing.
    synonyms: Mapping[str, str] = {}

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
    answer = re.compile(r"(?<![a-z])(win|won|loss|lose|lost|draw|tie)\W{0,9}?-?\d++(?!\.\d)", re.I)
    exact = re.compile(r"(Win |Loss|Draw): -?\d+")
    impossible = re.compile(r"(draw|tie)\D*(1[0-3]|\d)", re.IGNORECASE)
    synonyms = {"won": "win", "lose": "loss", "lost": "loss", "tie": "draw"}  # noqa: RUF012

    def word(self, card: Card) -> str:
        return str(VALUE[card])

    def line(self, deck_number: int, result: Result) -> str:
        return f"{result.outcome.title():4}: {result.dealt}"


class Format178(JudgeFormat):
    end_mark = "#"
    needs_suits = True
    # A number that runs on as a time does, or has a unit, is no pile.
    answer = re.compile(
        r"(?<![\d.])(?:(?P<deck>\d{1,9})(?: ?:|\W{1,3}?(?=overflow))|(?=overflow))"
        r"(?:\s{0,9}overflow\D{0,30}\d+|(?:[\s,]{0,9}\d{1,9}+(?!\.?\d|:| ?m?s\b))+)",
        re.IGNORECASE,
    )
    exact = re.compile(r"[ \d]{2,8}\d:( Overflowed on card no[ \d]{2}\d|( [ \d]\d)+)")
    impossible = re.compile(r"\d+ ?:\W*\d+")
    synonyms = {"overflowed": "overflow", "overflows": "overflow"} | dict.fromkeys(
        ("at", "on", "card", "no", "number"), ""
    )

    def word(self, card: Card) -> str:
        return card

    def line(self, deck_number: int, result: Result) -> str:
        if result.outcome is Outcome.OVERFLOW:
            return f"{deck_number:3}: Overflowed on card no{result.dealt + 1:3}"
        return f"{deck_number:3}:" + "".join(f"{size:3}" for size in result.pile_sizes)
