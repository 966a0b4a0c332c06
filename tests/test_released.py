"""Programs written against a release keep working."""

import re
import subprocess
import sys
from importlib import import_module

import pytest

from simulation import moved as moved_in_simulation
from tests.servers import ROOT
from tests.test_project import imported_by
from webapp import moved as moved_in_webapp
from webapp.web.workers import Worker

SHARED = ROOT.parent / "shared"
MOVED = {
    f"{package}.{old}": f"{package}.{new.split()[0]}"
    for package, table in (("simulation", moved_in_simulation), ("webapp", moved_in_webapp))
    for old, new in table.MODULES.items()
    if new and new.split()[0] != old
}


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(not (SHARED / "released.json").exists(), reason="../shared is absent")
def test_nothing_released_is_lost():
    assert python(SHARED / "tools" / "surface.py", SHARED / "released.json") == ""


def strangers():
    return [old for old, new in MOVED.items() if import_module(old) is not import_module(new)]


def test_an_old_path_gives_the_very_same_module_in_a_worker_too():
    worker = Worker()
    try:
        assert strangers() == worker.run(strangers) == []
    finally:
        worker.stop()


def test_each_way_to_import_works_with_no_app_running():
    program = """
import webapp.deal
from simulation import solver
from simulation.misreadings import caps, packs
from simulation.diagnosis import KNOWN
from webapp.games import PRESENTERS
from webapp.played import play_link
from webapp.views import watch
import simulation
deal = webapp.deal.Deal(PRESENTERS[0], 10164, "free")
print(solver.__name__, caps.__name__, watch.__name__, simulation.judge.__name__)
print(len(KNOWN["10-20-30"]), packs.TEST_PACKS["shuffling-patience"], len(deal.timeline))
print(deal.link(step=3), play_link(deal))
"""
    assert python("-c", program).splitlines() == [
        "simulation.playing.solver simulation.judging.misreadings.giving_up "
        "webapp.watching.views simulation.judging.judge",
        "14 (1, 2, 33, 93) 1678",
        "/10-20-30/deal/10164?rules=free&step=3 /10-20-30/deal/10164/play?rules=free",
    ]


def test_a_name_that_left_a_module_which_stayed_is_still_there():
    program = """
from webapp.web.links import link_to
from webapp.web.rendering import filled
from simulation.playing.rounds import POSITIONS
print(link_to("watch.lesson", game="10-20-30"), filled("<i>{x}</i>", {"x": "<"}), POSITIONS)
"""
    assert python("-c", program) == "/10-20-30/rules <i>&lt;</i> 10\n"


def test_the_project_itself_uses_only_the_new_paths():
    old = (*MOVED, "webapp.views", "webapp.retired", "simulation.retired")
    for top in ("simulation", "webapp", "tests", "tools", "benchmarks"):
        for path in (ROOT / top).rglob("*.py"):
            used = [
                name
                for name in imported_by(path)
                for gone in old
                if f"{name}.".startswith(f"{gone}.")
            ]
            assert not used, path
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for name in re.findall(
            r"`((?:simulation|webapp|templates|static|tests)/[\w/.]*)`", page.read_text()
        ):
            assert "/fr/" in name or (ROOT / name).exists(), (page, name)
