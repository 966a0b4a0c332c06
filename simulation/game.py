"""A game is one object, which carries all that is known of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from simulation.formats import JudgeFormat
from simulation.messages import InputError
from simulation.rules import Outcome, Rules

if TYPE_CHECKING:
    from simulation.checking.diagnosis import WholeOutputFaults
    from simulation.checking.misreadings.misreading import Misreading
    from simulation.odds.records import Record
    from simulation.playing.drills.drill import Drill
    from simulation.playing.foresight import Prospect
    from simulation.timeline import Moment

RULE_BOOK = "book"
FREE_CHOICE = "free"


def _nothing_to_see(moment: Moment) -> list[Prospect]:
    return []


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    slug: str
    problem: str  #: its number at the UVa Online Judge
    rule_sets: Mapping[str, Rules]
    format: JudgeFormat
    outcomes: tuple[Outcome, ...]
    misreadings: tuple[Misreading, ...] = ()
    #: For the faults that are no change to the rules, and show only over a whole output.
    whole_output_faults: WholeOutputFaults | None = None
    #: A few deals on which every known misreading gives a different output.
    test_pack: tuple[int, ...] = ()
    records: tuple[Record, ...] = ()
    #: Gives the deals that Play picks from, after the day's own.
    offered: Callable[[], tuple[int, ...]] = tuple
    drill: Drill | None = None
    #: The module with its compiled rules. It is named, since importing it takes most of a second.
    kernel: str | None = None
    #: Gives each date's deal, which can be won. Links depend on it, so it never changes.
    daily: Callable[[date], int] | None = None
    #: Gives the fewest cards dealt in a win by free choice, for the deals that Play offers.
    pars: Callable[[], Mapping[int, int]] = dict
    #: Gives what a player can see to follow from each match of a choice.
    prospects: Callable[[Moment], list[Prospect]] = _nothing_to_see

    @property
    def rules(self) -> Rules:
        return self.rule_sets[RULE_BOOK]

    @property
    def usual_rules(self) -> str:
        """The rule set that a player gets."""
        return FREE_CHOICE if FREE_CHOICE in self.rule_sets else RULE_BOOK

    def __repr__(self) -> str:
        return f"<Game {self.slug}>"


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(
            "That needs a game, as game_named gives, and not a %(kind)s.", kind=type(game).__name__
        )
    return game


def rules_of(played: Game | Rules) -> Rules:
    """Let a game stand for its rule book."""
    return played if isinstance(played, Rules) else checked_game(played).rules
