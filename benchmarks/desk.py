"""What checking a solution costs, and what a huge paste costs other visitors."""

import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.harness import PATIENCE, Visitor, report, running, seconds, steps_beside
from benchmarks.processes import Cost, cost_of, medians, report_growth
from simulation import limits
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES, TEN_TWENTY_THIRTY
from simulation.judging.desk import report_on
from simulation.judging.diagnosis import line_of
from simulation.judging.judge import judge
from simulation.judging.misreadings.misreading import Misreading
from simulation.judging.reader import read_decks

LONG_DECK = Path(__file__).parent.parent / "tests" / "cases" / "typed" / "long-246.in"
DECKS, ROUNDS = 400, 3
LONGEST_WRONG_GAME = 20_000


def wrong_run(game: Game, misreading: Misreading, count: int) -> tuple[str, str]:
    """An input, and what a solution with that misreading prints for it."""
    decks = [numbered_deal(number + 1) for number in range(count)]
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


def marking() -> None:
    """The wrong outputs go through every known misreading, so that they share little work."""
    game, count = TEN_TWENTY_THIRTY, limits.PASTED_DECKS
    runs = [wrong_run(game, misreading, count) for misreading in game.misreadings]
    text = runs[0][0]
    right = "\n".join(judge(game, read_decks([text], game.format, str)))
    with tempfile.TemporaryDirectory() as name:
        decks, outputs = Path(name, "input"), Path(name, "outputs")
        decks.write_text(text)
        outputs.mkdir()
        for student in range(60):
            output = right if student % 3 else runs[student // 3 % len(runs)][1]
            (outputs / str(student)).write_text(output)
        one = cost_of(PATIENCE, "check", game.problem, decks, outputs / "0", status=1).seconds
        sixty = cost_of(PATIENCE, "mark", game.problem, decks, outputs, status=1).seconds
    figure = f"{sixty:.1f} s against {one:.1f} s for one wrong output, {sixty / one:.1f} times"
    report(f"Marking 60 outputs of {count:,} decks", figure, sixty <= 4 * one, "at most 4")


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
    report_growth(f"check 246, {10 * DECKS:,} decks", *medians(rounds))
    # Lines are paired with decks a lot at a time, so memory grows only until a lot is full.
    larger, large = check_command(30 * DECKS).megabytes, medians(rounds)[0].megabytes
    figure = f"{larger:.0f} MB against {large:.0f} MB for a third"
    report(f"check 246, {30 * DECKS:,} decks", figure, larger <= 1.1 * large, "within 10%")
    marking()
    with running() as server:
        steps_beside("two people pasting 2,000 long decks", server, paste_long_decks, people=2)


if __name__ == "__main__":
    main()
