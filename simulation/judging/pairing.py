"""Which of a solution's lines answers which deck.

A right answer must never be lost to a stray line, and a wrong solution must not be credited with a
line that is another deck's answer by chance.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from simulation.judging.alignment import aligned, in_common

#: A line's words and numbers.
Key = tuple[str, ...]
_Pairs = list[tuple[int, int]]


def paired(ours: Sequence[Key], theirs: Sequence[Key], is_numbered: bool) -> dict[int, int]:
    """By the place of the judge's line, the place of the solution's."""
    in_order = list(zip(range(len(ours)), range(len(theirs)), strict=False))
    right = sum(ours[at] == theirs[at] for at, _ in in_order)
    if right == len(in_order):
        return dict(in_order)
    common = in_common(ours, theirs)
    if is_numbered:
        return dict(_with_gaps_filled(_with_same_numbers(common, ours, theirs), ours, theirs, True))
    is_mostly_right, gain = 2 * len(common) >= len(in_order), len(common) - right
    if len(ours) == len(theirs) and not (is_mostly_right and 3 * gain >= len(in_order) - right):
        return dict(in_order)
    if is_mostly_right and gain:
        return dict(_with_gaps_filled(common, ours, theirs, False))
    places = aligned(range(len(ours)), range(len(theirs)), ours.__getitem__, theirs.__getitem__)
    return {one: other for one, other in places if one is not None and other is not None}


def _gaps(
    pairs: _Pairs, ours: Sequence[Key], theirs: Sequence[Key]
) -> Iterator[tuple[range, range]]:
    for before, after in pairwise([(-1, -1), *pairs, (len(ours), len(theirs))]):
        if after[0] - before[0] > 1 and after[1] - before[1] > 1:
            yield range(before[0] + 1, after[0]), range(before[1] + 1, after[1])


def _with_same_numbers(pairs: _Pairs, ours: Sequence[Key], theirs: Sequence[Key]) -> _Pairs:
    more = [
        (decks[one], lines[other])
        for decks, lines in _gaps(pairs, ours, theirs)
        for one, other in in_common([ours[n][:1] for n in decks], [theirs[n][:1] for n in lines])
    ]
    return sorted(pairs + more)


def _with_gaps_filled(
    pairs: _Pairs, ours: Sequence[Key], theirs: Sequence[Key], only_if_even: bool
) -> _Pairs:
    """What is left between two pairs is wrong answers, as far as it goes."""
    more = [
        pair
        for decks, lines in _gaps(pairs, ours, theirs)
        if len(decks) == len(lines) or not only_if_even
        for pair in zip(decks, lines, strict=False)
    ]
    return sorted(pairs + more)
