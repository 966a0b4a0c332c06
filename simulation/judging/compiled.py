"""Judging a large input: one thread reads it while the others play."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

import numpy as np

from simulation import limits
from simulation.cards import PACK, Cards
from simulation.game import Game
from simulation.judging.judge import too_long
from simulation.judging.reader import Note, decks_in
from simulation.judging.words import numbered_lines
from simulation.kernel.batches import THREADS, kernel_of, ranks_of
from simulation.kernel.common import DEALT, Bytes
from simulation.kernel.text import count_lines, scan, spellings
from simulation.messages import InputError

DECKS_PER_BATCH = 2_000

Judgement = tuple[bytes, InputError | None]


def judge(game: Game, text: Iterator[str], line: int, note: Note) -> Iterator[bytes]:
    """The output for text that starts at some line, after any titles."""
    waiting: deque[Future[Judgement]] = deque()
    deck_number, bad_input = 1, None
    with ThreadPoolExecutor(THREADS) as pool:
        try:
            for decks in batches(game, text, line, note):
                waiting.append(pool.submit(judgement, game, decks, deck_number))
                deck_number += len(decks)
                if len(waiting) > 2 * THREADS:
                    yield from delivered(waiting)
        except InputError as error:
            bad_input = error
        while waiting:
            yield from delivered(waiting)
    if bad_input:
        raise bad_input


def delivered(waiting: deque[Future[Judgement]]) -> Iterator[bytes]:
    output, error = waiting.popleft().result()
    yield output
    if error:
        waiting.clear()
        raise error


def batches(game: Game, text: Iterator[str], line: int, note: Note) -> Iterator[Bytes]:
    ranks = spellings(game.format)
    unread, spare, decks = b"", np.empty(0, np.uint8), 0
    for block in text:
        unread += block.encode()
        whole = np.frombuffer(unread, np.uint8)[: max(map(unread.rfind, b" \n")) + 1]
        cards, end = scan(whole, ranks)
        line += count_lines(whole[: end + 1])
        unread = unread[end:]
        cards = np.concatenate((spare, cards))
        count = len(cards) // 52
        yield cards[: count * 52].reshape(-1, 52)
        spare, decks = cards[count * 52 :], decks + count
        if not end:
            break
    # What is left starts just after a card, on that card's line.
    rest = " ".join(PACK[rank - 1] for rank in spare) + " " + unread.decode()
    yield from read_slowly(
        decks_in(numbered_lines(chain([rest], text), line), game.format, note, decks + 1)
    )


def read_slowly(decks: Iterable[Cards]) -> Iterator[Bytes]:
    batch: list[Cards] = []
    try:
        for deck in decks:
            batch.append(deck)
            if len(batch) == DECKS_PER_BATCH:
                yield ranks_of(batch)
                batch = []
    except InputError:
        yield ranks_of(batch)
        raise
    yield ranks_of(batch)


def judgement(game: Game, decks: Bytes, first_number: int) -> Judgement:
    facts, sizes = kernel_of(game).played(decks, with_sizes=True)
    endless = np.flatnonzero(facts[:, DEALT] > limits.CARDS_PER_DECK).tolist()
    finished = facts[: endless[0] if endless else None]
    output = kernel_of(game).judge_lines(finished, sizes, first_number)
    return output, too_long(first_number + endless[0]) if endless else None
