"""Comparing a solution's output with the judge's, a line at a time."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.formats import JudgeFormat
from simulation.game import Game
from simulation.judging.judge import Judged
from simulation.judging.pairing import Key, paired
from simulation.judging.words import numbered_lines
from simulation.rules import Outcome

#: A misreading is tried on these wrong decks first, and most fail there.
WITNESSES_KEPT = 6
_LONGEST_ANSWER = 200
#: So many decks are paired at once, which bounds the memory. The last few wait for the next lot.
_DECKS_AT_ONCE, _LOOKING_AHEAD, _LINES_AT_ONCE = 2_500, 250, 30_000
_LONGEST_STYLE = 12
#: What may follow an answer on its line: an aside, a comment or a time.
_REMARK = re.compile(
    r"\s(?:[(\[#].*|//.*|(?:[a-z]{2,7}[:= ]{1,2})?\d[\d.]{0,20} ?(?:ms|s|secs?|seconds)\s{0,9})\Z",
    re.IGNORECASE,
)


class Answer(NamedTuple):
    """A line of output that is not blank."""

    text: str
    after_blank: bool
    number: int = 0  #: of its line, where that is known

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
    #: The input's lines that are not blank, if that is known.
    input_lines: int = 0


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
    prefixed: Fault | None = None
    misworded: Fault | None = None
    shortest: Fault | None = None  #: of the wrong games
    #: For each outcome, the ways in which its counts are out. None is for any other fault.
    miscounts: dict[Outcome, set[int | None]] = field(default_factory=dict)
    from_zero: Fault | None = None
    #: For each deck so far, which of the lines that are not blank answers it, from 1, or else 0.
    answered_by: "array[int]" = field(default_factory=partial(array, "q"))
    #: The lines that are written as its answers are, whether or not a deck wants them.
    answer_like: int = 0
    last_answer_like: int = 0
    input_lines: int = 0

    @property
    def is_correct(self) -> bool:
        faults = self.layout, self.prefixed, self.misworded, self.first_missing, self.first_extra
        return not (self.wrong or self.from_zero or any(faults))


def meaning_of(line: str) -> list[str]:
    """A line's words and numbers, without its spacing, punctuation or letter case."""
    return re.findall(r"[^\W\d]+|-?\d+", line.casefold())


def answers_in(text: Iterable[str]) -> Iterator[Answer]:
    after_blank = False
    for number, line in numbered_lines(text):
        is_blank = not line or line.isspace()
        if not is_blank:
            yield Answer(line, after_blank, number)
        after_blank = is_blank


#: What stands beside an answer, and whether it has a colon. A debug line has its own.
_Style = tuple[str, bool] | None


class _Read(NamedTuple):
    """A line, and the answer in it."""

    count_: int  #: its place among the lines that are not blank, from 1
    line: Answer
    bare: Answer  #: with nothing beside it, and in the judge's words
    meaning: list[str]
    has_prefix: bool
    is_misworded: bool
    style: _Style


def _read(form: JudgeFormat, count: int, line: Answer, first_number: int = 1) -> _Read:
    end, remark = line.text[-_LONGEST_ANSWER:], None
    if not (found := form.answer.search(end)) and (remark := _REMARK.search(end)):
        found = form.answer.search(end[: remark.start()])
    text = found[0] if found else line.text[:_LONGEST_ANSWER]
    said, before = meaning_of(text), line.text[: found.start() - len(end)] if found else ""
    before += " remark" if found and remark else ""
    meaning = [form.synonyms.get(word, word) for word in said]
    is_misworded, prefix = meaning != said, meaning_of(before[:_LONGEST_ANSWER])
    if first_number != 1 and meaning and meaning[0].isdecimal():
        meaning[0] = str(int(meaning[0]) + 1 - first_number)
    bare = Answer(" ".join(meaning) if meaning != said else text, False)
    words = "".join("0" if word[-1].isdecimal() else word for word in prefix)[:_LONGEST_STYLE]
    style = (words, ":" in text) if found else None
    return _Read(count, line, bare, meaning, bool(prefix), is_misworded, style)


def _all_read(run: Run, first_number: int = 1) -> Iterator[_Read]:
    form = run.game.format
    return (_read(form, n, line, first_number) for n, line in enumerate(run.answers(), 1))


class _Habits(NamedTuple):
    """How a solution writes its answers."""

    styles: Set[_Style]
    first_number: int
    lines: int
    answer_like: int
    last_answer_like: int


