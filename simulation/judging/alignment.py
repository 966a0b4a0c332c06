"""Pairing the judge's lines with a solution's, where one may have lines that the other lacks."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

_A = TypeVar("_A")
_B = TypeVar("_B")

LONGEST_GAP = 20
#: So many equal lines in a row are no accident. Where both end, fewer will do.
_IN_STEP = 3


def aligned(
    ours: Iterable[_A],
    theirs: Iterable[_B],
    our_key: Callable[[_A], object],
    their_key: Callable[[_B], object],
) -> Iterator[tuple[_A | None, _B | None]]:
    """It looks only a little way ahead, so either may be of any length."""
    more_left = ((our_key(one), one) for one in ours)
    more_right = ((their_key(one), one) for one in theirs)
    left: deque[tuple[object, _A]] = deque()
    right: deque[tuple[object, _B]] = deque()
    while True:
        left.extend(islice(more_left, LONGEST_GAP + _IN_STEP + 1 - len(left)))
        right.extend(islice(more_right, LONGEST_GAP + _IN_STEP + 1 - len(right)))
        if not (left or right):
            return
        skip = 0
        if left and right and left[0][0] != right[0][0]:
            skip = _way_back_into_step([key for key, _ in left], [key for key, _ in right])
        for _ in range(abs(skip) or 1):
            yield (
                left.popleft()[1] if left and skip >= 0 else None,
                right.popleft()[1] if right and skip <= 0 else None,
            )


def _way_back_into_step(left: list[object], right: list[object]) -> int:
    """How many to skip on the left or, if negative, on the right. 0 is a plain wrong line."""
    if left[1 : 1 + _IN_STEP] == right[1 : 1 + _IN_STEP]:
        return 0
    for gap in range(1, LONGEST_GAP + 1):
        if left[gap : gap + _IN_STEP] == right[:_IN_STEP]:
            return gap
        if right[gap : gap + _IN_STEP] == left[:_IN_STEP]:
            return -gap
    return 0


def in_common(left: Sequence[Hashable], right: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The places of a longest common subsequence. A row of its table is the bits of one number."""
    wanted, places = set(left), defaultdict[Hashable, int](int)
    kept = [at for at, key in enumerate(right) if key in wanted]
    for bit, at in enumerate(kept):
        places[right[at]] |= 1 << bit
    rows = [everything := (1 << len(kept)) - 1]
    for key in left:
        found = rows[-1] & places[key]
        rows.append((rows[-1] + found | rows[-1] - found) & everything)
    pairs, ours, theirs = [], len(left), len(kept)
    while ours and theirs:
        if rows[ours] >> theirs - 1 & 1:
            theirs -= 1
            continue
        ours -= 1
        if rows[ours] >> theirs - 1 & 1:
            theirs -= 1
            pairs.append((ours, kept[theirs]))
    return pairs[::-1]
