"""An answer is a whole line in the judge's own form, spacing aside. No other line ever is."""

import re
from typing import NamedTuple

from simulation import limits
from simulation.formats import JudgeFormat
from simulation.judging.words import LINE_END

_A_WORD_NUMBER_OR_SIGN = re.compile(r"[A-Za-z]+|[0-9]+|\S")

#: What is left of a line when its spacing is put aside.
Words = tuple[str, ...]


class Answer(NamedTuple):
    line: str
    words: Words
    result: Words  #: its words without any number of its deck

    @property
    def cards(self) -> int:
        """The count that ends the answer, which no replay need go past."""
        last = "".join(self.words[-1:])
        return min(int(last[:9]), limits.CARDS_PER_DECK) if last.isdecimal() else 0


def lines_of(output: str) -> list[str]:
    return LINE_END.split(output) if "\r" in output else output.split("\n")


def words_of(line: str) -> Words:
    return tuple(_A_WORD_NUMBER_OR_SIGN.findall(line))


def answer_of(form: JudgeFormat, line: str) -> Answer:
    """Read a line that is known to be an answer."""
    found, words = form.answer.fullmatch(line), words_of(line)
    return Answer(line, words, words[1:] if found and "deck" in found.groupdict() else words)
