"""The deals that Play offers. In 10-20-30 the rule book fails on them, but free choice wins soon.

Few deals are like that, so they are listed, each with its par. Links depend on all of
the lists but further.txt.

fair.txt        the days from FAIR_FROM on, and then other fair deals
further.txt     those others that have at least three choices which can miss
daily.txt       the days before that
former.txt      deals that are offered no more, but whose links keep their pars
"""

from datetime import date
from functools import cache
from pathlib import Path

from simulation.deals import numbered_deal, splitmix64
from simulation.rules import Outcome, Rules
from simulation.timeline import play

FAIR_FROM, DAYS = date(2027, 1, 15), 366
_DEALS = 999_999


def of_the_day(day: date) -> int:
    if day >= FAIR_FROM:
        return tuple(with_pars("fair.txt"))[(day - FAIR_FROM).days % DAYS]
    deals = tuple(with_pars("daily.txt"))
    return deals[day.toordinal() % len(deals)]


def won_by_the_book(rules: Rules, day: date) -> int:
    """A day's deal for a game that is nearly always won."""
    numbers = (chance % _DEALS + 1 for chance in splitmix64(day.toordinal()))
    return next(number for number in numbers if is_won(rules, number))


def is_won(rules: Rules, number: int) -> bool:
    *_, last = play(rules, numbered_deal(number))
    return last.ending is not None and last.ending.outcome is Outcome.WIN


@cache
def pars() -> dict[int, int]:
    return with_pars("fair.txt") | with_pars("daily.txt") | with_pars("former.txt")


@cache
def offered() -> tuple[int, ...]:
    """Give the further deals, which are never a day's."""
    return tuple(with_pars("further.txt"))


@cache
def with_pars(name: str) -> dict[int, int]:
    numbers = list(map(int, Path(__file__).with_name(name).read_text().split()))
    return dict(zip(numbers[::2], numbers[1::2], strict=True))
