"""The score of a win. A challenge's link carries one, and a stored game keeps its best."""

from typing import NamedTuple

from simulation import limits
from simulation.rules import Outcome
from simulation.timeline import Ending
from webapp.tables.deal import Deal
from webapp.web.language import _
from webapp.web.params import whole_number

#: A race's target times for gold, silver and bronze, as seconds for each match.
_TARGETS = (2, 3, 5)
HIGHEST_COUNT = 9_999
LONGEST_SECONDS = 24 * 60 * 60


class Score(NamedTuple):
    cards: int
    chances: int
    slips: int
    hints: int
    seconds: int

    @property
    def time(self) -> str:
        return minutes_and_seconds(self.seconds)


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def measure(score: Score, deal: Deal) -> int:
    """Give the one number that decides between wins: a race's seconds, or else the cards dealt."""
    return score.seconds if deal.presenter.is_a_race else score.cards


def targets(deal: Deal) -> list[int]:
    """Give the seconds in which a race earns gold, silver and bronze, if it can be won."""
    if not deal.presenter.is_a_race:
        return []
    timeline = deal.with_line("").timeline
    matches, is_won = len(timeline.matches), timeline[-1].ending == Ending(Outcome.WIN)
    return [matches * seconds for seconds in _TARGETS if matches and is_won]


def medal(score: Score, deal: Deal) -> int | None:
    """Give 0 for gold, 1 for silver and 2 for bronze."""
    return next((at for at, most in enumerate(targets(deal)) if score.seconds <= most), None)


def medal_names() -> list[str]:
    return [_("Gold"), _("Silver"), _("Bronze")]


def score_in(text: str, deal: Deal) -> Score | None:
    """Read a score, or only its measure. One that this deal could not give is none."""
    numbers = [n for part in text.split("-") if (n := whole_number(part)) is not None]
    if len(numbers) not in (1, len(Score._fields)) or text.count("-") != len(numbers) - 1:
        return None
    if len(numbers) > 1:
        score = Score(*numbers)
    elif deal.presenter.is_a_race:
        score = Score(len(deal.deck), 0, 0, 0, seconds=numbers[0])
    else:
        score = Score(numbers[0], 0, 0, 0, 0)
    counts = {} if deal.position else deal.presenter.possible_facts(Outcome.WIN)
    is_possible = (
        (deal.par or 1) <= score.cards <= limits.STEPS_ON_TABLE
        and score.cards in counts.get("dealt", [score.cards])
        and max(score.chances, score.slips, score.hints) <= HIGHEST_COUNT
        and score.seconds <= LONGEST_SECONDS
    )
    return score if is_possible else None
