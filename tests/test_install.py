"""The product, installed outside the checkout and without the `fast` extra."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from functools import partial
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest

from tests.servers import ROOT, Server, patience
from tests.systems import needs_a_unix_shell

pytestmark = needs_a_unix_shell

PATH = os.environ["PATH"]
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_CONFIG_FILE": os.devnull}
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
    venv.create(folder)
    (packages,) = folder.glob("lib/python*/site-packages")
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if not library.name.startswith(OURS + FAST_EXTRA):
            (packages / library.name).symlink_to(library)
    return folder / "bin"


def with_pip(source):
    def install(folder):
        scripts = environment(folder / "venv")
        options = ("--no-index", "--no-build-isolation")
        run(scripts / "python", "-m", "pip", "install", *options, source(folder))
        shutil.rmtree(folder / "project")
        return scripts / "patience"

    return install


def with_the_run_script(folder):
    """With no index, pip finds no wheel for numba. It reads the "0" as turning isolation off."""
    project = copy_of_project(folder)
    scripts = environment(project / ".venv")
    start = partial(patience, "--help", command=project / "run", env=OFFLINE | {"PATH": PATH})
    first = start()
    # As good as what macOS does, when it flags the file as hidden.
    (pointer,) = project.glob(".venv/lib/*/site-packages/*patience*.pth")
    hidden = pointer.rename(pointer.with_suffix(".hidden"))
    second = start()
    hidden.rename(pointer)
    assert second.stdout == first.stdout
    assert b"Usage: patience serve" in first.stdout, first.stderr
    assert b"Installing the libraries" in first.stderr
    (line,) = second.stderr.splitlines()
    assert line in first.stderr
    assert line.startswith(b"Starting without the fast extra")
    return scripts / "patience"


WAYS = {"wheel": with_pip(wheel), "git": with_pip(git_url), "run": with_the_run_script}
without_numba = pytest.mark.parametrize("installed", ["run"], indirect=True)
each_package = pytest.mark.parametrize("installed", ["wheel", "git"], indirect=True)


@pytest.fixture(scope="module")
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    with Server(folder, command=WAYS[request.param](folder)) as server:
        yield server


def fetch(server, link, data=None, **headers):
    with urlopen(Request(server.url + link, data, headers)) as response:
        return response.read().decode(errors="replace")


@pytest.mark.thorough
@each_package
def test_it_shows_a_game_with_its_cards_and_styles(installed):
    page = fetch(installed, "/10-20-30/deal/1")
    assert 'data-card="9S"' in page
    links = re.findall(r'(?:href|src)="(/static/[^"#]+)', page)
    files = {link: fetch(installed, link) for link in links}
    assert any('id="9S"' in text for text in files.values())
    assert any(".fans" in text for text in files.values())
    assert "下一步" in fetch(installed, "/10-20-30/deal/1", **{"Accept-Language": "zh-CN"})


@without_numba
@pytest.mark.thorough
def test_without_the_fast_extra_everything_works_at_smaller_sizes(installed):
    page = fetch(installed, "/shuffling-patience/odds?deals=100")
    assert 'data-done="100"' in page
    assert ".[fast]" in page
    assert "/deal/93" in fetch(installed, "/shuffling-patience/find?outcome=overflow&first=90")
    with pytest.raises(HTTPError) as refusal:
        fetch(installed, "/10-20-30/odds?deals=20001")
    assert "at most 20,000 deals" in refusal.value.read().decode()
    assert "/deal/" in fetch(installed, "/10-20-30/show/draw")
    pack, answers = (fetch(installed, f"/10-20-30/test-pack.{kind}") for kind in ("in", "out"))
    form = urlencode({"input": pack, "output": answers}).encode()
    assert "All correct" in fetch(installed, "/10-20-30/judge", form)

    decks = patience("deal", 178, 1, "--count", 400).stdout
    slow = patience("judge", 178, given=decks, command=installed.command)
    assert slow.stdout == patience("judge", 178, given=decks).stdout != b""
    survey = ("survey", 178, "--deals", 400, "--json")
    slow = patience(*survey, command=installed.command)
    assert slow.stdout == patience(*survey).stdout
    assert b".[fast]" in slow.stderr
