"""Whatever meets users' text takes time in proportion to its length."""

import pkgutil
import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

from benchmarks.harness import report, seconds
from simulation.games import GAMES
from simulation.letters import in_plain_forms
from webapp.classes.access import tidied_code
from webapp.web.params import whole_number

SHORT, LONG = 4_000, 32_000
#: Each is repeated, after each of the beginnings, and then spoilt by the last letter.
PIECES = ["a", "1", " ", "a + ", "1 ", "1:", ",111", "win", "amp;", "&amp", "%2C", ".", "\r", "/"]
BEGINNINGS = ["", "1:", "win ", "overflow", "&", "http://"]


def readers() -> Iterator[tuple[str, Callable[[str], object]]]:
    for package in map(import_module, ("simulation", "webapp")):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for name, value in vars(import_module(found.name)).items():
                if isinstance(value, re.Pattern):
                    yield f"{found.name}.{name}", value.findall
    for game in GAMES:
        yield f"an answer to {game.problem}", game.format.answer.fullmatch
    for function in (in_plain_forms, tidied_code, whole_number):
        yield function.__name__, function


def texts(length: int) -> Iterator[str]:
    yield "a" + "\u0301" * (length // 2) + "\u0323" * (length // 2)
    for beginning in BEGINNINGS:
        for piece in PIECES:
            yield beginning + piece * (length // len(piece)) + "牌"


def slowest(read: Callable[[str], object], length: int) -> float:
    return max(min(seconds(partial(read, text)) for _ in range(3)) for text in texts(length))


if __name__ == "__main__":
    for what, reader in readers():
        short, long = slowest(reader, SHORT), slowest(reader, LONG)
        figure = f"{1000 * long:.2f} ms against {1000 * short:.2f} ms, {long / short:.0f} times"
        report(f"{what}, on 8 times the text", figure, long < 20 * short, "under 20")
