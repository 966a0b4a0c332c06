from collections.abc import Callable, Iterator
from dataclasses import dataclass

from simulation.cards import Cards
from simulation.messages import Message
from simulation.rules import Rules
from simulation.timeline import History, Moment, play


@dataclass(frozen=True)
class Misreading:
    name: Message
    exactly: Message
    rules: Rules
    history: Callable[[], History] = History
    #: What it adds to the count of cards that it prints, having played correctly.
    miscount: int = 0

    def play(self, deck: Cards) -> Iterator[Moment]:
        return play(self.rules, deck, history=self.history())
