import pytest

from simulation.deals import numbered_deal
from simulation.game import FREE_CHOICE
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.playing.solver import Verdict, last_chance, solve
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


@pytest.mark.thorough
def test_it_agrees_with_the_known_deals_and_its_lines_win():
    """A sample, since all of them take minutes. The solver's benchmark checks the rest."""
    for row in DEALS[::16]:
        deck = numbered_deal(int(row["deal"]))
        solution = solve(RULES, deck)
        winnable = row["winnable with free choice"] == "yes"
        assert solution.verdict == ("winnable" if winnable else "not winnable"), row["deal"]
        assert not winnable or ending_of(deck, solution.line) == "win"


def test_past_its_budget_it_says_unknown():
    assert solve(RULES, numbered_deal(10), budget=20).verdict is Verdict.UNKNOWN
    assert last_chance(RULES, numbered_deal(10164), "", budget=20)[0] is Verdict.UNKNOWN


@pytest.mark.parametrize(("deal", "step"), [(445272, 674), (543480, 843)])
def test_it_respects_positions_that_have_already_occurred(deal, step):
    """One step before these draws, the only way to a win leads back through the loop."""
    deck = numbered_deal(deal)
    *_, last = play(RULES, deck)
    assert solve(RULES, deck, "", last.ending.repeats).verdict is Verdict.WINNABLE
    assert solve(RULES, deck, "", step).verdict is Verdict.NOT_WINNABLE
    assert not can_win(deck, "", step)


def test_the_last_chance_is_the_last_step_that_can_be_won():
    deck = numbered_deal(10164)
    verdict, step = last_chance(RULES, deck, "")
    assert verdict is solve(RULES, deck, "", step).verdict is Verdict.WINNABLE
    assert solve(RULES, deck, "", step + 1).verdict is Verdict.NOT_WINNABLE
    assert last_chance(RULES, numbered_deal(1), "")[0] is Verdict.NOT_WINNABLE


def test_the_deals_that_play_offers_are_short_wins_that_the_rule_book_misses():
    game = TEN_TWENTY_THIRTY
    assert len(game.pars()) >= 1000
    for deck in map(numbered_deal, list(game.pars())[::70]):
        assert solve(game.rules, deck).verdict is Verdict.NOT_WINNABLE
        assert 0 < solve(RULES, deck).dealt <= 200
    assert set(game.offered()) <= set(game.pars())


def test_in_shuffling_patience_free_choice_starts_with_the_rule_books_group():
    book, free = SHUFFLING_PATIENCE.rule_sets.values()
    for deck in map(numbered_deal, range(1, 40)):
        assert [m.position for m in play(free, deck)] == [m.position for m in play(book, deck)]


def test_in_shuffling_patience_it_agrees_with_trying_every_line():
    rules = SHUFFLING_PATIENCE.rule_sets[FREE_CHOICE]

    def can_be_won(position):
        steps = [rules.take(position, match) for match in rules.matches(position)]
        if not steps and (outcome := rules.outcome(position)):
            return outcome == "win"
        return any(can_be_won(step.after) for step in steps or [rules.deal(position)])

    verdicts = set()
    for row in DEALS:
        if "Overflowed" in row["shuffling-patience"] or int(row["deal"]) < 9:
            deck = numbered_deal(int(row["deal"]))
            solution = solve(rules, deck)
            *_, last = play(rules, deck, solution.line)
            is_winnable = solution.verdict is Verdict.WINNABLE
            assert is_winnable == can_be_won(rules.start(deck)) == (last.ending.outcome == "win")
            verdicts.add(is_winnable)
    assert verdicts == {True, False}


@pytest.mark.parametrize("game", [TEN_TWENTY_THIRTY, SHUFFLING_PATIENCE], ids=repr)
def test_by_strict_rules_only_what_the_rule_book_wins_is_winnable(game):
    for deck in map(numbered_deal, (245, 11613, *range(1, 100))):
        *_, last = play(game.rules, deck)
        solution = solve(game.rules, deck)
        assert (solution.verdict is Verdict.WINNABLE) == (last.ending.outcome == "win")
        assert solution.line == ""
