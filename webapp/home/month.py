"""The month that the home page's calendar shows."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from webapp.rounds.days import date_of, round_number_of
from webapp.web.language import _


class Month(NamedTuple):
    picked: date
    today: date

    @property
    def name(self) -> str:
        names = _(
            "January February March April May June July August September October November December"
        )
        month = names.split()[self.picked.month - 1]
        return _("%(month)s %(year)d", month=month, year=self.picked.year)

    @property
    def days(self) -> list[date]:
        """Whole weeks, from a Monday."""
        return list(Calendar().itermonthdates(self.picked.year, self.picked.month))

    def offers(self, day: date) -> bool:
        return day.month == self.picked.month and day <= self.today

    @property
    def earlier(self) -> date | None:
        """The last day of the month before."""
        return date_of(round_number_of(self.picked.replace(day=1) - timedelta(1)))

    @property
    def later(self) -> date | None:
        """The first day of the month after, once it has come."""
        first = (self.picked.replace(day=28) + timedelta(4)).replace(day=1)
        return first if first <= self.today else None
