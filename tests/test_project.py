"""The shape of the code, and the files that are made from other files."""

import ast
import re
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from tests.servers import ROOT
from tools import draw_deck

ACTIVITIES = (
    "home",
    "watching",
    "playing",
    "practice",
    "lessons",
    "classes",
    "groups",
    "desk",
    "odds",
)
#: The web app's rooms, from the ground up. Each may import those before it.
SHARED = ("store", "web", "games", "tables", "rounds", "races", "pictures", "export")
#: What each folder may import of its own package, besides itself.
BENEATH = {
    "simulation/kernel": set(),
    "simulation/playing": set(),
    "simulation/judging": {"kernel"},
    "simulation/checking": {"judging"},
    "simulation/marking": {"judging", "checking"},
    "simulation/odds": {"kernel", "playing"},
    "webapp/cli": {"app", "log", "server", *SHARED},
    **{f"webapp/{name}": set(SHARED[:at]) for at, name in enumerate(SHARED)},
    **{f"webapp/{activity}": set(SHARED) for activity in ACTIVITIES},
}
#: The modules at the top of `simulation` that are built on its folders, and not beneath them.
ABOVE_THE_FOLDERS = {"games", "__init__"}
#: The manual shows it at this path, although it gathers what `checking` does.
THE_DESK = "simulation.judging.desk"
SOURCES = [path for top in ("simulation", "webapp") for path in (ROOT / top).rglob("*.py")]


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imported_by(path):
    """Anywhere in the file. A module that a string names is taken to be imported at run time."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, path
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and path in SOURCES:
            yield from re.findall(r"^(?:simulation|webapp)\.[\w.]+$", str(node.value))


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
        if module_of(path) == THE_DESK:
            continue
        allowed = {name, *BENEATH[folder], *(core if package == "simulation" else ())}
        assert parts_imported_by(path, package) <= allowed, path


def test_no_module_is_imported_by_a_name_that_cannot_be_seen():
    """Each game's kernel is named in `games.py`."""
    loading = re.compile(r"import_module|__import__|import_string|resolve_name")
    found = {module_of(path) for path in SOURCES if loading.search(path.read_text("utf-8"))}
    assert found == {"simulation.kernel.batches"}


@pytest.mark.parametrize("depth", [2, 9], ids=["packages", "modules"])
def test_there_is_no_circle(depth):
    modules, graph = set(map(module_of, SOURCES)), defaultdict(set)

    def node_of(name):
        return ".".join((name if name in modules else name.rpartition(".")[0]).split(".")[:depth])

    # A game only names the types of its parts, and the library's front door only gathers names.
    for path in SOURCES:
        if module_of(path) not in ("simulation.game", "simulation", THE_DESK):
            here = node_of(module_of(path))
            graph[here] |= {node_of(name) for name in imported_by(path)} - {here}
    assert graph["webapp.app"]
    TopologicalSorter(graph).prepare()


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


def test_no_line_of_a_template_is_longer_than_120_characters():
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in ROOT.glob("templates/*/[!.]*")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert too_long == []


def test_only_two_modules_put_a_permanent_link_together():
    joining = re.compile(r"""(\}|%s|~ ['"])/(deal|deck|table|rules|round)/|;again=""")
    files = [*ROOT.glob("webapp/**/*.py"), *ROOT.glob("templates/**/*.html")]
    found = {path for path in files if joining.search(path.read_text(encoding="utf-8"))}
    assert found == {ROOT / "webapp" / room / "links.py" for room in ("tables", "rounds")}


def test_simulation_imports_nothing_from_the_web_app_or_flask():
    packages = {
        name.partition(".")[0]
        for path in ROOT.glob("simulation/**/*.py")
        for name in imported_by(path)
    }
    assert packages - sys.stdlib_module_names == {
        "simulation",
        "webencodings",
        "numba",
        "numpy",
    }


def test_the_card_images_are_what_their_script_draws():
    assert (ROOT / "static" / "cards.svg").read_text() == draw_deck.deck() + "\n"


def test_the_styles_use_nothing_that_would_drop_a_rule_in_the_oldest_browsers():
    for path in ROOT.glob("static/*/*.css"):
        styles = path.read_text()
        assert ":has(" not in styles, path
        for before, words in re.findall(r'(.{0,30})content: ("[^"]*") / ', styles):
            assert f"content: {words};" in before, path


def test_only_the_theme_writes_a_colour():
    for path in set(ROOT.glob("static/*/*.css")) - {ROOT / "static/web/theme.css"}:
        assert not re.findall(r"#[0-9a-f]{3,8}\b(?![^{}]*\{)|rgba?\(", path.read_text()), path
