"""The manual says what the product does."""

import doctest
import os
import re
import subprocess

import pytest

import simulation
from simulation import limits
from tests.servers import PATIENCE, ROOT, patience
from tests.systems import needs_a_unix_shell
from webapp.cli import main

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
EXAMPLES = [
    pytest.param(example, id=f"{path.stem}-{number}")
    for path, text in PAGES.items()
    for number, example in enumerate(re.findall(r"```console\n(.*?)```", text, re.DOTALL), 1)
]


@needs_a_unix_shell
@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_gives_what_it_shows(example, tmp_path):
    lines = example.splitlines()
    script = "\n".join(line.removeprefix("$ ") for line in lines if line.startswith("$ "))
    path = {"PATH": f"{PATIENCE.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-c", script], cwd=tmp_path, env=path, capture_output=True)
    assert done.stdout.decode().splitlines() == [line for line in lines if line[0] != "$"]


def test_every_limit_is_listed_with_its_value():
    listed = re.findall(r"\| `(\w+)` \| ([0-9,]+) \|", PAGES[ROOT / "docs" / "limits.md"])
    assert dict(listed) == {name: f"{n:,}" for name, n in vars(limits).items() if name.isupper()}


def test_every_command_and_option_is_listed():
    for name, command in main.commands.items():
        page = PAGES[ROOT / "docs" / ("marking.md" if name == "mark" else "command-line.md")]
        assert f"`patience {name}" in page
        for option in command.params:
            assert option.param_type_name == "argument" or option.opts[0] in page
            variables = [option.envvar] if isinstance(option.envvar, str) else option.envvar or ()
            assert all(f"`{variable}`" in page for variable in variables)


def test_links_between_pages_lead_somewhere():
    for path, text in PAGES.items():
        for name, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            target = (path.parent / name).resolve()
            assert target.exists(), (path, name)
            assert not anchor or f"# {anchor}\n" in re.sub(r"(?<!#) ", "-", PAGES[target].lower())


def test_every_path_that_the_manual_names_exists():
    for page, text in PAGES.items():
        for name in re.findall(r"`((?:simulation|webapp|templates|static|tests)/[\w/.]*)`", text):
            assert "/fr/" in name or (ROOT / name).exists(), (page, name)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_give_what_they_show(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGES[ROOT / page], re.DOTALL))
    found = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(found)
    assert (failed, tried > 2) == (0, True)


def test_every_name_of_the_library_is_shown():
    page = PAGES[ROOT / "docs" / "python.md"]
    assert [name for name in simulation.__all__ if not re.search(rf"`{name}\b", page)] == []


def test_the_changelog_leads_with_the_version_that_the_command_prints():
    versions = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    numbers = [tuple(map(int, version.split("."))) for version in versions]
    assert numbers == sorted(set(numbers), reverse=True)
    assert patience("--version").stdout.decode().split()[-1] == versions[0]
