"""The shape of the code, and the files that are made from other files."""

import ast
import re
import sys

import pytest

from tests.servers import ROOT
from tools import draw_deck

ACTIVITIES = (
    "home",
    "watching",
    "playing",
    "practice",
    "lessons",
    "pictures",
    "classes",
    "desk",
    "odds",
)
#: What each folder may import of its own package, besides itself.
BENEATH = {
    "simulation/playing": set(),
    "simulation/judging": {"kernel"},
    "simulation/odds": {"kernel", "playing"},
    "simulation/kernel": {"judging", "odds"},
    "webapp/store": set(),
    "webapp/web": {"store", "moved"},
    "webapp/games": {"web"},
    "webapp/tables": {"games", "web", "store"},
    "webapp/cli": {"app", "server", "web", "store", "games", "tables", "pictures"},
} | {f"webapp/{activity}": {"tables", "games", "web", "store"} for activity in ACTIVITIES}
#: The modules at the top of `simulation` that are built on its folders, and not beneath them.
ABOVE_THE_FOLDERS = {"games", "retired"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def parts_imported_by(path, package):
    return {name.split(".")[1] for name in imported_by(path) if name.startswith(f"{package}.")}


def folders():
    return {path.parent.relative_to(ROOT).as_posix() for path in ROOT.glob("[sw]*/*/__init__.py")}


def test_every_folder_has_its_place_and_is_in_the_manual():
    assert folders() == set(BENEATH)
    manual = (ROOT / "docs" / "architecture.md").read_text()
    assert [folder for folder in BENEATH if f"`{folder}/`" not in manual] == []


@pytest.mark.parametrize("folder", BENEATH)
def test_imports_point_one_way(folder):
    package, name = folder.split("/")
    core = {path.stem for path in ROOT.glob("simulation/*.py")} - ABOVE_THE_FOLDERS
    for path in (ROOT / folder).rglob("*.py"):
        allowed = {name, *BENEATH[folder], *(core if package == "simulation" else ())}
        # Only a view may reach for the site. It hands models what they need.
        allowed |= {"site"} if path.stem.endswith("views") else set()
        assert parts_imported_by(path, package) <= allowed, path


def test_the_core_imports_no_folder():
    for path in ROOT.glob("simulation/*.py"):
        # A game names the types of its parts.
        if path.stem not in {*ABOVE_THE_FOLDERS, "game"}:
            parts = parts_imported_by(path, "simulation")
            assert not {f"simulation/{part}" for part in parts} & folders(), path


def test_templates_styles_scripts_and_tests_are_grouped_as_the_code_is():
    names = {folder.removeprefix("webapp/") for folder in folders()} | {"vendor", "__pycache__"}
    for top in ("templates", "static", "tests/webapp"):
        assert {path.name for path in (ROOT / top).iterdir() if path.is_dir()} <= names


def test_no_template_writes_an_address_by_hand():
    for path in ROOT.glob("templates/**/*.html"):
        assert not re.search(r"""(href|action|hx-get|hx-post)=["']/""", path.read_text()), path


def test_simulation_imports_nothing_from_the_web_app_or_flask():
    packages = {
        name.partition(".")[0]
        for path in ROOT.glob("simulation/**/*.py")
        for name in imported_by(path)
    }
    assert packages - sys.stdlib_module_names == {"simulation", "webencodings", "numba", "numpy"}


def test_the_card_images_are_what_their_script_draws():
    assert (ROOT / "static" / "cards.svg").read_text() == draw_deck.deck() + "\n"


def test_the_styles_use_nothing_that_would_drop_a_rule_in_the_oldest_browsers():
    for path in ROOT.glob("static/*/*.css"):
        styles = path.read_text()
        assert ":has(" not in styles, path
        for before, words in re.findall(r'(.{0,30})content: ("[^"]*") / ', styles):
            assert f"content: {words};" in before, path
