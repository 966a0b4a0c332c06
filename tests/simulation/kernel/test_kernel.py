"""The compiled kernel against the readable rules."""

import random
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation import limits
from simulation.cards import PACK
from simulation.deals import LAST_DEAL, numbered_deal
from simulation.games import GAMES, SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.judging import large_inputs
from simulation.judging.judge import judge
from simulation.judging.reader import read_decks
from simulation.kernel import batches
from simulation.kernel.common import OUTCOMES
from simulation.messages import InputError
from simulation.odds import compiled
from simulation.odds.facts import Wanted, facts_of
from simulation.odds.finder import find
from simulation.odds.survey import tally_of
from simulation.odds.tally import Share
from simulation.rules import Outcome
from tests.known import DEALS, TYPED, without_deck_number

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.problem)


def compiled_lines(game, decks):
    return [game.format.line(1, result) for result in batches.results_of(game, decks)]


@each_game
def test_known_deals(game):
    lines = compiled_lines(game, [numbered_deal(int(row["deal"])) for row in DEALS])
    assert list(map(without_deck_number, lines)) == [row[game.slug] for row in DEALS]


@pytest.mark.thorough
@each_game
@pytest.mark.parametrize(
    "deals", [range(20_001, 21_501), range(LAST_DEAL - 99, LAST_DEAL + 1)], ids=len
)
def test_deal_by_deal(game, deals):
    for number, (outcome, *rest) in zip(
        deals, batches.facts_of_deals(game, deals).tolist(), strict=True
    ):
        assert (OUTCOMES[outcome], *rest) == facts_of(game, number), number


@each_game
def test_decks_that_are_no_real_pack(game):
    chance = random.Random(246)
    kinds = [chance.sample(PACK, size) for size in (1, 2, 3, 5, 52) for _ in range(30)]
    decks = [tuple(chance.choices(kind, k=52)) for kind in kinds]
    assert compiled_lines(game, decks) == [next(judge(game, [deck])) for deck in decks]


def test_the_long_deck_and_the_limit(monkeypatch):
    game = TEN_TWENTY_THIRTY
    decks = list(read_decks([(TYPED / "long-246.in").read_text()], game.format, print))
    monkeypatch.setattr(limits, "CARDS_PER_DECK", 128_205)
    assert compiled_lines(game, decks) == (TYPED / "long-246.expected").read_text().splitlines()
    for limit in (128_204, 1000):
        monkeypatch.setattr(limits, "CARDS_PER_DECK", limit)
        assert list(batches.results_of(game, decks)) == [None]


def test_the_first_20000_deals():
    tens, grid = (compiled.tally_of(game, range(1, 20_001)).outcomes for game in GAMES)
    assert tens == {"win": 455, "loss": 19_426, "draw": 119}
    assert grid == {"win": 19_712, "overflow": 288}


@each_game
def test_totals_do_not_depend_on_threads_or_on_the_engine(game, monkeypatch):
    def tally_by(threads):
        monkeypatch.setattr(batches, "THREADS", threads)
        return compiled.tally_of(game, range(7, 130_000))

    one, two, five = map(tally_by, (1, 2, 5))
    assert one == two == five
    assert compiled.tally_of(game, range(5, 105)) == tally_of(game, range(5, 105))


@each_game
def test_each_record_holder_holds_its_record(game):
    tally = compiled.tally_of(game, range(1, 100_001))
    for record in game.records:
        value, deal = record.holder(tally)
        facts = facts_of(game, deal)
        assert getattr(facts, record.measure) == value
        assert facts.outcome in record.outcomes


@pytest.mark.parametrize(
    ("game", "wanted", "known"),
    [
        (TEN_TWENTY_THIRTY, Wanted(Outcome.WIN, dealt=(0, 40)), 939),
        (TEN_TWENTY_THIRTY, Wanted(chain=(6, 99)), 630),
        (SHUFFLING_PATIENCE, Wanted(Outcome.WIN, piles=(16, 16)), 33),
        (SHUFFLING_PATIENCE, Wanted(Outcome.OVERFLOW), 93),
    ],
)
def test_the_finder_finds_the_same_deals_either_way(game, wanted, known):
    deals = range(max(1, known - 100), known + 100)
    found = find(game, wanted, deals, 20, use_kernel=True)
    assert known in found
    assert found == find(game, wanted, deals, 20)


def test_the_interval_is_wilsons():
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Share(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def all_that_is_said(game, text, large, block):
    said = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(large_inputs, "LARGE_INPUT", 0 if large else len(text))
        patch.setattr(large_inputs, "BLOCK_SIZE", block)
        patch.setattr(limits, "CARDS_PER_DECK", 1000)
        notes = []
        try:
            said.extend(large_inputs.judge_file(game, BytesIO(text), notes.append))
        except InputError as error:
            said.append(str(error).encode())
            if "still going" in str(error):
                notes.clear()  # the kernel has read further by then
    return b"".join(said), [str(note) for note in notes if "in the middle" not in str(note)]


@each_game
def test_typed_files_are_judged_the_same_as_large_inputs(game):
    for path in TYPED.glob("*.in"):
        text = path.read_bytes()
        assert all_that_is_said(game, text, True, 200) == all_that_is_said(game, text, False, 200)


@each_game
@settings(max_examples=150)
@given(data=st.data())
def test_a_large_input_gives_the_same_output_notes_and_errors(game, data):
    decks = [game.format.deck(numbered_deal(n)) for n in (939, 93, 10164)]
    odd = [
        "\r\n",
        "\r",
        "\r\r\n",
        "\n",
        ", ",
        "10H ",
        "A♥ ",
        "5 ",
        "11 ",
        "7Hx ",
        "0 ",
        "# ",
        "Title\n",
        "10",
    ]
    pieces = data.draw(st.lists(st.sampled_from(decks[:2] * 6 + decks + odd), max_size=9))
    text, block = "".join(pieces).encode(), data.draw(st.integers(120, 400))
    assert all_that_is_said(game, text, True, block) == all_that_is_said(game, text, False, block)


def test_wide_deck_numbers_are_written_as_the_judge_writes_them():
    game, decks = SHUFFLING_PATIENCE, [numbered_deal(93), numbered_deal(1)] * 501
    output, _ = all_that_is_said(game, game.format.input(decks).encode(), True, 9999)
    assert output.decode().splitlines() == list(judge(game, decks))
