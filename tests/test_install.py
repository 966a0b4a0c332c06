"""The product, installed outside the checkout and without the `fast` extra."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.servers import ROOT, Server, patience

FAST_EXTRA = ("numba", "llvmlite", "numpy")
#: The project itself must not be borrowed: pip would write through the link.
OURS = ("patience", "_editable_impl_patience", "_patience", "webapp", "simulation")


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def copy_of_project(folder):
    leave = shutil.ignore_patterns(".*", "__pycache__", "tests", "dist")
    return shutil.copytree(ROOT, folder / "project", ignore=leave)


def wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=copy_of_project(folder))
    return next(folder.glob("project/dist/*.whl"))


def git_url(folder):
    project = copy_of_project(folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=project)
    return f"git+{project.as_uri()}"


def environment(folder):
    """A new environment that borrows our libraries, so that no network is needed."""
    venv.create(folder / "venv")
    (packages,) = folder.glob("venv/lib/python*/site-packages")
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if not library.name.startswith(OURS + FAST_EXTRA):
            (packages / library.name).symlink_to(library)
    return folder / "venv" / "bin"


@pytest.fixture(scope="module", params=[wheel, git_url])
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    scripts = environment(folder)
    source = request.param(folder)
    run(scripts / "python", "-m", "pip", "install", "--no-index", "--no-build-isolation", source)
    shutil.rmtree(folder / "project")
    with Server(folder, command=scripts / "patience") as server:
        yield server


def fetch(server, link, data=None, **headers):
    with urlopen(Request(server.url + link, data, headers)) as response:
        return response.read().decode(errors="replace")


def test_it_shows_a_game_with_its_cards_and_styles(installed):
    page = fetch(installed, "/10-20-30/deal/1")
    assert 'data-card="9S"' in page
    files = {link: fetch(installed, link) for link in re.findall(r'"(/static/[^"#]+)', page)}
    assert any('id="9S"' in text for text in files.values())
    assert any(".fans" in text for text in files.values())


def test_it_speaks_chinese(installed):
    assert "下一步" in fetch(installed, "/10-20-30/deal/1", **{"Accept-Language": "zh-CN"})


def test_without_the_fast_extra_the_odds_work_at_smaller_sizes(installed):
    page = fetch(installed, "/shuffling-patience/odds?deals=100")
    assert 'data-done="100"' in page
    assert ".[fast]" in page
    assert "/deal/93" in fetch(installed, "/shuffling-patience/find?outcome=overflow&first=90")
    with pytest.raises(HTTPError) as refusal:
        fetch(installed, "/10-20-30/odds?deals=20001")
    assert "at most 20,000 deals" in refusal.value.read().decode()


def test_without_the_fast_extra_the_commands_give_the_same_answers(installed):
    decks = patience("deal", 178, 1, "--count", 400).stdout
    slow = patience("judge", 178, given=decks, command=installed.command)
    assert slow.stdout == patience("judge", 178, given=decks).stdout != b""
    survey = ("survey", 178, "--deals", 400, "--json")
    slow = patience(*survey, command=installed.command)
    assert slow.stdout == patience(*survey).stdout
    assert b".[fast]" in slow.stderr
