"""A count is true or is not given, and nothing is claimed on thin evidence."""

from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import counts
from simulation.checking.diagnosis import doubt_about
from simulation.checking.key import AnswerKey
from simulation.checking.review import reviewed
from simulation.deals import numbered_deal
from simulation.games import GAMES
from simulation.judging.desk import report_on
from simulation.judging.judge import judged
from simulation.judging.packs import pack_of
from simulation.judging.reader import parse_decks
from tests import wrong_solutions
from tests.known import CASES

GAME = {game.problem: game for game in GAMES}
OUTPUTS = CASES / "outputs"
DEBUG = [
    "DEBUG deck 1: 52",
    "pile 1: 6",
    "draw 10",
    "12:30",
    "12:30:05",
    "time: 0.5",
    "Draw: 7",
    "3: 4",
    "Draw: 7 (pile 3)",
    "12:30 # start",
]


@cache
def key_of(name):
    game = GAME["178" if "178" in name else "246"]
    decks = parse_decks(game, next(CASES.glob(f"*/{name}.in")).read_text())
    return AnswerKey(game, list(judged(game, decks)), 4 * len(decks) + 1)


def right_lines(name):
    return list(key_of(name).lines)


def marked(name, lines):
    return reviewed(key_of(name), "\n".join(lines))


def of_file(name, given):
    return reviewed(key_of(given), next(CASES.glob(f"*/{name}.out")).read_text())


def told(review):
    return " ".join(str(finding.message) for finding in review.findings)


@pytest.mark.parametrize(
    ("name", "verdict", "right", "first_wrong"),
    [
        *((f"178-debug-{kind}", "Extra lines", 24, None) for kind in ("deck", "piles", "above")),
        ("246-debug-draw", "Extra lines", 24, None),
        ("178-two-missing", "Missing lines", 22, 17),
        ("178-from-zero", "Numbered from 0", 24, None),
    ],
)
def test_outputs_that_are_easy_to_mark_wrongly(name, verdict, right, first_wrong):
    found = of_file(name, name[:3])
    assert (str(found.verdict), found.right) == (verdict, right)
    assert (found.first_wrong, found.cause) == (first_wrong, None)


@pytest.mark.parametrize("noise", ["draws", "debug", "expected", "one-stray"])
def test_a_wrong_program_keeps_its_count_and_its_misreading_through_debug_lines(noise):
    found = of_file(f"246-twenty-{noise}", "246-twenty")
    assert (found.right, str(found.cause)) == (6, "No chains")


def test_what_does_not_settle_is_checked_by_hand_with_the_reason_and_no_count():
    found = of_file("246-twenty-missing", "246-twenty")
    assert (str(found.verdict), found.right) == ("Check by hand", None)
    assert str(found.reason) == "19 answers for 20 decks."
    found = marked("246-twenty", ["Loss: 60", *right_lines("246-twenty")])
    assert (found.right, str(found.reason)) == (None, "21 answers for 20 decks.")


@pytest.mark.parametrize("mistake", ["", "No chains"])
def test_a_stray_line_never_makes_up_for_a_missing_one(mistake):
    given = (OUTPUTS / "246-twenty.in").read_text()
    lines = wrong_solutions.solve("246", given, mistake).splitlines()
    found = marked("246-twenty", ["Loss: 60", *lines[:15], *lines[16:]])
    assert (found.right, "out of step" in told(found)) == (None, True)


def test_lines_in_the_judges_form_do_not_hide_answers_in_another():
    pairs = ((f"Case {n}: {line}", "Loss: 60") for n, line in enumerate(right_lines("246"), 1))
    assert marked("246", [line for pair in pairs for line in pair]).right is None


@pytest.mark.parametrize("problem", GAME)
@given(
    dropped=st.sets(st.integers(0, 23), max_size=11),
    added=st.lists(
        st.tuples(st.integers(0, 60), st.sampled_from(DEBUG), st.integers(1, 30)), max_size=8
    ),
)
def test_a_right_output_keeps_every_answer_that_is_left(problem, dropped, added):
    lines = [line for at, line in enumerate(right_lines(problem)) if at not in dropped]
    for at, line, times in added:
        lines[at:at] = [line] * times
    assert marked(problem, lines).right == 24 - len(dropped)


@pytest.mark.parametrize("debug", ["draw: 7", "Draw: 7"])
def test_so_it_does_with_a_debug_line_for_each_card_of_400_decks(debug):
    key = counts.key_of(GAME["246"], 400, 0)
    lines = [f"{debug}\n" * one.result.dealt + key.lines[at] for at, one in enumerate(key.truth)]
    assert reviewed(key, "\n".join(lines)).right == 400
    assert reviewed(key, "\n".join(lines[:100] + lines[103:])).right == 397


