"""The parts of links and forms: reading what people put there, and writing a query."""

import re
from urllib.parse import urlencode

from simulation.deals import LAST_DEAL, no_such_deal
from simulation.letters import in_plain_forms
from simulation.messages import InputError, quoted

#: Plain digits, or digits in threes: 10000, 10,000 or 10 000.
NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}(?:[, _][0-9]{3})+")
MOST_DIGITS = 30


def whole_number(text: str) -> int | None:
    """A number as people type it. One too long to matter counts as a merely huge one."""
    text = in_plain_forms(text).strip()
    if not NUMBER.fullmatch(text):
        return None
    return int(re.sub("[, _]", "", text).lstrip("0")[:MOST_DIGITS] or 0)


def deal_number(text: str) -> int:
    number = whole_number(text.lower().strip().removeprefix("deal").strip().removeprefix("#"))
    if number is None or not 1 <= number <= LAST_DEAL:
        raise no_such_deal(text)
    return number


def step_number(text: str, last: int) -> int:
    """The step that a link asks for. A step past the end is the end."""
    number = last if text.lower() == "end" else whole_number(text or "0")
    if number is None:
        raise InputError(
            '%(text)s is not a step. A step is a whole number from 0, or "end".', text=quoted(text)
        )
    return min(number, last)


def with_query(path: str, /, **query: object) -> str:
    """Write a link, leaving out those parts of the query that are empty."""
    parts = urlencode({name: value for name, value in query.items() if value != ""})
    return f"{path}?{parts}" if parts else path
