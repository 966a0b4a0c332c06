"""Outputs as students really make them."""

import pickle
import re

import pytest

from simulation.cards import doubled_and_missing, is_real_pack
from simulation.checking.diagnosis import doubt_about, worth_listing
from simulation.deals import numbered_deal
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.judging.desk import report_on
from simulation.judging.stacking import stacked_deck
from simulation.messages import InputError
from tests.known import PUBLIC
from tests.wrong_solutions import solve

GAME = TEN_TWENTY_THIRTY
DECKS = GAME.format.input([numbered_deal(n) for n in range(1, 31)])
PACK = GAME.format.input([numbered_deal(n) for n in GAME.test_pack])
RIGHT = solve("246", DECKS).splitlines()
NO_CHAINS = solve("246", DECKS, "No chains").splitlines()


def report(lines, decks=DECKS, game=GAME):
    return report_on(game, decks, "\n".join(lines))


def names(found):
    return [str(one.misreading.name) for one in found.diagnoses or ()]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["Enter decks:", *RIGHT], "Line 1 is the first that differs"),
        ([*RIGHT[:10], "", *RIGHT[11:]], "Line 12 is the first that differs"),
        (RIGHT[:10], "The output ends too soon"),
        ([*RIGHT, "Done"], "Line 31 is the first past the judge's last"),
        ([f"Case {n}: {line}" for n, line in enumerate(RIGHT, 1)], "Line 1 is the first"),
    ],
)
def test_right_play_that_is_printed_wrongly_is_not_diagnosed(lines, told):
    found = report(lines)
    assert (told in str(found.findings[1].message), found.diagnoses) == (True, None)


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (NO_CHAINS[:15], "No chains"),
        (["Go:", *(line.replace(" ", "") for line in NO_CHAINS)], "No chains"),
        (
            solve("246", DECKS, "Patterns swapped+No chains").splitlines(),
            "Patterns swapped, and No chains",
        ),
        (
            solve("246", DECKS, "Reversed triple+Early loss").splitlines(),
            "Reversed triple, and Early loss",
        ),
        ([re.sub(r"\d+", lambda n: str(int(n[0]) - 7), line) for line in RIGHT], "Counting error"),
    ],
)
def test_the_fault_is_still_found(lines, name):
    assert names(pickle.loads(pickle.dumps(report(lines)))) == [name]


def test_published_programs_on_the_test_pack():
    right = solve("246", PACK).splitlines()
    assert names(report([*right[:7], "Draw: 15"], PACK)) == ["Positions kept between decks"]
    assert names(report([*right[:6], "Draw: 1", right[7]], PACK)) == ["Gives up"]


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public test files are not in ../shared")
def test_triples_of_equal_values_are_told_apart_by_place():
    second = " ".join((PUBLIC / "246-sample.in").read_text().split()[52:104]) + " 0"
    found = report([solve("246", second, "Patterns backwards")], second)
    step, should, does, *_ = found.diagnoses[names(found).index("Patterns backwards")].parting
    assert (step, str(should) == str(does), str(should)[:14]) == (30, False, "Move cards 1, ")


def test_a_draw_counted_one_too_high_is_blamed_on_no_misreading():
    doubted = 0
    for number in (11613, 82885, 176531, 306431, 310523, 723, 2546, 364):
        deck = GAME.format.input([numbered_deal(number)])
        found = report([re.sub(r"\d+", lambda n: str(int(n[0]) + 1), solve("246", deck))], deck)
        assert worth_listing(found.diagnoses) == []
        doubted += "counting error" in str(doubt_about(found.diagnoses))
    assert doubted


def test_where_none_fits_the_shortest_wrong_game_is_given():
    found = report(["Win : 9" if at in (0, 1, 9) else line for at, line in enumerate(RIGHT)])
    assert (found.diagnoses, found.shortest.judged.number) == ([], 1)


def notes_on(text):
    return " ".join(map(str, report_on(GAME, text, None).notes))


def test_an_input_that_is_probably_not_what_was_meant_gets_a_note():
    values = DECKS.split()[:104]
    assert "Line 2: deck 1 ends in the middle" in notes_on(
        " ".join(values[:51]) + "\n" + " ".join(values[51:])
    )
    assert "Shuffling Patience" in notes_on(SHUFFLING_PATIENCE.format.input([numbered_deal(1)]))
    assert notes_on(DECKS) == notes_on("\n".join(values)) == notes_on(" ".join(values)) == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0", "no decks"), ("第一组 1 2".encode("gbk").decode(errors="replace"), "UTF-8")],
)
def test_a_refusal_names_the_real_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        report_on(GAME, text, "")


def test_tens_and_a_jack_make_a_real_pack():
    assert is_real_pack(stacked_deck("10 10 10 10 10 J", tens_may_be_courts=True))
    assert doubled_and_missing(("2C", *stacked_deck("AC", True)[1:])) == (("2C",), ("AC",))
