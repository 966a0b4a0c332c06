"""Many outputs for one input, a row for each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simulation.game import Game
from simulation.judging.check import Comparison, Run, answers_in, compare
from simulation.judging.diagnosis import diagnose
from simulation.judging.judge import Judged
from simulation.messages import Message

#: Replaying every deck for every wrong output would take minutes.
_DECKS_REPLAYED = 300

_CORRECT = Message("Correct")
UNREADABLE = Message("Cannot be read")
TOO_LARGE = Message("Too large")
HEADINGS = (
    Message("File"),
    Message("Verdict"),
    Message("Decks right"),
    Message("First wrong deck"),
    Message("Misreading"),
)


class Mark(NamedTuple):
    name: str
    verdict: Message
    right: int = 0
    first_wrong: int | None = None
    misreading: Message | None = None

    @property
    def is_correct(self) -> bool:
        return self.verdict.template == _CORRECT.template


def mark(game: Game, truth: Sequence[Judged], name: str, output: str) -> Mark:
    if not output.strip():
        return Mark(name, Message("Empty file"))
    if "\0" in output:
        return Mark(name, Message("Binary file, not text"))
    run = Run(
        game,
        lambda: (one.deck for one in truth),
        lambda: truth,
        lambda: answers_in([output]),
        _DECKS_REPLAYED,
    )
    seen = compare(run)
    found = diagnose(run, seen) or []
    misreading = found[0].misreading.name if found else None
    faulty = [*(fault.judged for fault in seen.witnesses[:1]), *filter(None, [seen.first_missing])]
    return Mark(
        name,
        _verdict(seen),
        seen.right,
        min((one.number for one in faulty), default=None),
        Message("Unclear: use the test pack") if len(found) > 1 else misreading,
    )


def _verdict(seen: Comparison) -> Message:
    if seen.wrong:
        return Message("Wrong answer")
    if seen.first_missing:
        return Message("Missing lines")
    if seen.first_extra:
        return Message("Extra lines")
    return _CORRECT if seen.is_correct else Message("Written differently")


def commonest(marks: Iterable[Mark]) -> list[tuple[Message, int]]:
    """The misreadings, and how many outputs have each."""
    found = [one.misreading for one in marks if one.misreading]
    by_name = {str(misreading): misreading for misreading in found}
    return [(by_name[name], count) for name, count in Counter(map(str, found)).most_common()]


def as_text_cell(name: str) -> str:
    """A spreadsheet would take a name such as =1+1.txt for a formula."""
    return f"'{name}" if name.lstrip()[:1] in set("=+-@") or name[:1] in set("\t\r") else name
