from collections import Counter
from itertools import combinations, islice

import pytest

from simulation.cards import RANK_NUMBER
from simulation.deals import LAST_DEAL, numbered_deal
from simulation.games import GAMES, SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.playing.rounds import Round
from simulation.rules import Position
from simulation.timeline import play
from tests.known import rows

GAME = {game.problem: game for game in GAMES}


def spots(game, number, level):
    return [Round(game, number, level).puzzle(position) for position in range(1, 11)]


def test_rounds_are_what_they_were_when_released():
    pinned = rows("rounds.tsv")
    assert len(pinned) == 30
    for row in pinned:
        found = spots(GAME[row["game"]], int(row["round"]), int(row["level"]))
        assert " ".join(f"{s.deal}:{s.moment.number}" for s in found) == row["deal:step"]


def by_habit(game, position):
    """What each habit taps, without a look at the cards."""
    if game is TEN_TWENTY_THIRTY:
        pile, size = position.active, len(position.piles[position.active])
        ends = combinations((0, 1, -3, -2, -1), 3)
        return {some: {(pile, end % size) for end in some} for some in ends}
    piles = position.piles
    return {
        some: {(at % len(piles), len(piles[at]) - 1) for at in some}
        for some in combinations(range(-len(piles), len(piles)), 2)
    }


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.problem)
def test_every_round_keeps_its_promises(game, level):
    for number in (*range(1, 40), LAST_DEAL):
        found = spots(game, number, level)
        assert 2 <= sum(spot.answer is None for spot in found) <= 4
        assert len({spot.moment.position.piles for spot in found}) == 10
        habits = Counter(
            habit
            for spot in found
            for habit, places in by_habit(game, spot.moment.position).items()
            if spot.answer and places == set(spot.answer.places)
        )
        assert max(habits.values()) <= 5
        positions = [spot.moment.position for spot in found]
        most_matches = max(len(game.rule_sets["free"].matches(one)) for one in positions)
        assert (most_matches > 1) == (level == 3)
        sizes = [
            len(p.piles[p.active] if game is TEN_TWENTY_THIRTY else p.piles) for p in positions
        ]
        assert (max(sizes) <= (4 if game is TEN_TWENTY_THIRTY else 5)) == (level == 1)
    for spot in found:
        real = next(islice(play(game.rules, numbered_deal(spot.deal)), spot.moment.number, None))
        assert real == spot.moment


def test_level_three_has_the_traps_of_the_court_cards():
    for number in range(1, 9):
        tables = [s.moment.position.piles for s in spots(SHUFFLING_PATIENCE, number, 3)]
        tops = [{RANK_NUMBER[pile[-1]] for pile in piles} for piles in tables]
        assert any(1 in ranks and max(ranks) > 10 for ranks in tops)
        assert any(len(ranks & {11, 12, 13}) == 2 for ranks in tops)


@pytest.mark.parametrize(
    ("problem", "ranks", "tapped", "kind"),
    [
        ("246", "4779", (0, 1, 2), "sum-is-off"),
        ("246", "4779", (0, 2, 3), "not-first"),
        ("246", "29338", (1, 2, 4), "no-pattern"),
        ("246", "Q35", (0, 1, 2), "court-by-rank"),
        ("178", "48", (0, 1), "sum-is-off"),
        ("178", "KA", (0, 1), "court-as-ten"),
        ("178", "JQQ", (0, 1, 2), "no-court-set"),
        ("178", "J4", (0, 1), "no-court-set"),
        ("178", "447", (1, 2), "not-first"),
    ],
)
def test_the_kinds_of_mistake(problem, ranks, tapped, kind):
    cards = tuple(f"{rank}H" for rank in ranks)
    piles = (cards,) if problem == "246" else tuple((card,) for card in cards)
    places = [(0, at) if problem == "246" else (at, 0) for at in tapped]
    assert GAME[problem].drill.mistake(Position(piles, ("2C",), 9, 0), places) == kind


@pytest.mark.parametrize("number", [*range(1, 30), LAST_DEAL])
def test_level_zero_is_for_the_youngest(number):
    for spot in spots(TEN_TWENTY_THIRTY, number, 0):
        position = spot.moment.position
        ranks = [RANK_NUMBER[card] for card in position.piles[position.active]]
        assert (len(ranks), abs(sum(ranks) - 10)) == (3, 0 if spot.answer else 1)
    for spot in spots(SHUFFLING_PATIENCE, number, 0):
        piles = spot.moment.position.piles
        assert 2 <= len(piles) <= 4
        assert max(RANK_NUMBER[card] for pile in piles for card in pile) <= 10
