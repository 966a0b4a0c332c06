"""The time and the peak memory of a whole process."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.harness import MEGABYTE, report

NOWHERE = Path(os.devnull)
#: Linux counts a parent's memory in its child's peak, so a small process stands between.
MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
took = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), took, usage.ru_maxrss, file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(
    *command: object, given: Path = NOWHERE, output: Path = NOWHERE, status: int = 0
) -> Cost:
    with given.open("rb") as stdin, output.open("wb") as stdout:
        arguments = [sys.executable, "-c", MEASURE, *map(str, command)]
        done = subprocess.run(arguments, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE)
    ended_with, took, kibibytes = map(float, done.stderr.split()[-3:])
    assert ended_with == status, command
    return Cost(took, kibibytes * 1024 / MEGABYTE)


def medians(rounds: list[list[Cost]]) -> list[Cost]:
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def report_growth(what: str, whole: Cost, tenth: Cost) -> None:
    times = whole.seconds / tenth.seconds
    figure = f"{times:.1f} times as long, {whole.megabytes:.0f} MB against {tenth.megabytes:.0f} MB"
    met = times <= 11 and whole.megabytes <= 1.1 * tenth.megabytes
    report(f"{what}, against a tenth", figure, met, "at most 11, memory within 10%")
