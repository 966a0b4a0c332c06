"""Lists the pools that a course's own test pack is drawn from, one pool to a line.

python -m tools.find_pack_deals 246 prints what simulation/judging/pools-246.txt holds. Seeds depend
on those files, so they never change. Any one deal from each pool tells every misreading apart.
"""

import sys
from itertools import combinations

from simulation.checking.key import line_of
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES
from simulation.judging.judge import judge
from simulation.odds.facts import Wanted
from simulation.odds.finder import find
from simulation.rules import Outcome

DEALS = range(1_000_001, 30_000_001)
#: Ordinary deals, and those on which the rare misreadings show.
SAMPLES = {
    "246": [
        (Wanted(), 300),
        (Wanted(Outcome.DRAW, (0, 400)), 500),
        (Wanted(Outcome.WIN, (0, 400)), 1200),
    ],
    "178": [(Wanted(), 300), (Wanted(piles=(16, 17)), 300)],
}
#: For a program that gives up.
LONG_GAMES = {"246": Wanted(dealt=(1200, 1450))}
POOL, MOST_CARDS = 30, 3_000


def pools(game: Game) -> list[list[int]]:
    told_apart: dict[tuple[int, int], set[int]] = {}
    samples = (find(game, wanted, DEALS, most, True) for wanted, most in SAMPLES[game.problem])
    for number in {number for sample in samples for number in sample}:
        deck = numbered_deal(number)
        wrong = (line_of(game, one, 1, deck, MOST_CARDS)[0] for one in game.misreadings)
        lines = [*judge(game, [deck]), *wrong]
        for pair in combinations(range(len(lines)), 2):
            told_apart.setdefault(pair, set()).update([number] * (lines[pair[0]] != lines[pair[1]]))
    found: list[set[int]] = []
    for deals in sorted(told_apart.values(), key=len):
        fitting = (pool for pool in found if len(pool & deals) >= min(POOL, len(pool)))
        if pool := next(fitting, None):
            pool.intersection_update(deals)
        else:
            found.append(deals)
    if long_games := LONG_GAMES.get(game.problem):
        found.append(set(find(game, long_games, DEALS, POOL, True)))
    return [sorted(pool)[:POOL] for pool in found]


if __name__ == "__main__":
    for each in pools(next(game for game in GAMES if game.problem == sys.argv[1])):
        print(*each)
