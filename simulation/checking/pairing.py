"""Which line answers which deck, or why that cannot be told.

Lines are chosen by their style, their number and the decks that they name. Their being right never
chooses between them. It only casts doubt on a choice, or shows which decks have no line.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import comb
from operator import ne
from typing import NamedTuple

from simulation.checking.answers import OWN_STYLE, Meaning, Printed, Style
from simulation.checking.key import AnswerKey
from simulation.messages import InputError, Message

NO_ANSWERS = Message("No line looks like an answer.")
#: A wrong answer is the same as some given deck's less often than once in so many.
_ODDS_OF_A_FLUKE = 20
#: So many decks are enough to see that answers have slipped by a line.
_DECKS_LOOKED_AT = 12

Styles = dict[Style, list[Printed]]


class Pairing(NamedTuple):
    taken: list[Printed]  #: the lines that are most like the program's answers
    by_deck: Sequence[Printed | None] = ()  #: empty, where there is doubt
    doubt: Message | None = None


def paired(key: AnswerKey, output: list[str], found: list[Printed]) -> Pairing:
    possible = [one for one in found if not one.answer.is_impossible]
    styles: Styles = defaultdict(list)
    for one in possible:
        styles[one.answer.style].append(one)
    likely = [lines for style, lines in styles.items() if style.is_usual] or [*styles.values()]
    main = styles.get(OWN_STYLE) or max(likely, key=len, default=[])
    for reading in _readings(possible, likely, main, len(key)):
        for lines in (reading, _with_impossible(reading, found)):
            is_whole = len(lines) == len(key) and not _leaves_a_rival(lines, styles, found)
            if is_whole and _is_in_step(key, lines):
                return Pairing(lines, lines)
    by_deck = _with_gaps(key, main) if 0 < len(main) < len(key) else []
    if by_deck and not (
        _leaves_a_rival(main, styles, found)
        or _may_fill_gaps(key, by_deck, styles, possible)
        or _gap_holds_its_answer(key, by_deck, output)
    ):
        return Pairing(main, by_deck)
    return Pairing(main, doubt=_doubt(key, main, len(styles)))


def _readings(
    possible: list[Printed], likely: list[list[Printed]], main: list[Printed], decks: int
) -> Iterator[list[Printed]]:
    """Give the sets of lines that may be its answers, those most like the judge's first."""
    own = [one for one in possible if one.answer.style == OWN_STYLE]
    yield [one for one in own if one.answer.is_exact]
    yield own
    near = [lines for lines in likely if decks / 2 < len(lines) < 2 * decks]
    if not own and len(near) == 1:
        yield near[0]
    # A program may have a way of its own to write each outcome.
    outcomes = set(map(_outcome, main))
    others = [
        one for one in possible if one.answer.style.is_usual and _outcome(one) not in outcomes
    ]
    if len(near) < 2:
        yield sorted([*main, *others])


def _outcome(one: Printed) -> str:
    return "".join(filter(str.isalpha, one.answer.meaning[:1]))


def _with_impossible(lines: list[Printed], found: list[Printed]) -> list[Printed]:
    """Add the impossible answers that are written as these are, since they may be wrong ones."""
    styles = {one.answer.style for one in lines} or {OWN_STYLE}
    alike = (one for one in found if one.answer.is_impossible and one.answer.style in styles)
    return sorted([*lines, *(i for i in alike if i.answer.is_exact or i.answer.style != OWN_STYLE)])


def _leaves_a_rival(lines: list[Printed], styles: Styles, found: list[Printed]) -> bool:
    """Say whether other lines could as well be the answers, and these be the noise."""
    taken, said = {one.number for one in lines}, [one.answer.meaning for one in lines]
    # Even impossible answers outweigh lines with a label that answers seldom have.
    is_odd = not any(one.answer.style.is_usual for one in lines)
    is_nonsense = all(one.answer.is_impossible for one in lines)
    own = styles.get(OWN_STYLE) or [
        one for one in found if one.answer.is_exact or (is_odd and one.answer.style.is_usual)
    ]
    for style, written in (styles | {OWN_STYLE: own}).items():
        others = [one for one in written if one.number not in taken]
        numbers = [one.answer.deck for one in others if one.answer.deck is not None]
        is_likelier = is_nonsense or (written is styles.get(OWN_STYLE) and not numbers)
        fewest = 0 if is_likelier else len(lines) / 2
        could_be = style.is_usual and fewest < len(others) <= len(lines)
        if could_be and _are_rising(numbers) and [one.answer.meaning for one in others] != said:
            return True
    return False


def _are_rising(numbers: list[int]) -> bool:
    return all(one < other for one, other in pairwise(numbers))


