"""The command line's speed and memory, with a contest solution in C++ as the baseline."""

import argparse
import filecmp
import itertools
import subprocess
import tempfile
from pathlib import Path

from benchmarks.harness import PATIENCE, Visitor, report, running, steps_beside
from benchmarks.processes import cost_of, medians, report_growth
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES, SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY

ROOT = Path(__file__).parent.parent
ROUNDS = 3
SURVEYED = 10_000_000
#: For each game: the decks judged, and the least speeds of `judge` and `survey` in baselines.
TARGETS = {TEN_TWENTY_THIRTY: (200_000, 3, 40), SHUFFLING_PATIENCE: (1_000_000, 1, 10)}


def decks_file(folder: Path, game: Game, count: int) -> Path:
    path = folder / f"{game.problem}-{count}.in"
    with path.open("w") as file:
        file.writelines(game.format.deck(numbered_deal(n + 1)) for n in range(count))
        file.write(game.format.end_mark + "\n")
    return path


def measure(game: Game, baseline: Path, folder: Path) -> None:
    count, least_judge, least_survey = TARGETS[game]
    decks, tenth = decks_file(folder, game, count), decks_file(folder, game, count // 10)
    ours, theirs = folder / "ours", folder / "theirs"
    judge, survey = (PATIENCE, "judge", game.problem), (PATIENCE, "survey", game.problem, "--deals")
    # The first run compiles the kernel.
    cost_of(*judge, tenth)
    cost_of(*survey, 1000)
    base, judged, judged_tenth, surveyed, surveyed_tenth = medians(
        [
            [
                cost_of(baseline, game.problem, given=decks, output=theirs),
                cost_of(*judge, decks, output=ours),
                cost_of(*judge, tenth),
                cost_of(*survey, SURVEYED),
                cost_of(*survey, SURVEYED // 10),
            ]
            for _ in range(ROUNDS)
        ]
    )
    assert filecmp.cmp(ours, theirs, shallow=False)

    times = base.seconds / judged.seconds
    figure = f"{judged.seconds:.2f} s against {base.seconds:.2f} s, {times:.1f} times as fast"
    what = f"judge {game.problem}, {count:,} decks"
    report(what, figure, times >= least_judge, f"at least {least_judge}")
    report_growth(what, judged, judged_tenth)

    rate, base_rate = SURVEYED / surveyed.seconds, count / base.seconds
    figure = f"{rate:,.0f} deals a second against {base_rate:,.0f}, {rate / base_rate:.1f} times"
    what = f"survey {game.problem}, {SURVEYED:,} deals"
    report(what, figure, rate >= least_survey * base_rate, f"at least {least_survey}")
    report_growth(what, surveyed, surveyed_tenth)


def beside_a_survey() -> None:
    firsts = itertools.count(1, SURVEYED)

    def survey(visitor: Visitor) -> None:
        link = f"/10-20-30/odds?deals={SURVEYED}&first={next(firsts)}"
        for done in (0, *(100 * 3**power for power in range(9))):
            visitor.get(f"{link}&done={done}")
            assert visitor.status == 200

    with running() as server:
        steps_beside("two people running surveys", server, survey, people=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", nargs="?", default=ROOT.parent / "shared" / "baseline.cpp")
    source = parser.parse_args().baseline
    with tempfile.TemporaryDirectory() as name:
        baseline = Path(name, "baseline")
        subprocess.run(["g++", "-O2", "-o", baseline, source], check=True)
        for game in GAMES:
            measure(game, baseline, Path(name))
    beside_a_survey()


if __name__ == "__main__":
    main()