@pytest.mark.parametrize("count", [60, pytest.param(400, marks=pytest.mark.thorough)])
def test_no_count_is_false_among_the_benchmarks_first_outputs(count):
    found = list(counts.results(count, {None: 1}))
    assert [one.text for one, right in found if right not in (None, one.score)] == []
    plain = [right for one, right in found if one.kind.startswith("plain")]
    assert plain.count(None) <= len(plain) // 100 < len(plain) // 20


@pytest.mark.parametrize("seed", [3848, 4171, 6613, 6997, 8301, 8331])
def test_strays_are_not_taken_for_answers_that_are_written_in_another_style(seed):
    output = counts.an_output(Random(seed), counts.SIZES)
    assert reviewed(output.key, output.text).right in (None, output.score)


def test_a_loop_is_not_read():
    assert "as from a loop" in told(marked("246", ["Loss: 60"] * 1_000_000))


def test_nothing_is_said_of_a_deck_that_the_output_does_not_show():
    found = of_file("gives-up-and-remembers", "pack-246")
    assert (found.right, found.first_wrong, found.parting, found.diagnoses) == (6, None, None, None)
    assert "Deck 7" not in told(found)
    lines = right_lines("pack-246")
    found = marked("pack-246", [*lines[:6], lines[7]])
    assert (str(found.cause), found.first_wrong, found.parting) == ("Gives up", 7, None)


def test_which_of_two_equal_answers_is_missing_is_not_guessed():
    game = GAME["246"]
    key = AnswerKey(game, list(judged(game, map(numbered_deal, (1, 2, 2, 3, 4)))))
    found = reviewed(key, "\n".join(key.lines[:2] + key.lines[3:]))
    assert (found.right, found.first_wrong) == (4, None)


def test_where_only_draws_are_miscounted_it_says_so():
    assert "Only the count of a draw is wrong" in told(of_file("draw-count-only", "pack-246"))


def test_one_deck_given_four_times_is_one_deck_of_evidence():
    text = GAME["246"].format.input([numbered_deal(2)] * 4)
    assert "chance" in str(doubt_about(report_on(GAME["246"], text, "Loss: 130\n" * 4).diagnoses))


def test_one_deck_is_not_enough_to_state_a_misreading():
    report = report_on(GAME["246"], GAME["246"].format.input([numbered_deal(2)]), "Loss: 130")
    assert "may be chance" in str(doubt_about(report.diagnoses))


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["Loss: 13"] * 96, "Possibly: Each line taken as a deck"),
        (right_lines("246")[:1], "Only the first deck read"),
        ([*right_lines("246"), "Loss: 52"], "Possibly: End mark taken as a card"),
    ],
)
def test_the_faults_of_reading_are_named(lines, name):
    assert str(marked("246", lines).cause) == name


def test_one_very_long_line_is_not_right():
    text = GAME["246"].format.input([numbered_deal(1)])
    assert not report_on(GAME["246"], text, "Loss: 82 " * 20_000).is_correct


def test_spaces_are_marked_only_where_they_are_the_fault():
    text = GAME["246"].format.input([numbered_deal(10)])
    found = [
        report_on(GAME["246"], text, line).findings[0].found for line in ("Loss: 145", "Win: 141")
    ]
    assert found == ["Loss: 145", "Win:·141"]


@pytest.mark.parametrize("problem", GAME)
@pytest.mark.parametrize("seed", [1, pytest.param(2027, marks=pytest.mark.thorough)])
@pytest.mark.thorough
def test_a_courses_own_pack_tells_every_misreading_apart(problem, seed):
    text = GAME[problem].format.input(pack_of(GAME[problem], seed))
    for mistake in wrong_solutions.MISTAKES[problem]:
        found = report_on(GAME[problem], text, wrong_solutions.solve(problem, text, mistake))
        assert [str(one.misreading.name) for one in found.diagnoses] == [mistake.partition(",")[0]]


def test_a_seed_gives_the_pack_that_it_gave_when_released():
    firsts = [" ".join(deck[0] for deck in pack_of(game, 7)) for game in GAMES]
    assert firsts == ["4D 5D QD QS 7H TH QH 2D 6H 9C 4D", "8S 8H TD 5D 2D QD TH TS 8S"]


@pytest.mark.parametrize("problem", GAME)
@pytest.mark.parametrize("remark", [" (0.003s)", "  [12 ms]", "\t0.25 s", " # deck 3", " took 7ms"])
def test_a_remark_after_an_answer_costs_no_deck(problem, remark):
    found = marked(problem, [line + remark for line in right_lines(problem)])
    assert (str(found.verdict), found.right) == ("Written differently", 24)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("Win :", "Victory:"),
        lambda text: text.replace("\n", "", 1),
        lambda text: text.replace("\nLoss", "\nturnLoss", 1),
        lambda text: "\n".join(f"Got: Loss: 60\nAnswer: {line}" for line in text.splitlines()),
    ],
)
def test_answers_that_are_hard_to_read_are_never_counted_as_missing(spoil):
    assert reviewed(key_of("246"), spoil("\n".join(right_lines("246")))).right is None