def _is_in_step(key: AnswerKey, lines: list[Printed]) -> bool:
    """Check a line for each deck, where a stray line could be making up for a missing one."""
    firsts = {one.answer.deck - at for at, one in enumerate(lines) if one.answer.deck is not None}
    if firsts and firsts != {0}:
        return firsts == {1}
    said = [one.answer.meaning for one in lines]
    if _has_slipped(said, key.meanings):
        return False
    faults, has_slipped = key.faults([one.answer for one in lines]), False
    # Past the limit on replays, the right answers alone have to show a slip.
    with suppress(InputError):
        for misreading in key.game.misreadings:
            others = (f for f in faults if not key.gives(misreading, f.judged.number, f.answer))
            if not (first := next(others, None)):
                return True
            start = first.judged.number - 1
            near = lines[start : start + _DECKS_LOOKED_AT]
            most = max(one.answer.cards for one in near)
            misread = [key.misread(misreading, start + n + 1, most) for n in range(len(near))]
            has_slipped |= _has_slipped([one.answer.meaning for one in near], misread)
    return not has_slipped


def _has_slipped(said: list[Meaning], meant: list[Meaning]) -> bool:
    """Say whether moving lines would mend at least half of those that differ."""
    different = sum(map(ne, said, meant))
    return different > 1 and 2 * (len(said) - _in_common(said, meant)) <= different


def _in_common(said: list[Meaning], meant: list[Meaning]) -> int:
    from rapidfuzz.distance import LCSseq  # here, since the server itself never needs it

    return LCSseq.similarity(said, meant)


def _with_gaps(key: AnswerKey, lines: list[Printed]) -> list[Printed | None]:
    """Place too few lines by their deck numbers or, if all are right, by what they say."""
    numbers = [one.answer.deck for one in lines if one.answer.deck is not None]
    places = _by_number(numbers, len(key)) if numbers else _by_meaning(key, lines)
    if len(places) != len(lines):
        return []
    placed = dict(zip(places, lines, strict=True))
    return [placed.get(at) for at in range(len(key))]


def _by_number(numbers: list[int], decks: int) -> list[int]:
    places = [number - min(numbers[0], 1) for number in numbers]
    return places if _are_rising([*places, decks]) else []


def _by_meaning(key: AnswerKey, lines: list[Printed]) -> list[int]:
    decks, places = enumerate(key.meanings), []
    for one in lines:
        if (at := next((at for at, said in decks if said == one.answer.meaning), None)) is None:
            return []
        places.append(at)
    # A line or two at the end could be wrong answers that happen to be some later deck's.
    unmoved = sum(at == place for at, place in enumerate(places))
    moved = len(places) - unmoved
    ways = comb(len(key) - unmoved, moved)
    return places if not moved or 10 * ways <= (1 + unmoved) * _ODDS_OF_A_FLUKE**moved else []


def _may_fill_gaps(
    key: AnswerKey,
    by_deck: list[Printed | None],
    styles: Styles,
    possible: list[Printed],
) -> bool:
    """Say whether lines that were passed over might be answers after all."""
    answers = [one.answer if one else None for one in by_deck]
    given = len(key) - answers.count(None)
    if 2 * given <= len(key) and any(len(lines) > given for lines in styles.values()):
        return True
    right = given - len(key.faults(answers))
    return _in_common([one.answer.meaning for one in possible], key.meanings) > right


def _gap_holds_its_answer(key: AnswerKey, by_deck: list[Printed | None], output: list[str]) -> bool:
    """Say whether a deck with no answer has a line in its place, with its count, in other words."""
    marks = [(at, one.number) for at, one in enumerate(by_deck) if one]
    for (deck, start), (next_deck, end) in pairwise([(-1, 0), *marks, (len(key), len(output) + 1)]):
        meant = [_numbers_in(" ".join(meaning)) for meaning in key.meanings[deck + 1 : next_deck]]
        between = [line for line in output[start : end - 1] if line.strip()] if meant else []
        if len(between) <= len(meant) and any(
            one in _numbers_in(" ".join(between)) for one in meant
        ):
            return True
    return False


def _numbers_in(text: str) -> str:
    return " ".join(["", *re.findall(r"\d+", text), ""])


def _doubt(key: AnswerKey, lines: list[Printed], styles: int) -> Message:
    if not lines:
        return NO_ANSWERS
    tally = tally_of(len(lines), len(key))
    if styles > 1:
        return Message("%(tally)s, and other lines that may be answers.", tally=tally)
    if len(lines) == len(key):
        return Message("%(tally)s, but out of step with them.", tally=tally)
    return Message("%(tally)s.", tally=tally)


def tally_of(answers: int, decks: int) -> Message:
    return Message(
        "%(answers)s for %(decks)s",
        answers=Message("1 answer")
        if answers == 1
        else Message("%(count)d answers", count=answers),
        decks=Message("1 deck") if decks == 1 else Message("%(count)d decks", count=decks),
    )
