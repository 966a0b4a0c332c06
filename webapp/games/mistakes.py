"""The kinds of wrong answer, in plain words."""

from typing import NamedTuple

from simulation.messages import Message
from simulation.playing.drills.drill import Mistake


class Explained(NamedTuple):
    words: Message
    scene: str  #: of the lesson, if one shows it


TEN_TWENTY_THIRTY_MISTAKES = {
    Mistake.MISSED: Explained(Message("Missing a match that was there"), "first-two-and-last"),
    Mistake.SUM_IS_OFF: Explained(
        Message("Cards that do not total 10, 20 or 30"), "first-two-and-last"
    ),
    Mistake.COURT_BY_RANK: Explained(
        Message("Counting a jack, queen or king as more than 10"), "dealing"
    ),
    Mistake.NO_PATTERN: Explained(
        Message("The right total, but not at the pile's ends"), "last-three"
    ),
    Mistake.NOT_FIRST: Explained(Message("A match, but not the first by the rules"), "priority"),
}
SHUFFLING_PATIENCE_MISTAKES = {
    Mistake.MISSED: Explained(Message("Missing a match that was there"), "pair"),
    Mistake.SUM_IS_OFF: Explained(Message("Two cards that do not total 11"), "pair"),
    Mistake.NO_PATTERN: Explained(Message("Cards that are no pair"), "pair"),
    Mistake.COURT_AS_TEN: Explained(Message("Counting a court card as ten"), "court"),
    Mistake.NO_COURT_SET: Explained(Message("Court cards that are not a full set"), "court"),
    Mistake.NOT_FIRST: Explained(
        Message("A match, but not the first by the rules"), "earliest-pile"
    ),
}
IN_EITHER_GAME = {kind: one.words for kind, one in SHUFFLING_PATIENCE_MISTAKES.items()} | {
    Mistake.SUM_IS_OFF: Message("Cards that do not make the total"),
    Mistake.NO_PATTERN: Message("Cards that the rules do not take"),
    Mistake.COURT_BY_RANK: TEN_TWENTY_THIRTY_MISTAKES[Mistake.COURT_BY_RANK].words,
}
