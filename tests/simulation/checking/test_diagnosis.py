import pytest

from simulation import limits
from simulation.checking.key import line_of
from simulation.deals import numbered_deal
from simulation.games import GAMES
from simulation.judging.desk import report_on
from simulation.judging.judge import judge
from simulation.judging.trace import trace
from simulation.messages import InputError
from simulation.timeline import play
from tests import wrong_solutions
from tests.known import TYPED, rows, without_deck_number

GAME = {game.problem: game for game in GAMES}
MISTAKES = [
    (problem, name) for problem, names in wrong_solutions.MISTAKES.items() for name in names
]


def judge_input(problem, deals=None):
    game = GAME[problem]
    return game.format.input([numbered_deal(n) for n in deals or game.test_pack])


def report(problem, mistake, deals=None):
    text = judge_input(problem, deals)
    return report_on(GAME[problem], text, wrong_solutions.solve(problem, text, mistake))


def names(found):
    return [str(diagnosis.misreading.name) for diagnosis in found.diagnoses]


@pytest.mark.parametrize("row", rows("misreadings.tsv"), ids=lambda r: r["misreading"] + r["deal"])
def test_known_witnesses(row):
    game, deck = GAME[row["game"]], numbered_deal(int(row["deal"]))
    (misreading,) = (m for m in game.misreadings if str(m.name) == row["misreading"])
    assert without_deck_number(line_of(game, misreading, 1, deck, 10_000)[0]) == row["wrong"]
    assert without_deck_number(next(judge(game, [deck]))) == row["right"]

    found = report(row["game"], row["misreading"], [int(row["deal"])])
    step = found.diagnoses[names(found).index(row["misreading"])].parting.step
    true, wrong = (
        list(trace(game.format, m)) for m in (play(game.rules, deck), misreading.play(deck))
    )
    assert true[:step] == wrong[:step]
    assert true[step] != wrong[step] or step == min(len(true), len(wrong)) - 1


@pytest.mark.parametrize(("problem", "mistake"), MISTAKES)
def test_each_wrong_solution_is_named_alone_from_the_test_pack(problem, mistake):
    assert names(report(problem, mistake)) == [mistake.partition(",")[0]]


@pytest.mark.parametrize("problem", GAME)
def test_every_known_misreading_has_a_wrong_solution(problem):
    assert {str(m.name) for m in GAME[problem].misreadings} <= set(
        wrong_solutions.MISTAKES[problem]
    )


@pytest.mark.parametrize("problem", GAME)
@pytest.mark.parametrize("deals", [None, [939], range(1, 40)])
def test_a_correct_output_is_never_diagnosed(problem, deals):
    found = report(problem, "", deals)
    assert (found.is_correct, found.diagnoses) == (True, None)


@pytest.mark.parametrize(
    ("problem", "mistake", "deal", "step", "should", "does"),
    [
        ("246", "Patterns backwards", 13, 27, "Move 1 3 6 from pile 3", "Move 7 7 6 from pile 3"),
        ("246", "No chains", 92, 35, "to the hand", "Deal"),
        ("246", "Early loss", 50, 73, "Move 10 10 10", 'End the game, with "Loss: 73"'),
        ("178", "Pairs first", 318, 9, "to piles 1, 5, 7", "to piles 2, 6"),
        ("178", "Overflow count", 93, 25, "card no 36", "card no 35"),
    ],
)
def test_the_parting_says_what_each_does(problem, mistake, deal, step, should, does):
    found = report(problem, mistake, [deal])
    parting = found.diagnoses[names(found).index(mistake)].parting
    assert parting.step == step
    assert should in str(parting.should)
    assert does in str(parting.does)


def test_where_several_fit_all_are_named():
    assert {"Patterns backwards", "First pattern last"} <= set(
        names(report("246", "Patterns backwards", [13]))
    )


@pytest.mark.parametrize(
    "output",
    ["Loss: 90\nLoss: 154", "Loss: 112\nLoss: 154", "Loss: 91\nDraw: 100"],
)
def test_where_none_fits_none_is_guessed(output):
    assert report_on(GAME["246"], judge_input("246", [1, 2]), output).diagnoses == []


@pytest.mark.parametrize(
    ("output", "told"),
    [
        ("Win : 141\r\nLoss: 214", ["All correct"]),
        ("Win : 141\rLoss: 214\r\r", ["All correct"]),
        ("Win: 141\nLoss: 214\n", ["Layout only: the answer for deck 1"]),
        ("Win : 141\nLoss: 214 \n", ["Layout only: the answer for deck 2"]),
        ("Win : 141\n\nLoss: 214\n", ["Layout only: a blank line comes before deck 2"]),
        ("Win: 141\nLoss: 215\n", ["Wrong answer at deck 2"]),
        ("Win : 141\n", ["Check by hand: 1 answer for 2 decks.", "The output ends"]),
        ("Win : 141\nLoss: 214\nDone\n", ["Check by hand: 2 answers for 2 decks, 2 of", "Line 3"]),
        (" \n", ["The output is empty", "The output ends"]),
    ],
)
def test_each_kind_of_fault_is_told_apart(output, told):
    found = report_on(GAME["246"], (TYPED / "246-clean.in").read_text(), output).findings
    assert [str(f.message)[: len(start)] for f, start in zip(found, told, strict=True)] == told


def test_spaces_are_made_visible():
    (finding,) = report_on(GAME["246"], judge_input("246", [10]), "Win\t:\xa0141 ").findings
    assert (finding.expected, finding.found) == ("Win·:·141", r"Win\t:\xa0141·")


def test_a_deck_past_the_limit_is_refused_and_not_called_a_draw(monkeypatch):
    monkeypatch.setattr(limits, "CARDS_PER_DECK", 1000)
    with pytest.raises(InputError, match="Deck 2 is still going after 1,000 cards"):
        list(judge(GAME["246"], [numbered_deal(1), numbered_deal(10164)]))


@pytest.mark.parametrize("ending", ["\nProcess finished with exit code 0\n", ""])
@pytest.mark.parametrize("line_end", ["\n", "\r\r\n"])
def test_line_ends_and_a_last_extra_line_do_not_hide_a_misreading(ending, line_end):
    text = judge_input("246", range(1, 9))
    output = (wrong_solutions.solve("246", text, "No chains") + ending).replace("\n", line_end)
    report = report_on(GAME["246"], text, output)
    assert [str(found.misreading.name) for found in report.diagnoses] == ["No chains"]
    assert len(report.caveats) == bool(ending)


def test_an_output_that_is_only_cut_short_is_not_blamed_on_the_play():
    assert report_on(GAME["246"], judge_input("246", [10, 1]), "Win : 141").diagnoses is None


def test_a_very_long_line_is_shown_by_its_start():
    output = "Win : 141\n" + "x" * 5000
    _, finding = report_on(GAME["246"], judge_input("246", [10]), output).findings
    assert finding.found == "x" * 120 + "…"
