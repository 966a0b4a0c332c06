"""What a program gets from `import simulation`, beyond the manual's own examples."""

import pytest

from simulation import (
    GAMES,
    InputError,
    game_named,
    judge,
    numbered_deal,
    parse_decks,
    play,
    solve,
    survey,
)
from simulation.cards import RANK_NUMBER
from tests.elements import parsed

DECK = numbered_deal(10)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_deck_may_be_a_list_of_cards_or_of_numbers(game):
    decks = list(DECK), [RANK_NUMBER[card] for card in DECK]
    assert [next(judge(game, [deck])) for deck in decks] == [*judge(game, [DECK])] * 2
    assert solve(game.rules, list(DECK)) == solve(game.rules, DECK)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: numbered_deal(0), '"0" is not a deal number'),
        (lambda: numbered_deal(10**15), "Deals run from 1"),
        (lambda: numbered_deal(1.5), '"1.5" is not a deal number'),
        (lambda: survey(GAMES[0], 1000, first=-5), '"-5" is not a deal number'),
        (lambda: survey(GAMES[0], 0), '"0" is not a number of deals'),
        (lambda: survey(GAMES[0], -5), '"-5" is not a number of deals'),
        (lambda: survey(GAMES[0], 1e3), '"1000.0" is not a number of deals'),
        (lambda: solve(GAMES[0], DECK, step=9999), "has no step 9999"),
        (lambda: solve(GAMES[0], DECK, step=-1), "has no step -1"),
        (lambda: next(play(GAMES[0], 245)), '"245" is not a deck'),
        (lambda: numbered_deal("5"), "'5'. is not a deal number"),
        (lambda: survey(GAMES[0], "100"), "'100'. is not a number of deals"),
        (lambda: survey(GAMES[0].rules, 100), "needs a game, as game_named gives, and not a Ten"),
        (lambda: judge(GAMES[0].rules, [DECK]), "needs a game"),
        (lambda: parse_decks("246", "0"), "needs a game"),
        (lambda: next(play("10-20-30", DECK)), "needs a game, as game_named gives, and not a str"),
        (lambda: next(play(GAMES[0], DECK, "21")), '"21" is not a list of choices for these rules'),
        (lambda: game_named("snap"), 'no game called "snap"'),
        (lambda: next(play(GAMES[0].rules, DECK[1:])), "this has 51"),
        (lambda: next(play(GAMES[0].rules, [*DECK[1:], 14])), '"14" is not a card'),
    ],
)
def test_bad_input_is_refused_by_name(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_notebook_shows_cards():
    moment = next(play(game_named("Shuffling Patience").rules, DECK))
    for shown in (moment, moment.position):
        cards = parsed(shown._repr_html_()).all("span")
        assert (len(cards), {"10♠", "A♥"} < {card.text for card in cards}) == (52, True)
