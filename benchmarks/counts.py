"""Whether a count of decks is ever false, on outputs whose true scores are known."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from benchmarks.faults import UNKNOWN_FAULTS
from benchmarks.harness import report
from simulation.checking.key import AnswerKey, line_of
from simulation.checking.review import reviewed
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES
from simulation.judging.judge import judged
from simulation.judging.packs import pack_of

OUTPUTS = 10_000
#: How often each number of decks is chosen. None is a test pack.
SIZES = {None: 30, 1: 4, 3: 6, 20: 40, 60: 16, 400: 4}
LONGEST_GAME = 20_000

#: Ways to write an answer, given its deck's number.
WRITING: list[Callable[[int, str], str]] = [
    *[lambda _, line: line] * 9,
    lambda _, line: " ".join(line.split()).replace(" :", ":"),
    lambda _, line: line.upper(),
    lambda _, line: line.replace("Loss", "Lose").replace(" no ", " "),
    lambda _, line: f"{line} ",
    lambda _, line: f"{line}\r",
    lambda _, line: f"{line}\n",
    lambda deck, line: f"Case {deck}: {line}",
    lambda deck, line: f"{line} ({deck / 77:.3f}s)",
    lambda deck, line: f"Enter the decks: {line}" if deck == 1 else line,
]
#: Lines that answer no deck. They may use a card, a count, and the right or the program's answer.
NOISE = [
    *("Enter the decks:", "", "-----", "Process finished with exit code 0", "took {card} ms"),
    *("hand = {card} {count} 3", "[{card}, {card}, 7]", "12:{count}:05 start", "time: 0.{count}"),
    *("draw: {card}", "draw {card}", "Drawing {card}", "pile {card}: {count}", "{card}: {count}"),
    *(
        "DEBUG {own}",
        "expected {right}",
        "{right} <- expected",
        "should be {right}",
        "dbg: {right}",
    ),
    *("pile {card}: 4 {card} 9", "best so far {right}", "win rate {count}", "wins: {count}"),
]
IN_THE_JUDGES_FORM = {
    "246": ["Draw: {card}", "Draw: 0", "Loss: {count}", "Win : {count}", "{own}", "{right}"],
    "178": ["{card:3}:{card:3}", "{card:3}:{card:3}  4  1", "  0:  1  2", "{own}", "{right}"],
}


class Output(NamedTuple):
    key: AnswerKey
    text: str
    score: int
    kind: str


@cache
def key_of(game: Game, size: int | None, seed: int) -> AnswerKey:
    deals = range(1000 * seed + 1, 1000 * seed + 1 + (size or 0))
    decks = list(map(numbered_deal, deals)) or pack_of(game, seed)
    return AnswerKey(game, list(judged(game, decks)))


@cache
def answers_of(key: AnswerKey, program: int) -> list[str]:
    """Give a known misreading's lines, or past those, an unknown fault's."""
    known = key.game.misreadings
    faults = [*known, *(replace(known[0], rules=rules()) for rules in UNKNOWN_FAULTS[key.game])]
    return [
        line_of(key.game, faults[program], n, deck, LONGEST_GAME)[0] for n, deck, _ in key.truth
    ]


def an_output(chance: Random, sizes: dict[int | None, int]) -> Output:
    game = chance.choice(GAMES)
    [size] = chance.choices(list(sizes), list(sizes.values()))
    key = key_of(game, size, chance.randrange(2 if size and size > 100 else 6))
    program = chance.randrange(len(game.misreadings) + len(UNKNOWN_FAULTS[game]))
    is_right = chance.random() < 0.3
    own = key.lines if is_right else answers_of(key, program)
    missing = _missing(chance, len(key)) | {at for at, line in enumerate(own) if not line}
    noises = chance.sample(NOISE, chance.randrange(4))
    if has_strays := chance.random() < 0.25:
        noises.append(chance.choice(IN_THE_JUDGES_FORM[game.problem]))
    write = chance.choice(WRITING)
    decks = [[] if at in missing else [write(at + 1, line)] for at, line in enumerate(own)]
    for noise in noises:
        # A line that gives a missing answer would be that answer, so there is none.
        quotes = "{own}" in noise or "{right}" in noise
        for at in (at for at in _places(chance, len(key)) if not (quotes and at in missing)):
            card, count = chance.randint(1, 10), chance.randint(10, 300)
            line = noise.format(card=card, count=count, right=key.lines[at], own=own[at])
            decks[at].insert(chance.randint(0, len(decks[at])), line)
    score = sum(line == key.lines[at] for at, line in enumerate(own) if at not in missing)
    text = "\n".join(line for lines in decks for line in lines) + "\n"
    kind = {(0, 0): "plain", (0, 1): "missing", (1, 0): "strays", (1, 1): "both"}
    return Output(key, text, score, kind[has_strays, bool(missing)] + " right" * is_right)


def _missing(chance: Random, decks: int) -> set[int]:
    some = chance.sample(range(decks), chance.randint(1, max(1, decks // 3)))
    return set(chance.choices([[], some[:1], some, range(some[0], decks)], [70, 12, 10, 8])[0])


def _places(chance: Random, decks: int) -> list[int]:
    """Choose the decks beside which a kind of noise comes: once, here and there, or in each."""
    here_and_there = chance.choices(range(decks), k=chance.randint(1, decks))
    in_each = list(range(decks))
    return chance.choice([here_and_there[:1], here_and_there, in_each, in_each * 12])


def results(count: int, sizes: dict[int | None, int]) -> Iterator[tuple[Output, int | None]]:
    for seed in range(count):
        output = an_output(Random(seed), sizes)
        yield output, reviewed(output.key, output.text).right


def main() -> None:
    made, by_hand, false = Counter[str](), Counter[str](), Counter[str]()
    for output, right in results(OUTPUTS, SIZES):
        made[output.kind] += 1
        by_hand[output.kind] += right is None
        false[output.kind] += right not in (None, output.score)
    for kind in sorted(made):
        print(f"{kind:14} {made[kind]:5} made, {by_hand[kind]:4} by hand, {false[kind]} false")
    report("False counts", f"{false.total()} of {made.total():,}", not false.total(), "none")
    left, plain = (tally["plain"] + tally["plain right"] for tally in (by_hand, made))
    report(
        "Plain ones left to check by hand", f"{left} of {plain:,}", 100 * left <= plain, "1 in 100"
    )


if __name__ == "__main__":
    main()
