"""A count is true or is not given, and nothing is claimed on thin evidence."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.checking.diagnosis import SAMPLE, doubt_about
from simulation.checking.key import AnswerKey
from simulation.checking.review import reviewed
from simulation.deals import numbered_deal
from simulation.games import GAMES
from simulation.judging.desk import report_on
from simulation.judging.judge import judged
from simulation.judging.packs import pack_of
from simulation.judging.reader import parse_decks
from simulation.judging.words import output_in
from tests import wrong_solutions
from tests.known import CASES

GAME = {game.problem: game for game in GAMES}
OTHER_LINES = [
    "DEBUG deck 1: 52",
    "pile 1: 6",
    "draw: 10",
    "win = 0",
    "Result: Loss: 100",
    "Lose: 9",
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
    ("name", "reason", "line"),
    [
        ("178-debug-deck", "24 answers for 24 decks, 24 of them right, and 24 other lines.", 1),
        ("178-debug-piles", "24 answers for 24 decks, 24 of them right, and 284 other lines.", 1),
        ("178-debug-above", "24 answers for 24 decks, 24 of them right, and 30 other lines.", 1),
        ("178-two-missing", "22 answers for 24 decks.", 17),
        ("246-debug-draw", "24 answers for 24 decks, 24 of them right, and 24 other lines.", 1),
        ("246-twenty-debug", "20 answers for 20 decks, 6 of them right, and 20 other lines.", 1),
        ("246-twenty-one-stray", "21 answers for 20 decks.", 1),
        ("246-twenty-missing", "19 answers for 20 decks.", 2),
        ("246-twenty-labelled", "0 answers for 20 decks, and 40 other lines.", 1),
        ("246-twenty-sentences", "0 answers for 20 decks, and 40 other lines.", 1),
        ("246-twenty-zero-width", "19 answers for 20 decks, and 1 other line.", 1),
        ("246-twenty-stops", "3 answers for 20 decks.", 1),
    ],
)
def test_any_other_output_gets_facts_and_no_count(name, reason, line):
    given = "246-twenty" if "twenty" in name else name[:3]
    found = of_file(name, given)
    assert (str(found.verdict), str(found.reason)) == ("Check by hand", reason)
    assert (found.right, found.first_wrong, found.lines) == (None, None, ())
    assert f"Line {line} is the first that differs" in told(found)
    assert found.difference.expected == right_lines(given)[line - 1] != found.difference.found


@pytest.mark.parametrize(("name", "right"), [("178-from-zero", 0), ("178-all-numbered-1", 1)])
def test_a_wrong_deck_number_is_a_wrong_line_and_is_explained(name, right):
    found = of_file(name, "178")
    assert (found.right, str(found.cause), found.diagnoses) == (right, "Wrong deck numbers", None)
    assert f"wrong in their deck number alone: {24 - right}." in told(found)


@pytest.mark.parametrize("noise", ["draws", "debug", "expected"])
def test_a_diagnosis_goes_by_the_answers_and_says_that_other_lines_were_left_out(noise):
    found = of_file(f"246-twenty-{noise}", "246-twenty")
    assert (found.right, str(found.cause)) == (None, "No chains")
    assert ["Other lines left out" in str(one) for one in found.caveats] == [True]


@pytest.mark.parametrize(
    ("ending", "shown"),
    [
        (b"\xff", r"\xff"),
        (b"\x00", r"\x00"),
        *((letter.encode(), ascii(letter)[1:-1]) for letter in "\u200b\ufe0f\u3164\x1b"),
    ],
)
def test_what_cannot_be_seen_in_a_line_is_written_out(ending, shown):
    first, *rest = right_lines("246")
    output = output_in(first.encode() + ending + "\n".join(["", *rest]).encode())
    assert reviewed(key_of("246"), output).difference.found == first + shown


def plain(line):
    """A line with its spacing put aside, by other means than the product's."""
    return re.sub(r"\s", "", re.sub(r"(?<=\d)\s+(?=\d)", "_", line))


