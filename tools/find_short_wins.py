"""Lists the deals of 10-20-30 that Play offers, each with its par. It takes about half an hour.

python -m tools.find_short_wins prints them. The first 732 are simulation/playing/daily.txt, which
links depend on, and the rest are further.txt.
"""

from itertools import count, islice

import numpy as np

from simulation import Game, Moment, Outcome, Verdict, numbered_deal, play, solve
from simulation.deals import splitmix64
from simulation.game import FREE_CHOICE
from simulation.games import TEN_TWENTY_THIRTY
from simulation.kernel import ten_twenty_thirty as kernel
from simulation.kernel.common import UNFINISHED, WIN, Bytes, compiled
from simulation.kernel.shuffle import shuffled
from simulation.kernel.ten_twenty_thirty import ACTIVE, FIRST, FOLLOWING, HAND, RING, SIZE, signed
from simulation.playing.short_wins import is_won
from simulation.rules import Rules

#: Past the deals that earlier releases offered.
FIRST_DEAL, BATCH, WANTED = 1_000_001, 100_000, 1_040
MOST_BRANCHES, MOST_POSITIONS, LONGEST_PAR = 200, 25_000, 120
_FEWEST_CHOICES = 3
_DAILY_TRIES, _MOST_LUCKY_DAYS = 32, 8


@compiled
def branch_off(game: Bytes, branches: Bytes, waiting: int) -> int:
    """Add the positions that follow the next card's other triples. Gives how many now wait."""
    pile = game[FOLLOWING + (game[ACTIVE] & 7)] & 7
    first, size = signed(game[FIRST + pile]), signed(game[SIZE + pile])
    front, held = signed(game[FIRST + HAND]), signed(game[SIZE + HAND])
    last = kernel.card(game, HAND, front)
    fits = kernel.patterns_in(game, pile, first, size + 1, last) * (size > 2)
    for pattern in (kernel.FIRST_ONE, kernel.LAST_THREE):
        if fits & pattern and fits & (pattern - 1) and waiting < MOST_BRANCHES:
            other = branches[waiting]
            other[:] = game
            other[pile * 64 + (first + size & RING)], other[SIZE + pile] = last, size + 1
            chain = kernel.pick_up(other, pile, pattern, front + held)
            other[FIRST + HAND], other[SIZE + HAND] = front + 1 & RING, held - 1 + 3 * chain
            other[ACTIVE] = pile
            waiting += other[SIZE + pile] > 0
    return waiting


@compiled
def promising(decks: Bytes) -> list[int]:
    """The rows with a short win. It makes no choice inside a chain, so it misses a few."""
    rows, game = [], np.zeros(kernel.GAME_SIZE, np.uint8)
    branches = np.zeros((MOST_BRANCHES, kernel.GAME_SIZE), np.uint8)
    dealt_in = np.zeros(MOST_BRANCHES, np.int64)
    for row in range(len(decks)):
        kernel.lay_out(branches[0], decks, row)
        waiting, dealt_in[0], outcome = 1, 7, UNFINISHED
        while waiting and outcome != WIN:
            waiting -= 1
            game[:], dealt, outcome = branches[waiting], dealt_in[waiting], UNFINISHED
            while outcome == UNFINISHED and dealt < LONGEST_PAR:
                before, waiting, dealt = waiting, branch_off(game, branches, waiting), dealt + 1
                dealt_in[before:waiting] = dealt
                outcome = kernel.advance(game, 1)[0]
        if outcome == WIN:
            rows.append(row)
    return rows


def par_if_worth_a_day(game: Game, number: int) -> int | None:
    """For a very short win that takes real choices: the fewest cards dealt in any win."""
    rules, deck = game.rule_sets[FREE_CHOICE], numbered_deal(number)
    if is_won(game.rules, number):
        return None
    solution = solve(rules, deck, budget=MOST_POSITIONS)
    if solution.verdict is not Verdict.WINNABLE or solution.dealt > LONGEST_PAR:
        return None
    if (
        sum(is_real_choice(rules, moment) for moment in play(rules, deck, solution.line))
        < _FEWEST_CHOICES
    ):
        return None
    lucky = sum(wins_at_random(rules, number, seed) for seed in range(_DAILY_TRIES))
    return solution.dealt if lucky <= _MOST_LUCKY_DAYS else None


def is_real_choice(rules: Rules, moment: Moment) -> bool:
    """Whether the matches on offer leave different values on the table."""
    left = (rules.take(moment.position, match).after for match in moment.options)
    return len({rules.key(position._replace(hand=())) for position in left}) > 1


def wins_at_random(rules: Rules, number: int, seed: int) -> bool:
    chance = splitmix64(seed << 50 | number)
    for moment in play(rules, numbered_deal(number)):
        # The game takes the first of its options, so this makes the choice for it.
        if len(moment.options) > 1:
            moment.options[0] = moment.options[next(chance) % len(moment.options)]
    return moment.ending is not None and moment.ending.outcome is Outcome.WIN


if __name__ == "__main__":
    firsts = count(FIRST_DEAL, BATCH)
    numbers = (first + row for first in firsts for row in promising(shuffled(first, BATCH)))
    found = ((n, par) for n in numbers if (par := par_if_worth_a_day(TEN_TWENTY_THIRTY, n)))
    for number, par in islice(found, WANTED):
        print(number, par, flush=True)
