"""A game as one line a step, made for `diff`. docs/command-line.md gives the format."""

from collections.abc import Iterable, Iterator

from simulation.formats import JudgeFormat
from simulation.rules import Position
from simulation.timeline import Moment


def written(form: JudgeFormat, position: Position) -> str:
    piles = " | ".join(form.words(pile) or "-" for pile in position.piles)
    return f"{piles or '-'} ; {form.words(position.hand) or '-'}"


def trace(form: JudgeFormat, moments: Iterable[Moment]) -> Iterator[str]:
    return (f"{moment.number}: {written(form, moment.position)}" for moment in moments)
