import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.cards import PACK
from simulation.deals import LAST_DEAL, numbered_deal, splitmix64
from simulation.games import GAMES, TEN_TWENTY_THIRTY
from simulation.judging.judge import judge
from simulation.timeline import play
from tests.known import DEALS, without_deck_number

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
decks = st.one_of(
    st.integers(1, LAST_DEAL).map(numbered_deal),
    st.lists(st.sampled_from(PACK), min_size=52, max_size=52).map(tuple),
)


def test_splitmix64_gives_the_published_first_output():
    assert next(splitmix64(1234567)) == 6457827717110365317


def test_numbered_deals_are_the_known_decks():
    assert len(DEALS) == 1005
    for row in DEALS:
        assert "".join(numbered_deal(int(row["deal"]))) == row["deck"]


@each_game
def test_numbered_deals_have_the_known_results(game):
    for row in DEALS:
        (line,) = judge(game, [numbered_deal(int(row["deal"]))])
        assert without_deck_number(line) == row[game.slug], row["deal"]


@each_game
@given(deck=decks)
def test_no_card_is_lost_or_doubled(game, deck):
    for moment in play(game.rules, deck):
        position = moment.position
        assert sorted(sum(position.piles, position.hand)) == sorted(deck)


@each_game
@given(deck=decks)
def test_each_step_starts_where_the_last_ended(game, deck):
    timeline = list(play(game.rules, deck))
    assert [moment.step.before for moment in timeline[1:]] == [m.position for m in timeline[:-1]]
    assert [moment.number for moment in timeline if moment.ending] == [len(timeline) - 1]


def test_a_draw_repeats_values_though_not_cards():
    rules = TEN_TWENTY_THIRTY.rules
    *earlier, last = play(rules, numbered_deal(11613))
    repeated = earlier[last.ending.repeats].position
    assert rules.key(repeated) == rules.key(last.position)
    assert repeated.piles != last.position.piles
