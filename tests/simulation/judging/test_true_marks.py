"""A stray or missing line never costs a right answer, and nothing is claimed on thin evidence."""

from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.deals import numbered_deal
from simulation.games import GAMES
from simulation.judging import check
from simulation.judging.alignment import in_common
from simulation.judging.desk import pasted_decks, report_on
from simulation.judging.diagnosis import doubt_about
from simulation.judging.judge import judged
from simulation.judging.marking import review
from simulation.judging.packs import pack_of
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
def truth_of(problem):
    game = GAME[problem]
    return list(judged(game, pasted_decks(game, (OUTPUTS / f"{problem}.in").read_text(), [])))


def right_lines(problem):
    return [GAME[problem].format.line(one.number, one.result) for one in truth_of(problem)]


def marked(problem, lines):
    return review(GAME[problem], truth_of(problem), "", "\n".join(lines)).mark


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
    found = marked(name[:3], (OUTPUTS / f"{name}.out").read_text().splitlines())
    assert (str(found.verdict), *found[2:]) == (verdict, right, first_wrong, None)


@pytest.mark.parametrize("problem", GAME)
@given(
    dropped=st.sets(st.integers(0, 23), max_size=12),
    added=st.lists(
        st.tuples(st.integers(0, 60), st.sampled_from(DEBUG), st.integers(1, 30)), max_size=8
    ),
)
def test_a_right_output_keeps_every_answer_that_is_left(problem, dropped, added):
    lines = [line for at, line in enumerate(right_lines(problem)) if at not in dropped]
    for at, line, times in added:
        lines[at:at] = [line] * times
    assert marked(problem, lines).right == 24 - len(dropped)


@pytest.mark.parametrize("problem", GAME)
def test_so_it_does_across_the_lots_of_a_long_input(problem, monkeypatch):
    monkeypatch.setattr(check, "_DECKS_AT_ONCE", 8)
    monkeypatch.setattr(check, "_LOOKING_AHEAD", 3)
    lines = right_lines(problem)
    assert marked(problem, [*lines[:4], *lines[5:14], lines[2], *lines[14:]]).right == 23


def test_the_common_subsequence_is_a_longest():
    def longest(left, right):
        if not (left and right):
            return 0
        if left[0] == right[0]:
            return 1 + longest(left[1:], right[1:])
        return max(longest(left[1:], right), longest(left, right[1:]))

    for left, right in product(product("ab", repeat=4), product("abc", repeat=4)):
        pairs = in_common(left, right)
        assert len(pairs) == longest(left, right)
        assert all(left[one] == right[other] for one, other in pairs)


def test_a_wrong_solution_gets_no_credit_for_another_decks_answer():
    text = GAME["246"].format.input(list(map(numbered_deal, range(1, 301))))
    right, wrong = (wrong_solutions.solve("246", text, m).splitlines() for m in ("", "No chains"))
    truth = list(judged(GAME["246"], pasted_decks(GAME["246"], text, [])))
    found = review(GAME["246"], truth, "", "\n".join(wrong)).mark
    assert found.right == sum(map(str.__eq__, right, wrong))


def test_one_deck_is_not_enough_to_state_a_misreading():
    report = report_on(GAME["246"], GAME["246"].format.input([numbered_deal(2)]), "Loss: 130")
    assert "may be chance" in str(doubt_about(report.diagnoses))


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["Loss: 13"] * 96, "Each line taken as a deck"),
        (right_lines("246")[:1], "Only the first deck read"),
        ([*right_lines("246"), "Loss: 52"], "End mark taken as a card"),
    ],
)
def test_the_faults_of_reading_are_named(lines, name):
    assert (
        str(review(GAME["246"], truth_of("246"), "", "\n".join(lines), 97).mark.misreading) == name
    )


def test_one_very_long_line_is_a_wrong_answer():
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
