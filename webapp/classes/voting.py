"""At a free choice the room votes between the matches, and the winner is played."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from simulation.playing.choices import is_a_choice
from simulation.rules import Match
from simulation.timeline import CHOICES, line_up_to
from webapp.games.names import added
from webapp.tables.asking import OPEN
from webapp.tables.stepping import at_step
from webapp.tables.table import Table
from webapp.tables.taps import write_places


class Candidate(NamedTuple):
    digit: str
    cards: str  #: as a tap names them
    words: str
    where: str
    votes: int
    is_played: bool


def ballot(table: Table, answers: Counter[str]) -> list[Candidate]:
    """List the matches of a question that is a free choice, and none for any other."""
    if not (table.asked and table.asked.is_a_choice):
        return []
    asked, votes = table.asked, Counter[str]()
    for answer, students in answers.items():
        votes[asked.written(answer)] += students

    def candidate(digit: str, match: Match) -> Candidate:
        cards, where = write_places(match.places), table.presenter.match_name(table.moment, match)
        return Candidate(
            digit, cards, added(match.cards), where, votes[cards], match == table.answer
        )

    return list(map(candidate, CHOICES, table.moment.options))


def as_decided(table: Table, answers: Counter[str]) -> Table:
    """Have a choice take the match with most votes. In a tie, the one that it took before stays."""
    candidates = ballot(table, answers)
    winner = max(candidates, key=lambda one: (one.votes, one.is_played), default=None)
    # A lesson's scenes keep to their own deals.
    if not winner or winner.is_played or table.lesson:
        return table
    deal = table.deal.with_line(line_up_to(table.moment, table.deal.line) + winner.digit)
    return at_step(replace(table, deal=deal), table.step, table.ask)


def putting_it_to_them(table: Table) -> Table:
    """Open the vote, where a step has come to a real choice."""
    is_due = table.deal.has_choices and is_a_choice(table.deal.rules, table.moment)
    return (
        at_step(table, table.step, OPEN) if is_due and not (table.asked or table.lesson) else table
    )
