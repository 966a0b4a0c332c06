import weakref
from itertools import pairwise

import pytest

from simulation import GAMES, numbered_deal, play
from webapp.tables import replay

TEN, PATIENCE = GAMES


@pytest.mark.parametrize("stretch", [1, 7, 32, 33, 45, 99])
@pytest.mark.parametrize(
    ("rules", "number", "line"),
    [
        (TEN.rules, 939, ""),
        (TEN.rules, 11613, ""),
        (TEN.rule_sets["free"], 245, "211211"),
        (PATIENCE.rule_sets["free"], 93, ""),
    ],
)
def test_a_replay_gives_every_moment_of_the_game(monkeypatch, stretch, rules, number, line):
    monkeypatch.setattr(replay, "STRETCH", stretch)
    whole = list(play(rules, numbered_deal(number), line))
    kept = replay.Replay(rules, numbered_deal(number), line)
    assert list(kept) == kept[:] == whole
    assert (kept[-2], kept[:-1:5], len(kept)) == (whole[-2], whole[:-1:5], len(whole))
    assert kept.matches == [one.number for one in whole[1:] if one.step.match]
    assert len(kept.kept) <= len(whole) // stretch + 1


def test_a_cached_stretch_does_not_keep_its_whole_game_in_memory():
    kept = replay.Replay(TEN.rules, numbered_deal(939), "")
    assert kept[20].number == 20
    reference = weakref.ref(kept)
    del kept
    assert reference() is None


def test_next_match_goes_to_a_later_match_and_then_to_the_end():
    kept = replay.Replay(PATIENCE.rules, numbered_deal(93), "")
    stops = [moment.number for moment in kept if moment.step and moment.step.match] + [25]
    for step in range(25):
        assert kept.next_match(step) == min(stop for stop in stops if stop > step)


def test_pressing_next_match_moves_on_from_the_match_on_show(visitor):
    moments = list(play(TEN, numbered_deal(939)))
    matches = [moment.number for moment in moments[1:] if moment.step.match]
    for shown, following in pairwise(matches[:4]):
        link = visitor.open(f"/10-20-30/deal/939?step={shown}").one("#next-match")["href"]
        assert visitor.open(link).step == following
