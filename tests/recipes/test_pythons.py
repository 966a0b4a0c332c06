"""`./run`, on a fresh clone, with each Python that .ci/recipes has fetched."""

import pytest

from tests.recipes.shell import bare_environment, clone_in, free_port, play_both_games, run, serving
from tests.servers import ROOT

DEPRECATIONS = "error::DeprecationWarning,error::PendingDeprecationWarning,error::FutureWarning"


@pytest.mark.parametrize("name", ["oldest", "newest"])
def test_it_serves_both_games_and_restores_a_backup_with_nothing_deprecated(name, tmp_path):
    clone, port, python = clone_in(tmp_path), free_port(), ROOT / ".venv" / "pythons" / name / "bin"
    run("./run --help", clone, bare_environment(tmp_path, python))
    assert (clone / ".venv/bin/python").resolve().parent == python.resolve()
    strict = bare_environment(tmp_path, python, PYTHONWARNINGS=DEPRECATIONS)
    with serving(f"./run --port {port}", port, clone, strict) as url:
        play_both_games(url)
        run(".venv/bin/patience backup copy.sqlite3", clone, strict)
    run(".venv/bin/patience restore copy.sqlite3", clone, strict)
