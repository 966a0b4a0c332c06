"""What the solver costs, and what it costs other visitors."""

import csv
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.harness import Visitor, report, running, seconds, steps_beside
from simulation.deals import numbered_deal
from simulation.game import FREE_CHOICE
from simulation.games import TEN_TWENTY_THIRTY
from simulation.judging.judge import result_of
from simulation.playing.solver import Verdict, solve

GAME = TEN_TWENTY_THIRTY
KNOWN_DEALS = Path(__file__).parent.parent / "tests" / "cases" / "deals.tsv"


def main() -> None:
    runs = []
    for number in range(1, 1001):
        deck = numbered_deal(number)
        replay = 1000 * seconds(partial(result_of, GAME.rules, deck))
        start = time.perf_counter()
        solution = solve(GAME.rule_sets[FREE_CHOICE], deck)
        runs.append((1000 * (time.perf_counter() - start), replay, number, solution))
    ratio = median(solving / replay for solving, replay, _, _ in runs)
    figure = f"{median(r[0] for r in runs):.1f} ms against {median(r[1] for r in runs):.1f} ms"
    report(
        "Median solve, against a replay", f"{figure}, {ratio:.1f} times", ratio <= 20, "at most 20"
    )
    rows = csv.DictReader(KNOWN_DEALS.read_text().splitlines(), delimiter="\t")
    winnable = {int(row["deal"]) for row in rows if row["winnable with free choice"] == "yes"}
    wrong = sum((run[3].verdict is Verdict.WINNABLE) != (run[2] in winnable) for run in runs)
    report("Verdicts, against the known ones", f"{wrong} differ", not wrong, "none")
    slowest, replay, hardest, solution = max(runs)
    unknown = sum(run[3].verdict is Verdict.UNKNOWN for run in runs)
    figure = f"deal {hardest}, {solution.searched:,} positions, {slowest:.0f} ms; {unknown} unknown"
    report("Worst case", figure, not unknown, "none unknown")

    def ask(visitor: Visitor) -> None:
        visitor.post(f"/10-20-30/deal/{hardest}/play", move="solve", revision=0)
        assert visitor.status == 200

    with running() as server:
        steps_beside("four people solving that deal", server, ask, people=4)


if __name__ == "__main__":
    main()
