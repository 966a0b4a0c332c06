"""The games that the product knows."""

from functools import partial

from simulation.checking.misreadings import shuffling_patience, ten_twenty_thirty, whole_outputs
from simulation.formats import Format178, Format246
from simulation.game import FREE_CHOICE, RULE_BOOK, Game
from simulation.messages import InputError, quoted
from simulation.odds import records
from simulation.playing import foresight, short_wins
from simulation.playing.drills.shuffling_patience import GroupDrill
from simulation.playing.drills.ten_twenty_thirty import TripleDrill
from simulation.rules import Outcome
from simulation.shuffling_patience import AnyGroup, ShufflingPatience
from simulation.ten_twenty_thirty import FreeChoice, TenTwentyThirty

TEN_TWENTY_THIRTY = Game(
    slug="10-20-30",
    problem="246",
    rule_sets={RULE_BOOK: TenTwentyThirty(), FREE_CHOICE: FreeChoice()},
    format=Format246(),
    outcomes=(Outcome.WIN, Outcome.LOSS, Outcome.DRAW),
    misreadings=ten_twenty_thirty.MISREADINGS,
    whole_output_faults=whole_outputs.with_false_draws,
    # Deal 939 comes twice, for positions kept between decks. Deal 10164 takes 1,276 cards.
    test_pack=(939, 3, 364, 11613, 723, 2546, 10164, 939),
    records=(
        records.SHORTEST_WIN,
        records.LONGEST_WIN,
        records.LONGEST_GAME,
        records.LONGEST_CHAIN,
    ),
    offered=short_wins.offered,
    daily=short_wins.of_the_day,
    pars=short_wins.pars,
    prospects=foresight.prospects,
    drill=TripleDrill(),
    kernel="simulation.kernel.ten_twenty_thirty",
)
SHUFFLING_PATIENCE = Game(
    slug="shuffling-patience",
    problem="178",
    rule_sets={RULE_BOOK: ShufflingPatience(), FREE_CHOICE: AnyGroup()},
    format=Format178(),
    outcomes=(Outcome.WIN, Outcome.OVERFLOW),
    misreadings=shuffling_patience.MISREADINGS,
    test_pack=(1, 2, 33, 93),
    records=(records.FEWEST_PILES, records.LONGEST_CHAIN, records.LATEST_OVERFLOW),
    drill=GroupDrill(),
    daily=partial(short_wins.won_by_the_book, ShufflingPatience()),
    kernel="simulation.kernel.shuffling_patience",
)
GAMES = (TEN_TWENTY_THIRTY, SHUFFLING_PATIENCE)
GAMES_BY_NAME = {name: game for game in GAMES for name in (game.slug, game.problem)}


def game_named(name: str | int) -> Game:
    """Find a game by its name, such as "Shuffling Patience", or by its number at the judge."""
    if game := GAMES_BY_NAME.get("-".join(str(name).lower().split())):
        return game
    raise InputError(
        "There is no game called %(text)s. The names are %(names)s.",
        text=quoted(str(name)),
        names=", ".join(GAMES_BY_NAME),
    )
