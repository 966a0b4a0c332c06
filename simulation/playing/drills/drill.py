"""What a game has to say for itself in order to have practice rounds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import StrEnum
from typing import ClassVar, NamedTuple

from simulation.rules import Match, Place, Position

#: Whether a position, with all of its matches, would do.
PuzzleFilter = Callable[[Position, list[Match]], bool]


class Mistake(StrEnum):
    MISSED = "missed"
    SUM_IS_OFF = "sum-is-off"
    NO_PATTERN = "no-pattern"
    NOT_FIRST = "not-first"
    COURT_AS_TEN = "court-as-ten"
    NO_COURT_SET = "no-court-set"
    COURT_BY_RANK = "court-by-rank"


class Level(NamedTuple):
    with_a_match: Sequence[PuzzleFilter]  #: eight, of which a round takes the first six to eight
    with_none: Sequence[PuzzleFilter]  #: four, likewise
    steps: range  #: where in a deal such positions are looked for
    #: How many answers may suit one habit. Too few, and the last ones could never be found.
    most_by_habit: int = 4


class Drill(ABC):
    #: By number, the easiest first.
    levels: ClassVar[Mapping[int, Level]]

    @abstractmethod
    def asked_about(self, position: Position) -> Hashable:
        """The ranks that the player has to look at."""

    @abstractmethod
    def habits(self, position: Position, answer: Match) -> set[Hashable]:
        """The ways to tap this answer without looking at any card."""

    @abstractmethod
    def mistake(self, position: Position, tapped: Sequence[Place]) -> Mistake:
        """What is wrong with some cards that are not the answer."""
