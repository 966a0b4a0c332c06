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
from simulation.rules import Outcome, Rules
from simulation.timeline import play

_DEALS = 999_999


def of_the_day(day: date) -> int:
    deals = tuple(_with_pars("daily.txt"))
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
