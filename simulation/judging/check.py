"""Comparing a solution's output with the judge's, a line at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.game import Game
from simulation.judging.alignment import LONGEST_GAP, aligned
from simulation.judging.judge import Judged
from simulation.judging.words import numbered_lines
from simulation.rules import Outcome

#: A misreading is tried on these wrong decks first, and most fail there.
WITNESSES_KEPT = 6
_LONGEST_ANSWER = 200


class Answer(NamedTuple):
    """A line of output that is not blank."""

    text: str
    after_blank: bool

    @property
    def meaning(self) -> list[str]:
        return meaning_of(self.text)

    @property
    def cards(self) -> int:
        """The count that ends the line, which no replay need go past."""
        last = "".join(self.meaning[-1:])
        return min(int(last[:9]), limits.CARDS_PER_DECK) if last.isdecimal() else 0


class Run(NamedTuple):
    """An input and an output. Each is read more than once and neither is kept, being any size."""

    game: Game
    decks: Callable[[], Iterable[Cards]]
    truth: Callable[[], Iterable[Judged]]
    answers: Callable[[], Iterable[Answer]]
    #: If set, a misreading is confirmed on only so many decks, and the first few that are wrong.
    sample: int | None = None


class Fault(NamedTuple):
    judged: Judged
    expected: str
    answer: Answer


@dataclass
class Comparison:
    decks: int = 0
    answers: int = 0  #: lines that are not blank
    wrong: int = 0
    witnesses: list[Fault] = field(default_factory=list)
    layout: Fault | None = None
    first_missing: Judged | None = None
    first_extra: Answer | None = None
    first_extra_line: int = 0
    right: int = 0
    #: The last deck with a line, and those before it with none.
    last_answered: int = 0
    gaps: set[int] = field(default_factory=set)
    #: Lines that look like answers, but belong to no deck.
    spare_lines: set[int] = field(default_factory=set)
    prefixed: Fault | None = None
    misworded: Fault | None = None
    shortest: Fault | None = None  #: of the wrong games
    #: For each outcome, the ways in which its counts are out. None is for any other fault.
    miscounts: dict[Outcome, set[int | None]] = field(default_factory=dict)

    @property
    def is_correct(self) -> bool:
        faults = self.layout, self.prefixed, self.misworded, self.first_missing, self.first_extra
        return not (self.wrong or any(faults))


def meaning_of(line: str) -> list[str]:
    """A line's words and numbers, without its spacing, punctuation or letter case."""
    return re.findall(r"[^\W\d]+|-?\d+", line.casefold())


def answers_in(text: Iterable[str]) -> Iterator[Answer]:
    after_blank = False
    for number, line in numbered_lines(text):
        is_blank = not line or line.isspace()
        if not is_blank:
            answer = _Numbered(line, after_blank)
            answer.number = number
            yield answer
        after_blank = is_blank


class _Numbered(Answer):
    """One that knows its line."""

    number = 0


class _Read(NamedTuple):
    """A line, and the answer in it."""

    number: int
    line: Answer
    bare: Answer  #: with nothing before it, and in the judge's words
    meaning: list[str]
    has_prefix: bool
    is_misworded: bool


def _read(run: Run, on_other_line: Callable[[int, Answer], object]) -> Iterator[_Read]:
    """The answers among the lines. If nothing looks like one, every line has to do."""
    form = run.game.format
    has_any = any(form.answer.search(line.text[-_LONGEST_ANSWER:]) for line in run.answers())
    for count, line in enumerate(run.answers(), 1):
        number, tail = getattr(line, "number", count), line.text[-_LONGEST_ANSWER:]
        found = form.answer.search(tail)
        if has_any and not found:
            on_other_line(number, line)
            continue
        text = found[0] if found else line.text
        said = meaning_of(text)
        meaning = [form.synonyms.get(word, word) for word in said]
        is_misworded = meaning != said
        has_prefix = len(text) < len(line.text) and bool(meaning_of(line.text[: -len(text)]))
        bare = Answer(" ".join(meaning) if is_misworded else text, False)
        yield _Read(number, line, bare, meaning, has_prefix, is_misworded)


def compare(run: Run) -> Comparison:
    seen = Comparison()

    def extra(number: int, line: Answer) -> None:
        seen.answers += 1
        if not seen.first_extra or number < seen.first_extra_line:
            seen.first_extra, seen.first_extra_line = line, number

    truth = ((one, run.game.format.line(one.number, one.result)) for one in run.truth())
    pairs = aligned(
        truth, _read(run, extra), lambda one: meaning_of(one[1]), lambda one: one.meaning
    )
    unanswered: list[int] = []
    for expected, read in pairs:
        seen.decks += expected is not None
        if expected and read:
            seen.gaps.update(unanswered)
            unanswered.clear()
            _note(seen, run.game, *expected, read)
        elif expected:
            seen.first_missing = seen.first_missing or expected[0]
            unanswered += [expected[0].number] * (len(unanswered) < LONGEST_GAP)
        elif read:
            seen.spare_lines.add(read.number)
            extra(read.number, read.line)
    return seen


def _note(seen: Comparison, game: Game, judged: Judged, expected: str, read: _Read) -> None:
    seen.answers += 1
    seen.last_answered = judged.number
    as_printed, miscounts = (
        Fault(judged, expected, read.line),
        seen.miscounts.setdefault(judged.result.outcome, set()),
    )
    if read.has_prefix:
        seen.prefixed = seen.prefixed or as_printed
    if read.is_misworded:
        seen.misworded = seen.misworded or as_printed
    if read.line == (expected, False) or read.meaning == meaning_of(expected):
        seen.right += 1
        miscounts.add(0)
        if read.line != (expected, False) and not (read.has_prefix or read.is_misworded):
            seen.layout = seen.layout or as_printed
        return
    fault = Fault(
        judged, expected, read.bare if read.has_prefix or read.is_misworded else read.line
    )
    seen.wrong += 1
    if seen.wrong <= WITNESSES_KEPT:
        seen.witnesses.append(fault)
    if not seen.shortest or judged.result.dealt < seen.shortest.judged.result.dealt:
        seen.shortest = fault
    miscounts.add(_miscount(game, fault))


def _miscount(game: Game, fault: Fault) -> int | None:
    number, _, result = fault.judged
    out_by = fault.answer.cards - Answer(fault.expected, False).cards
    recounted = game.format.line(number, result._replace(dealt=result.dealt + out_by))
    return out_by if meaning_of(recounted) == fault.answer.meaning else None


def answered(run: Run, seen: Comparison) -> Run:
    """The same run with one bare answer for each deck, and an empty one where it had none."""

    def answers() -> Iterator[Answer]:
        lines = (one for one in _read(run, lambda *_: None) if one.number not in seen.spare_lines)
        for number in range(1, seen.last_answered + 1):
            yield Answer("", False) if number in seen.gaps else next(lines).bare

    return run._replace(answers=answers)
