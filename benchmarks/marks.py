"""How often a fault that we do not know is taken for one that we do, and what feedback costs."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.faults import UNKNOWN_FAULTS
from benchmarks.harness import PATIENCE, report
from benchmarks.processes import cost_of
from simulation.checking.diagnosis import doubt_about
from simulation.checking.key import line_of
from simulation.checking.misreadings.misreading import Misreading
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import TEN_TWENTY_THIRTY
from simulation.judging.desk import report_on
from simulation.judging.packs import pack_of

TRIES = {1: 200, 3: 100, 30: 12}
STUDENTS = 120


def output_of(game: Game, fault: Misreading, decks: list[tuple[str, ...]]) -> str:
    return "\n".join(line_of(game, fault, n, deck, 20_000)[0] for n, deck in enumerate(decks, 1))


def claims(size: int) -> Iterator[tuple[str, bool]]:
    """For each wrong output, its fault and whether a misreading was stated as fact."""
    for game, faults in UNKNOWN_FAULTS.items():
        for rules in faults:
            fault = replace(game.misreadings[0], rules=rules())
            for first in range(1, size * TRIES[size], size):
                decks = list(map(numbered_deal, range(first, first + size)))
                found = report_on(game, game.format.input(decks), output_of(game, fault, decks))
                if not found.is_correct:
                    yield rules.__name__, bool(found.diagnoses and not doubt_about(found.diagnoses))


def false_claims() -> None:
    for size in TRIES:
        found = list(claims(size))
        false = Counter(name for name, is_claimed in found if is_claimed)
        figure = f"{false.total()} of {len(found)} wrong outputs {dict(false)}"
        is_met = 100 * false.total() < len(found)
        report(f"Unknown faults named as fact, on {size} decks", figure, is_met, "under 1 in 100")


def feedback() -> None:
    game, decks = TEN_TWENTY_THIRTY, pack_of(TEN_TWENTY_THIRTY, 1)
    outputs = [output_of(game, fault, decks) for fault in game.misreadings]
    outputs += [output_of(game, replace(game.misreadings[0], rules=game.rules), decks)] * 14
    with tempfile.TemporaryDirectory() as name:
        given, course, back = (Path(name, part) for part in ("input", "course", "back"))
        given.write_text(game.format.input(decks))
        course.mkdir()
        for student in range(STUDENTS):
            (course / f"{student}.txt").write_text(outputs[student % 28])
        alone, with_it = (
            cost_of(PATIENCE, "mark", "246", given, course, *more, status=1).seconds
            for more in ((), ("--feedback", str(back)))
        )
        pages = (page.read_text().partition('id="shortest">')[2][:150] for page in back.iterdir())
        different = len(set(filter(None, pages)))
        one = cost_of(PATIENCE, "export", "/10-20-30/deal/10", "-o", back / "one.html").seconds
    figure = f"{with_it:.1f} s, against {alone:.1f} s alone and {different} exports of {one:.1f} s"
    report(
        "120 students with feedback",
        figure,
        with_it <= 3 * alone + different * one,
        "3 times, plus",
    )


if __name__ == "__main__":
    false_claims()
    feedback()
