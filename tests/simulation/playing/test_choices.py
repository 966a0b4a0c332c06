import csv

import pytest

from simulation.deals import numbered_deal
from simulation.games import TEN_TWENTY_THIRTY as GAME
from simulation.playing.choices import last_pick, rivals
from simulation.timeline import play
from tests.known import CASES
from tools.fairness import fewest_choices_that_can_miss

RULES = GAME.rule_sets["free"]


def test_it_agrees_with_every_known_choice():
    _heading, *rows = csv.reader((CASES / "choices.tsv").read_text().splitlines(), delimiter="\t")
    assert len(rows) > 100
    for deal, line, _dealt, keeping, missing in rows:
        digits = sorted(keeping + missing.strip("-"))
        found = [
            one for one in digits if last_pick(RULES, int(deal), line.strip("-") + one).is_miss
        ]
        assert "".join(found) == missing.strip("-"), (deal, line)


def test_matches_that_come_to_the_same_thing_are_one():
    moment = list(play(RULES, numbered_deal(3869334)))[19]
    assert (len(moment.options), list(rivals(RULES, moment))) == (3, ["1"])


@pytest.mark.parametrize("every", [15, pytest.param(1, marks=pytest.mark.thorough)])
def test_a_further_deal_has_three_choices_that_can_miss(every):
    assert min(map(fewest_choices_that_can_miss, GAME.offered()[::every])) >= 3
