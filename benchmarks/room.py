"""A whole room presses the same button in the same instant."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from benchmarks.harness import Server, Visitor, report, running, seconds
from simulation.deals import numbered_deal
from simulation.game import FREE_CHOICE
from simulation.games import TEN_TWENTY_THIRTY
from simulation.timeline import play

PEOPLE = 60
HARD_DEAL, HINTED_DEAL = 313, 10164


def move(name: str, deal: int, step: int, visitor: Visitor) -> None:
    visitor.post(f"/10-20-30/deal/{deal}/play?step={step}", move=name, revision=0)


def first_decision(deal: int) -> int:
    moments = play(TEN_TWENTY_THIRTY.rule_sets[FREE_CHOICE], numbered_deal(deal))
    return next((moment.number for moment in moments if len(moment.options) > 1), 0)


def at_once(what: str, presses: list[Callable[[Visitor], object]]) -> None:
    """On a server that has only just started."""
    with running() as server, ThreadPoolExecutor(PEOPLE) as pool:
        together = threading.Barrier(PEOPLE)

        def person(press: Callable[[Visitor], object]) -> tuple[float, int]:
            visitor = Visitor(server)
            together.wait()
            return seconds(lambda: press(visitor)), visitor.status

        times, statuses = zip(*pool.map(person, presses), strict=True)
    refused = sum(status >= 400 for status in statuses)
    figure = f"{refused} refused; half served in {median(times):.1f} s, all in {max(times):.1f} s"
    report(f"{PEOPLE} ask for {what}", figure, not refused, "none refused")


def hint_behind_hard_solves(server: Server) -> None:
    hint = partial(move, "hint-cards", HINTED_DEAL, first_decision(HINTED_DEAL), Visitor(server))
    hint()
    alone = seconds(hint)
    with ThreadPoolExecutor(3) as pool:
        # From three steps, so that they cannot share an answer.
        for step in range(3):
            pool.submit(move, "solve", HARD_DEAL, step, Visitor(server))
        behind = []
        for _ in range(5):
            time.sleep(0.3)
            behind.append(seconds(hint))
    figure = f"{max(behind):.2f} s at worst, against {alone:.2f} s alone"
    report("A hint behind three hard solves", figure, max(behind) <= 0.5, "within 0.5 s")


def main() -> None:
    deals = range(1, PEOPLE + 1)
    at_once("the solver, on deals 1 to 60", [partial(move, "solve", deal, 0) for deal in deals])
    at_once("the solver, on the hardest deal", [partial(move, "solve", HARD_DEAL, 0)] * PEOPLE)
    at_once("a hint", [partial(move, "hint-cards", deal, first_decision(deal)) for deal in deals])
    at_once("an example draw", [lambda visitor: visitor.get("/10-20-30/show/draw")] * PEOPLE)
    with running() as server:
        hint_behind_hard_solves(server)


if __name__ == "__main__":
    main()
