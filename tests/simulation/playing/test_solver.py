import pytest

from simulation.deals import numbered_deal
from simulation.games import FREE_CHOICE, TEN_TWENTY_THIRTY
from simulation.short_wins import is_short_win, short_wins
from simulation.solver import Verdict, last_chance, solve
from simulation.timeline import line_up_to, play
from tests.known import DEALS

RULES = TEN_TWENTY_THIRTY.rule_sets[FREE_CHOICE]


def ending_of(deck, line):
    *_, last = play(RULES, deck, line)
    return last.ending.outcome


def can_win(deck, line, step):
    """The simple way: try every line, with the timeline finding the draws."""
    for moment in play(RULES, deck, line):
        if moment.number >= step and len(moment.options) > 1:
            lines = [line_up_to(moment, line) + digit for digit in "123"[: len(moment.options)]]
            return any(can_win(deck, longer, moment.number + 1) for longer in lines)
    return moment.ending.outcome == "win"


@pytest.mark.parametrize("part", range(8))
def test_it_agrees_with_the_known_deals_and_its_lines_win(part):
    for row in DEALS[part::8]:
        deck = numbered_deal(int(row["deal"]))
        solution = solve(RULES, deck)
        winnable = row["winnable with free choice"] == "yes"
        assert solution.verdict == ("winnable" if winnable else "not winnable"), row["deal"]
        assert not winnable or ending_of(deck, solution.line) == "win"


def test_past_its_budget_it_says_unknown():
    assert solve(RULES, numbered_deal(10), budget=20).verdict is Verdict.UNKNOWN
    assert last_chance(RULES, numbered_deal(10164), "", budget=20)[0] is Verdict.UNKNOWN


def test_it_respects_positions_that_have_already_occurred():
    """Late in a drawn game, the only ways to win may lead back through the loop."""
    verdicts = set()
    for number in (int(row["deal"]) for row in DEALS if row["10-20-30"].startswith("Draw")):
        deck = numbered_deal(number)
        *_, last = play(RULES, deck)
        for step in range(last.number - 4, last.number + 1):
            solution = solve(RULES, deck, "", step)
            verdicts.add(solution.verdict)
            if solution.verdict is Verdict.WINNABLE:
                assert ending_of(deck, solution.line) == "win"
            else:
                assert not can_win(deck, "", step)
    assert Verdict.NOT_WINNABLE in verdicts


def test_the_last_chance_is_the_last_step_that_can_be_won():
    deck = numbered_deal(10164)
    verdict, step = last_chance(RULES, deck, "")
    assert verdict is solve(RULES, deck, "", step).verdict is Verdict.WINNABLE
    assert solve(RULES, deck, "", step + 1).verdict is Verdict.NOT_WINNABLE
    assert last_chance(RULES, numbered_deal(1), "")[0] is Verdict.NOT_WINNABLE


def test_every_deal_that_play_offers_is_a_short_win():
    assert len(set(short_wins(RULES))) > 150
    assert all(map(is_short_win, short_wins(RULES)))
