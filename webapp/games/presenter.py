"""What the pages need to know of a game in order to show it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from simulation.facts import Wanted
from simulation.games import Game
from simulation.rules import Outcome
from simulation.timeline import Moment


class Presenter(ABC):
    game: Game
    board: str  #: its template
    #: The deal and step pictured on the home page.
    picture = (1, 0)
    #: What "show me" looks for, where any deal with the outcome would not do.
    examples: Mapping[Outcome, Wanted] = {}

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def summary(self) -> list[str]:
        """The rules in three lines."""

    @abstractmethod
    def sentence(self, moment: Moment) -> str:
        """What happened in the step that led to a moment."""

    @abstractmethod
    def ending(self, moment: Moment) -> str:
        """Why the game is over."""
