"""Deals of 10-20-30 worth playing by hand: the rule book fails, but free choice wins, and soon.

Few deals are like that, so finding one would keep a player waiting for seconds.
tools/find_short_wins.py lists each day's and the further ones, with their pars. Links depend on
daily.txt, so it never changes. They also vouch for a deal that was ever offered, so one that is
dropped from further.txt goes into short_wins.txt.
"""

from datetime import date
from functools import cache
from pathlib import Path

from simulation.deals import numbered_deal, splitmix64
from simulation.game import FREE_CHOICE, Game
from simulation.playing.solver import Verdict, solve
from simulation.rules import Outcome, Rules
from simulation.timeline import Moment, play

MOST_CARDS = 200
#: The search is breadth first, so it meets a short win early.
MOST_POSITIONS = 2_500
_TRIES, _MOST_LUCKY_WINS = 12, 3
_DEALS = 999_999
LONGEST_PAR = 120
_FEWEST_CHOICES = 3
_DAILY_TRIES, _MOST_LUCKY_DAYS = 32, 8


def qualifies(game: Game, number: int) -> bool:
    solution = solve(game.rule_sets[FREE_CHOICE], numbered_deal(number), budget=MOST_POSITIONS)
    if solution.verdict is not Verdict.WINNABLE or solution.dealt > MOST_CARDS:
        return False
    return not _is_won(game.rules, number)


def is_worth_offering(game: Game, number: int) -> bool:
    """A short win that is seldom had by luck."""
    rules = game.rule_sets[FREE_CHOICE]
    lucky = (wins_at_random(rules, number, seed) for seed in range(_TRIES))
    return qualifies(game, number) and sum(lucky) <= _MOST_LUCKY_WINS


def par_if_worth_a_day(game: Game, number: int) -> int | None:
    """For a very short win that takes real choices: the fewest cards dealt in any win."""
    rules, deck = game.rule_sets[FREE_CHOICE], numbered_deal(number)
    if _is_won(game.rules, number):
        return None
    solution = solve(rules, deck, budget=10 * MOST_POSITIONS)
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


def of_the_day(day: date) -> int:
    deals = tuple(_with_pars("daily.txt"))
    return deals[day.toordinal() % len(deals)]


def won_by_the_book(rules: Rules, day: date) -> int:
    """A day's deal for a game that is nearly always won."""
    numbers = (chance % _DEALS + 1 for chance in splitmix64(day.toordinal()))
    return next(number for number in numbers if _is_won(rules, number))


def _is_won(rules: Rules, number: int) -> bool:
    *_, last = play(rules, numbered_deal(number))
    return last.ending is not None and last.ending.outcome is Outcome.WIN


@cache
def pars() -> dict[int, int]:
    return _with_pars("daily.txt") | _with_pars("further.txt")


@cache
def offered() -> tuple[int, ...]:
    """After the day's own."""
    return tuple(_with_pars("further.txt"))


@cache
def of_ten_twenty_thirty() -> tuple[int, ...]:
    return tuple(sorted({*pars(), *_listed("short_wins.txt")}))


@cache
def _with_pars(name: str) -> dict[int, int]:
    numbers = _listed(name)
    return dict(zip(numbers[::2], numbers[1::2], strict=True))


def _listed(name: str) -> tuple[int, ...]:
    return tuple(map(int, Path(__file__).with_name(name).read_text().split()))