@st.composite
def outputs(draw, problem):
    """The judge's lines, some of them respaced, changed, lost or joined by others."""
    right, lines = right_lines(problem), []
    space = st.sampled_from(["", " ", "  ", "\t", "\xa0"])
    answers = [
        *(st.just,) * 6,
        lambda line: space.map(lambda gap: gap + line.replace(":", f"{gap}:{gap}") + gap),
        lambda line: st.just(line + "1"),
        lambda line: st.just(re.sub(r"(\d) +(\d)", r"\1\2", line, count=1)),
        lambda _line: st.sampled_from(right),
        lambda line: st.just(f"\n \n{line}"),
    ]
    for line in right:
        lines.append(draw(draw(st.sampled_from(answers))(line)))
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(lines) - 1))
        line = lines[at]
        spoilt = [[], [line, line], [line.lower() + "s"], [f"{line} ({at} ms)"], [f"Case {line}"]]
        others = st.sampled_from(OTHER_LINES).map(lambda other: [other, line])  # noqa: B023
        lines[at : at + 1] = draw(st.sampled_from(spoilt) | others)
    return draw(st.sampled_from(["\n", "\r\n"])).join(lines)


@pytest.mark.parametrize("problem", GAME)
def test_a_count_is_the_number_of_lines_that_equal_the_judges_spacing_aside(problem):
    counts = []

    @settings(max_examples=120)
    @given(outputs(problem))
    def check(output):
        found, own = reviewed(key_of(problem), output), output.splitlines()
        counts.append(found.right)
        if found.right is not None:
            pairs = zip(filter(str.strip, own), right_lines(problem), strict=True)
            assert found.right == sum(plain(one) == plain(other) for one, other in pairs)
            assert not set(own) & set(OTHER_LINES)
        assert found.is_correct == (own == right_lines(problem))
        assert found.is_correct or found.difference in found.findings

    check()
    assert (None in counts, len(set(counts)) > 5) == (True, True)


def test_a_loops_lines_are_counted_and_no_more():
    found = marked("246", ["Loss: 60"] * 1_000_000)
    assert (str(found.reason), found.diagnoses) == ("1,000,000 answers for 24 decks.", None)


def test_nothing_is_said_of_a_deck_that_the_output_does_not_show():
    found = of_file("gives-up-and-remembers", "pack-246")
    assert (found.right, found.example, found.parting, found.diagnoses) == (None,) * 4
    assert "eck 7" not in told(found)
    lines = right_lines("pack-246")
    found = marked("pack-246", [*lines[:6], lines[7]])
    assert (str(found.cause), found.right, found.parting) == ("Gives up", None, None)
    assert marked("pack-246", [*lines[:6], "Loss: 1,276", lines[7]]).diagnoses is None


def test_positions_that_are_kept_between_decks_are_found_late_in_an_input():
    text = GAME["246"].format.input([numbered_deal(n) for n in (*range(1, 41), 35)])
    output = wrong_solutions.solve("246", text, "Positions kept between decks")
    (found,) = report_on(GAME["246"], text, output).diagnoses
    assert (str(found.misreading.name), found.judged.number) == ("Positions kept between decks", 41)


def test_on_many_decks_a_misreading_is_tried_on_a_sample_and_that_is_said():
    text = GAME["246"].format.input([numbered_deal(n) for n in range(1, 201)])
    key = AnswerKey(GAME["246"], list(judged(GAME["246"], parse_decks(GAME["246"], text))))
    found = reviewed(key, wrong_solutions.solve("246", text, "No chains"))
    assert (str(found.cause), len(found.caveats)) == ("No chains", 1)
    assert f"a sample of {SAMPLE} decks" in str(found.caveats[0])
    assert key.allowance.spent < sum(one.result.dealt for one in key.truth) / 2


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
        (right_lines("246")[:1], "Possibly: Only the first deck read"),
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