def _habits(run: Run, keys: list[Key]) -> _Habits:
    """A style in which no right answer is written is that of debug lines, if any other has one."""
    known, is_numbered = set(keys), run.game.format.is_numbered
    from_zero = {(str(int(key[0]) - 1), *key[1:]) for key in keys} if is_numbered else set()
    styles: Counter[_Style] = Counter()
    right: dict[int, Counter[_Style]] = {0: Counter(), 1: Counter()}
    first_words: dict[_Style, list[str]] = {}
    latest: dict[_Style, int] = {}
    for read in _all_read(run):
        styles[read.style] += 1
        latest[read.style] = read.count_
        first_words.setdefault(read.style, read.meaning[:1])
        for first_number, answers in ((0, from_zero), (1, known)):
            if read.style and tuple(read.meaning) in answers:
                right[first_number][read.style] += 1
    lines, others = styles.total(), styles.pop(None, 0)
    if not styles:
        # If nothing looks like an answer, every line has to do.
        return _Habits({None}, 1, lines, 0, 0)
    best = min(styles, key=lambda style: (style != ("", True), abs(styles[style] - len(keys))))
    starts_at_zero = is_numbered and not right[1] and first_words[best] == ["0"]
    first_number = int(not (starts_at_zero or right[0].total() > right[1].total()))
    chosen = set(right[first_number]) or {best}
    if lines - others == len(keys) and all(styles[s] == 1 for s in styles.keys() - chosen):
        chosen = set(styles)
    count, last = sum(styles[style] for style in chosen), max(latest[style] for style in chosen)
    return _Habits(chosen, first_number, lines, count, last)


def _in_pairs(
    game: Game, truth: Iterator[tuple[Judged, str, Key]], reads: Iterator[_Read]
) -> Iterator[tuple[tuple[Judged, str, Key], _Read | None]]:
    decks: list[tuple[Judged, str, Key]] = []
    lines: list[_Read] = []
    while decks := [*decks, *islice(truth, _DECKS_AT_ONCE - len(decks))]:
        is_last = len(decks) < _DECKS_AT_ONCE
        lines += islice(reads, (_LINES_AT_ONCE if is_last else _DECKS_AT_ONCE) - len(lines))
        theirs = [tuple(read.meaning) for read in lines]
        pairs = paired([key for _, _, key in decks], theirs, game.format.is_numbered)
        settled = len(decks) - (0 if is_last else _LOOKING_AHEAD)
        if pairs and len(lines) == _DECKS_AT_ONCE and not is_last:
            # Its lines ran out for this lot, and the decks after them may yet have theirs.
            settled = min(settled, max(pairs) + 1)
        for at in range(settled):
            yield decks[at], lines[pairs[at]] if at in pairs else None
        del lines[: max((pairs[at] + 1 for at in pairs if at < settled), default=0)]
        del decks[:settled]


def compare(run: Run) -> Comparison:
    lines = ((one, run.game.format.line(one.number, one.result)) for one in run.truth())
    truth = ((one, line, tuple(meaning_of(line))) for one, line in lines)
    first = list(islice(truth, _DECKS_AT_ONCE))
    habits = _habits(run, [key for _, _, key in first])
    reads = (one for one in _all_read(run, habits.first_number) if one.style in habits.styles)
    seen = Comparison(
        answers=habits.lines,
        answer_like=habits.answer_like,
        last_answer_like=habits.last_answer_like,
        input_lines=run.input_lines,
    )
    for (judged, expected, _key), read in _in_pairs(run.game, chain(first, truth), reads):
        seen.decks += 1
        seen.answered_by.append(read.count_ if read else 0)
        if not read:
            seen.first_missing = seen.first_missing or judged
            continue
        seen.gaps.update(range(seen.last_answered + 1, judged.number))
        if not habits.first_number:
            seen.from_zero = seen.from_zero or Fault(judged, expected, read.line)
        _note(seen, run.game, judged, expected, read)
    _note_extra_lines(run, seen)
    return seen


def _note_extra_lines(run: Run, seen: Comparison) -> None:
    used = filter(None, seen.answered_by)
    following = next(used, 0)
    for count, line in enumerate(run.answers(), 1):
        if count == following:
            following = next(used, 0)
        else:
            seen.first_extra, seen.first_extra_line = line, line.number
            return


def _note(seen: Comparison, game: Game, judged: Judged, expected: str, read: _Read) -> None:
    seen.last_answered = judged.number
    printed, miscounts = (
        Fault(judged, expected, read.line),
        seen.miscounts.setdefault(judged.result.outcome, set()),
    )
    if read.has_prefix:
        seen.prefixed = seen.prefixed or printed
    if read.is_misworded:
        seen.misworded = seen.misworded or printed
    if read.line[:2] == (expected, False) or read.meaning == meaning_of(expected):
        seen.right += 1
        miscounts.add(0)
        if read.line[:2] != (expected, False) and not (
            read.has_prefix or read.is_misworded or seen.from_zero
        ):
            seen.layout = seen.layout or printed
        return
    fault = Fault(
        judged,
        expected,
        read.bare if read.has_prefix or read.is_misworded or seen.from_zero else read.line,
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
        for count, line in as_printed(run, seen):
            yield (
                _read(run.game.format, count, line, int(not seen.from_zero)).bare if count else line
            )

    return run._replace(answers=answers)


def as_printed(run: Run, seen: Comparison) -> Iterator[tuple[int, Answer]]:
    """For each deck up to the last that has one, its line and that line's place, or else 0."""
    lines = enumerate(run.answers(), 1)
    for wanted in seen.answered_by[: seen.last_answered]:
        yield next(one for one in lines if one[0] == wanted) if wanted else (0, Answer("", False))
