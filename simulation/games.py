"""The games that the product knows."""

from collections.abc import Mapping
from dataclasses import dataclass

from simulation.formats import Format178, Format246, JudgeFormat
from simulation.rules import Outcome, Rules
from simulation.shuffling_patience import ShufflingPatience
from simulation.ten_twenty_thirty import FreeChoice, TenTwentyThirty

RULE_BOOK = "book"
FREE_CHOICE = "free"


@dataclass(frozen=True, eq=False)
class Game:
    slug: str
    problem: str  #: its number at the UVa Online Judge
    rule_sets: Mapping[str, Rules]
    format: JudgeFormat
    outcomes: tuple[Outcome, ...]

    @property
    def rules(self) -> Rules:
        return self.rule_sets[RULE_BOOK]


TEN_TWENTY_THIRTY = Game(
    slug="10-20-30",
    problem="246",
    rule_sets={RULE_BOOK: TenTwentyThirty(), FREE_CHOICE: FreeChoice()},
    format=Format246(),
    outcomes=(Outcome.WIN, Outcome.LOSS, Outcome.DRAW),
)
SHUFFLING_PATIENCE = Game(
    slug="shuffling-patience",
    problem="178",
    rule_sets={RULE_BOOK: ShufflingPatience()},
    format=Format178(),
    outcomes=(Outcome.WIN, Outcome.OVERFLOW),
)
GAMES = (TEN_TWENTY_THIRTY, SHUFFLING_PATIENCE)
