"""Each date has its round, whose number is the date written as 20270131."""

from contextlib import suppress
from datetime import date

from flask import request

from webapp.web.language import _
from webapp.web.params import whole_number


def round_number_of(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


def date_of(number: int) -> date | None:
    if 2000_00_00 < number < 2200_00_00:
        with suppress(ValueError):
            return date(number // 10_000, number // 100 % 100, number % 100)
    return None


def date_name(day: date) -> str:
    # Babel could write it, but its tables take 5 MB in every process, for each language.
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]
    return _("%(month)s %(day)d, %(year)d", month=month, day=day.day, year=day.year)


def round_name(number: int) -> str:
    day = date_of(number)
    return date_name(day) if day else _("Round %(number)d", number=number)


def weekday_of(day: date) -> str:
    return _("M T W T F S S").split()[day.weekday()]


def visitors_date() -> date:
    """A page gives its own date as `today`, which may not be the server's."""
    return date_of(whole_number(request.values.get("today", "")) or 0) or date.today()
