from datetime import date, timedelta

import pytest

from simulation.deals import numbered_deal
from simulation.games import TEN_TWENTY_THIRTY as GAME
from simulation.playing.advice import Adviser
from simulation.playing.choices import last_pick
from simulation.playing.foresight import best_of, prospects
from simulation.playing.solver import Verdict, solve
from tests.playing import RULES, choices_by_thought
from tools.fairness import is_fair

DAYS = [GAME.daily(date(2027, 1, 15) + timedelta(later)) for later in range(366)]


def test_the_first_fair_deals_are_the_known_ones():
    assert all(is_fair(numbered_deal(n)) for n in (57044, 549568, 638538, 743234, 879978))
    # The rule book wins the first. Free choice wins the others, but not by what is on show.
    assert not any(is_fair(numbered_deal(n)) for n in (939, 245, 16833021, 16089597))


def test_no_day_repeats_in_a_year_and_further_deals_are_no_days():
    assert (len(set(DAYS)), set(DAYS) & set(GAME.offered())) == (366, set())
    assert len(GAME.offered()) > 100


@pytest.mark.parametrize("every", [25, pytest.param(1, marks=pytest.mark.thorough)])
def test_every_deal_that_play_offers_is_fair(every):
    assert [n for n in (*DAYS, *GAME.offered())[::every] if not is_fair(numbered_deal(n))] == []


@pytest.mark.thorough
def test_every_par_is_exact():
    for number, par in GAME.pars().items():
        assert solve(RULES, numbered_deal(number)).dealt == par


@pytest.mark.parametrize("number", DAYS[:6])
def test_the_best_match_on_show_is_advised_and_never_misses(number):
    deck = numbered_deal(number)
    for moment, line in choices_by_thought(number):
        best = best_of(prospects(moment))
        advice = Adviser(RULES, deck, line, prospects).advice(moment.number)
        assert (advice.verdict, advice.match in best) == (Verdict.WINNABLE, True)
        for match in best:
            assert not last_pick(RULES, number, f"{line}{moment.options.index(match) + 1}").is_miss
