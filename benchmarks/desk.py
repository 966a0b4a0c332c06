"""What checking a solution costs, and what a huge paste costs other visitors."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean, median

from benchmarks.faults import UNKNOWN_FAULTS
from benchmarks.harness import PATIENCE, Visitor, report, running, seconds, steps_beside
from benchmarks.processes import Cost, cost_of, medians
from simulation import limits
from simulation.checking.key import AnswerKey, line_of
from simulation.checking.misreadings.misreading import Misreading
from simulation.checking.review import reviewed
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES, TEN_TWENTY_THIRTY
from simulation.judging.desk import report_on
from simulation.judging.judge import Judged, judge, judged
from simulation.judging.packs import pack_of
from simulation.judging.reader import read_decks

LONG_DECK = Path(__file__).parent.parent / "tests" / "cases" / "typed" / "long-246.in"
DECKS, ROUNDS = 400, 3
LONGEST_WRONG_GAME = 20_000
LOOPS = {
    "one answer": "{answer}\n",
    "a counter": "step {n}: 7 10 3\n",
    "whole tables": "step {n}: " + "7 10 3 " * 30 + "\n",
    "one line": "{n} ",
}


def wrong_run(game: Game, misreading: Misreading, count: int, first: int = 1) -> tuple[str, str]:
    """An input, and what a solution with that misreading prints for it."""
    decks = [numbered_deal(first + number) for number in range(count)]
    lines = (
        line_of(game, misreading, number, deck, LONGEST_WRONG_GAME)[0]
        for number, deck in enumerate(decks, 1)
    )
    return game.format.input(decks), "\n".join(lines)


def checking(game: Game, misreading: Misreading) -> tuple[float, float]:
    text, output = wrong_run(game, misreading, DECKS)
    check = partial(report_on, game, text, output)
    pairs = [
        (seconds(check), seconds(lambda: list(judge(game, read_decks([text], game.format, str)))))
        for _ in range(ROUNDS)
    ]
    ours, baseline = map(median, zip(*pairs, strict=True))
    return ours, baseline


def check_command(count: int) -> Cost:
    game = TEN_TWENTY_THIRTY
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("input", "output")]
        for file, text in zip(files, wrong_run(game, game.misreadings[0], count), strict=True):
            file.write_text(text)
        return cost_of(PATIENCE, "check", game.problem, *files, status=1)


def marking(what: str, faults: Sequence[Misreading], first_deal: int = 1) -> None:
    """A third of the outputs are wrong. They go through all the faults, to share little work."""
    game, count = TEN_TWENTY_THIRTY, limits.PASTED_DECKS
    runs = [wrong_run(game, fault, count, first_deal) for fault in faults]
    text = runs[0][0]
    right = "\n".join(judge(game, read_decks([text], game.format, str)))
    with tempfile.TemporaryDirectory() as name:
        decks, outputs = Path(name, "input"), Path(name, "outputs")
        decks.write_text(text)
        outputs.mkdir()
        for student in range(60):
            output = right if student % 3 else runs[student // 3 % len(runs)][1]
            (outputs / str(student)).write_text(output)
        rounds = [
            [
                cost_of(PATIENCE, "check", game.problem, decks, outputs / "0", status=1),
                cost_of(PATIENCE, "mark", game.problem, decks, outputs, status=1),
            ]
            for _ in range(ROUNDS)
        ]
    one, sixty = (cost.seconds for cost in medians(rounds))
    figure = f"{sixty:.1f} s against {one:.1f} s for one wrong output, {sixty / one:.1f} times"
    report(f"Marking 60 outputs of {count:,} decks, {what}", figure, sixty < 2 * one, "under 2")


def marking_courses() -> None:
    game = TEN_TWENTY_THIRTY
    unknown = [replace(game.misreadings[0], rules=rules()) for rules in UNKNOWN_FAULTS[game]]
    marking("with every known misreading", game.misreadings)
    marking("with unknown faults too, on other deals", [*game.misreadings, *unknown], 700_001)


def looping() -> None:
    """An ordinary student has a misreading, and is checked with no replays to share."""
    for game in GAMES:
        truth = list(judged(game, pack_of(game)))
        right = AnswerKey(game, truth).lines

        def cost(output: str, game: Game = game, truth: list[Judged] = truth) -> float:
            return min(seconds(partial(reviewed, AnswerKey(game, truth), output)) for _ in range(3))

        outputs = (
            "\n".join(line_of(game, one, n, deck, LONGEST_WRONG_GAME)[0] for n, deck, _ in truth)
            for one in game.misreadings
        )
        ordinary = mean(map(cost, outputs))
        for name, line in LOOPS.items():
            lines = (
                line.format(answer=right[0], n=n) for n in range(limits.RUN_BYTES // len(line) * 2)
            )
            ours = cost("".join(lines)[: limits.RUN_BYTES])
            figure = f"{ours:.3f} s against {ordinary:.3f} s, {ours / ordinary:.1f} times"
            report(
                f"10 MB of {name} in {game.problem}", figure, ours <= 20 * ordinary, "at most 20"
            )


def paste_long_decks(visitor: Visitor) -> None:
    deck = " ".join(LONG_DECK.read_text().split()[:52]) + "\n"
    visitor.post("/10-20-30/judge", input=deck * limits.PASTED_DECKS)
    assert visitor.status == 400


def main() -> None:
    for game in GAMES:
        costs = {str(known.name): checking(game, known) for known in game.misreadings}
        name, (ours, baseline) = max(costs.items(), key=lambda cost: cost[1][0] / cost[1][1])
        figure = f"{ours:.2f} s against {baseline:.2f} s, {ours / baseline:.1f} times"
        what = f"Checking {DECKS} decks of {game.problem}, at worst ({name}), against judging"
        report(what, figure, ours <= 3 * baseline, "at most 3")
    rounds = [[check_command(10 * DECKS), check_command(DECKS)] for _ in range(ROUNDS)]
    large, small = medians(rounds)
    figure = f"{large.seconds / small.seconds:.1f} times, in {large.megabytes:.0f} MB"
    report(
        "check 246 on ten times the decks", figure, large.seconds <= 11 * small.seconds, "11 times"
    )
    looping()
    marking_courses()
    with running() as server:
        steps_beside("two people pasting 2,000 long decks", server, paste_long_decks, people=2)


if __name__ == "__main__":
    main()
