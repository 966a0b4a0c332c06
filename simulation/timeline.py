"""A whole game as a run of moments, for any rules. History lives here and not in the rules.

moment    the position after some number of steps, with the step that led to it
decision  a moment at which the player has more than one match to choose from
line      the choices made at the decisions, as digits: "21" is the second match, then the first.
          Past its last digit a line takes the first match, as the rule book does.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count
from string import ascii_letters, digits
from typing import NamedTuple

from simulation.cards import Card, as_deck
from simulation.game import Game, rules_of
from simulation.messages import InputError, quoted
from simulation.rules import Match, Outcome, Position, Rules, Step

RULE_BOOK_CHOICE = "1"
#: How a line writes each choice. Only a deck that is no real pack gets past the letters of English.
CHOICES = digits[1:] + ascii_letters + "".join(map(chr, range(0x100, 0x180)))


class Ending(NamedTuple):
    outcome: Outcome
    repeats: int | None = None  #: for a draw, the earlier step with the same position


class Moment(NamedTuple):
    number: int
    position: Position
    step: Step | None
    options: list[Match]  #: what may be taken now
    decisions: int  #: how many came before this moment
    ending: Ending | None

    def __repr__(self) -> str:
        outcome = f", {self.ending.outcome}" if self.ending else ""
        return f"<Moment: step {self.number}, {self.position.dealt} cards dealt{outcome}>"

    def __str__(self) -> str:
        return f"{self!r}\n{self.position}"

    def _repr_html_(self) -> str:
        return f"<p>{repr(self).strip('<>')}</p>{self.position._repr_html_()}"


Timeline = Sequence[Moment]


class History:
    """The positions that a game has been in."""

    def __init__(self) -> None:
        self.first_seen: dict[Hashable, int] = {}

    def visit(self, rules: Rules, position: Position, number: int) -> int | None:
        """Remember a position, and give the earlier step that it repeats, if any."""
        earlier = self.first_seen.setdefault(rules.key(position), number)
        return earlier if earlier != number else None


def play(
    rules: Game | Rules,
    deck: Iterable[Card | int] | Position,
    line: str = "",
    history: History | None = None,
) -> Iterator[Moment]:
    """Play a deck or a position to its end, and give each moment from step 0 on."""
    rules, history = rules_of(rules), history or History()
    if line and not rules.offers_choice:
        raise InputError("%(text)s is not a list of choices for these rules.", text=quoted(line))
    position = deck if isinstance(deck, Position) else rules.start(as_deck(deck))
    step, decisions = None, 0
    for number in count():
        options = rules.options(position)
        ending = None if options else ending_at(rules, position, number, history)
        yield Moment(number, position, step, options, decisions, ending)
        if ending:
            return
        if len(options) > 1:
            step = rules.take(position, chosen(options, line, decisions))
            decisions += 1
        elif options:
            step = rules.take(position, options[0])
        else:
            step = rules.deal(position)
        position = step.after


def ending_at(rules: Rules, position: Position, number: int, history: History) -> Ending | None:
    if outcome := rules.outcome(position):
        return Ending(outcome)
    earlier = history.visit(rules, position, number)
    return None if earlier is None else Ending(Outcome.DRAW, earlier)


def chosen(options: list[Match], line: str, decision: int) -> Match:
    digit = line[decision : decision + 1] or RULE_BOOK_CHOICE
    if digit not in CHOICES[: len(options)]:
        raise InputError("Choice %(number)d does not fit the deal.", number=decision + 1)
    return options[CHOICES.index(digit)]


def line_up_to(moment: Moment, line: str) -> str:
    """Exactly the choices that led to a moment."""
    return line[: moment.decisions].ljust(moment.decisions, RULE_BOOK_CHOICE)
