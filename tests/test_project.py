"""The shape of the code, and the files that are made from other files."""

import ast
import sys

from tests.servers import ROOT
from tools import draw_deck


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_simulation_imports_nothing_from_the_web_app_or_flask():
    packages = {
        name.partition(".")[0]
        for path in ROOT.glob("simulation/**/*.py")
        for name in imported_by(path)
    }
    assert packages - sys.stdlib_module_names == {"simulation", "webencodings", "numba", "numpy"}


def test_the_card_images_are_what_their_script_draws():
    assert (ROOT / "static" / "cards.svg").read_text() == draw_deck.deck() + "\n"
