"""The lines of an output that look like answers, and how each is written."""

import re
from collections.abc import Container
from functools import cache
from typing import NamedTuple

from simulation import limits
from simulation.formats import JudgeFormat

#: An answer's words and numbers, without its spacing, punctuation, letter case or deck number.
Meaning = tuple[str, ...]

_LONGEST_LINE = 400
_LONGEST_LABEL = 20
#: A line that calls itself one of these is not the program's answer.
_DISOWNED = re.compile(r"expect|debug|dbg|trace|correct|should|want")
#: A prompt with no line end runs into the answer after it.
_PROMPT = re.compile(r"enter|input|输入")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_USUAL_LABELS = {"", "#", "case", "deck", "game", "test", "testcase"}


class Style(NamedTuple):
    """How an answer is written. A program's debug lines differ from its answers in this."""

    label: str  #: the letters before it, or "#" where only digits or signs are
    has_remark: bool  #: after it
    is_spelt_as_judge: bool  #: in letter case, and with a colon

    @property
    def is_usual(self) -> bool:
        """Whether programs often write their answers so."""
        return self.label in _USUAL_LABELS


OWN_STYLE = Style("", False, True)


class Answer(NamedTuple):
    line: str
    bare: str  #: without its label or remark
    meaning: Meaning
    deck: int | None  #: the number that it gives
    style: Style
    is_exact: bool  #: whether the judge would write it just so
    is_impossible: bool

    @property
    def cards(self) -> int:
        """The count that ends the answer, which no replay need go past."""
        last = "".join(self.meaning[-1:])
        return min(int(last[:9]), limits.CARDS_PER_DECK) if last.isdecimal() else 0


class Printed(NamedTuple):
    number: int  #: of its line, from 1
    answer: Answer


def lines_of(output: str) -> list[str]:
    """Split an output into lines. On Windows, a program that prints CRLF itself writes CRCRLF."""
    return re.split(r"\r{0,2}\n|\r", output) if "\r" in output else output.split("\n")


def answers_in(form: JudgeFormat, lines: list[str], judges: Container[str] = ()) -> list[Printed]:
    """Find the lines that look like answers. One of the judge's own lines always does."""
    read = cache(
        lambda line: judges_answer(form, line) if line in judges else answer_in(form, line)
    )
    return [Printed(number, one) for number, one in enumerate(map(read, lines), 1) if one]


def answer_in(form: JudgeFormat, line: str) -> Answer | None:
    if len(line) > _LONGEST_LINE or not (found := form.answer.search(_COLOUR.sub("", line))):
        return None
    bare, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    label = "".join(filter(str.isalpha, before)).casefold()
    # A remark such as "expected 154" is about an answer, but "expected" alone names the line.
    name = label if any(map(str.isdecimal, after)) else label + after.casefold()
    if _DISOWNED.search(name) or form.answer.search(after):
        return None
    deck = found.groupdict().get("deck")
    style = Style(
        "" if _PROMPT.search(label) else label[:_LONGEST_LABEL] or "#" * bool(before.strip()),
        bool(after.strip()),
        ":" in bare and not (bare.islower() or bare.isupper()),
    )
    return Answer(
        line,
        bare,
        meaning_of(form, bare[len(deck or "") :]),
        int(deck) if deck else None,
        style,
        bool(form.exact.fullmatch(line)),
        bool(form.impossible.fullmatch(bare)),
    )


def judges_answer(form: JudgeFormat, line: str) -> Answer:
    """Read a line that the format itself wrote, even if its pattern would not find it."""
    return answer_in(form, line) or Answer(
        line, line, meaning_of(form, line), None, OWN_STYLE, True, False
    )


def meaning_of(form: JudgeFormat, text: str) -> Meaning:
    words = re.findall(r"[^\W\d]+|-?\d+", text.casefold())
    return tuple(filter(None, (form.synonyms.get(word, word) for word in words)))
