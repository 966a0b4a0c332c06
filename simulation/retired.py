"""Released names that the project no longer uses, kept for the programs that do."""

from simulation.game import FREE_CHOICE
from simulation.games import GAMES, TEN_TWENTY_THIRTY
from simulation.judging.first_difference import Difference, first_difference
from simulation.playing.rounds import PUZZLES, Puzzle
from simulation.playing.short_wins import qualifies
from simulation.rules import Rules

COMPILED = tuple(game.slug for game in GAMES if game.kernel)
KNOWN = {game.slug: game.misreadings for game in GAMES}
RECORDS = {game.slug: game.records for game in GAMES}
TEST_PACKS = {game.slug: game.test_pack for game in GAMES}
RULES = TEN_TWENTY_THIRTY.rule_sets[FREE_CHOICE]

Parting = Difference
parting_of = first_difference


def is_short_win(number: int) -> bool:
    return qualifies(TEN_TWENTY_THIRTY, number)


def short_wins(rules: Rules) -> tuple[int, ...]:
    return TEN_TWENTY_THIRTY.short_wins() if rules is RULES else ()


Spot, POSITIONS, LEVELS = Puzzle, PUZZLES, (1, 2, 3)
