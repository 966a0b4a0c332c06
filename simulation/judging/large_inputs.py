"""Judging by whichever is quicker: the readable rules for a little, the kernel for a lot."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import BinaryIO

from simulation import fast_extra
from simulation.cards import Cards
from simulation.game import Game
from simulation.judging.judge import Judged, judge, judged, too_long
from simulation.judging.reader import Note, after_titles, noting_shifts, read_decks
from simulation.judging.words import LINE_END, blocks_of, decoded, numbered_lines
from simulation.messages import InputError

#: The readable rules get through about this much while the kernel would still be loading.
LARGE_INPUT = 50_000
MANY_CARDS = 100_000
BLOCK_SIZE = 1 << 20
DECKS_AT_ONCE = 20
_LAYOUT_CHECKED = 50_000


def judge_file(game: Game, file: BinaryIO, note: Note) -> Iterator[bytes]:
    text = iter(decoded(blocks_of(file, BLOCK_SIZE)))
    head = next(text, "")
    if (
        len(head) > LARGE_INPUT
        and fast_extra.can_play(game)
        and (line := first_card_line(game, head, note))
    ):
        from simulation.judging.compiled import judge as compiled_judge

        cards = LINE_END.split(head, maxsplit=line - 1)[-1] if line > 1 else head
        # Looking at the layout of it all would take longer than judging it.
        deque(noting_shifts(numbered_lines([cards[:_LAYOUT_CHECKED]], line), note), maxlen=0)
        return compiled_judge(game, chain([cards], text), line, note)
    decks = read_decks(chain([head], text), game.format, note)
    return (f"{line}\n".encode() for line in judge(game, decks))


def first_card_line(game: Game, head: str, note: Note) -> int | None:
    with suppress(InputError):
        for number, _ in after_titles(numbered_lines([head]), game.format, note):
            return number
    return None


def judged_quickly(game: Game, decks: Sequence[Cards]) -> Iterator[Judged]:
    """As `judged`, but turning to the kernel once the decks prove to be a lot of work."""
    done = cards = 0
    for one in judged(game, decks):
        yield one
        done, cards = one.number, cards + one.result.dealt
        if cards > MANY_CARDS and fast_extra.can_play(game):
            break
    # A few at a time, so that a caller with a limit can stop us.
    for start in range(done, len(decks), DECKS_AT_ONCE):
        from simulation.kernel.batches import results_of

        some = decks[start : start + DECKS_AT_ONCE]
        for number, (deck, result) in enumerate(
            zip(some, results_of(game, some), strict=True), start + 1
        ):
            if not result:
                raise too_long(number)
            yield Judged(number, deck, result)
