"""The score of a win. A challenge's link carries one, and a stored game keeps its best."""

from typing import NamedTuple

from simulation import limits
from simulation.rules import Outcome
from webapp.tables.deal import Deal
from webapp.web.params import whole_number

HIGHEST_COUNT = 9_999
LONGEST_SECONDS = 24 * 60 * 60


class Score(NamedTuple):
    cards: int
    chances: int
    slips: int
    hints: int
    seconds: int

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @property
    def time(self) -> str:
        return minutes_and_seconds(self.seconds)


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def score_in(text: str, deal: Deal) -> Score | None:
    """Read a score. Anyone can write a link, so one that this deal could not give is none."""
    numbers = [n for part in text.split("-") if (n := whole_number(part)) is not None]
    if len(numbers) != len(Score._fields) or text.count("-") != len(numbers) - 1:
        return None
    score = Score(*numbers)
    counts = {} if deal.position else deal.presenter.possible_facts(Outcome.WIN)
    is_possible = (
        (deal.par or 1) <= score.cards <= limits.STEPS_ON_TABLE
        and score.cards in counts.get("dealt", [score.cards])
        and max(score.chances, score.slips, score.hints) <= HIGHEST_COUNT
        and score.seconds <= LONGEST_SECONDS
    )
    return score if is_possible else None
