import os

import pytest

from tests.known import BAD_FILES, DEALS, GOOD_FILES, PUBLIC, TYPED
from tests.servers import patience


@pytest.mark.parametrize("name", GOOD_FILES)
def test_typed_files_give_the_clean_result(name):
    done = patience("judge", name[:3], TYPED / name)
    assert (done.returncode, done.stdout) == (0, (TYPED / f"{name[:3]}.expected").read_bytes())
    assert (b"as a title" in done.stderr) == ("title" in name)


def test_every_bad_file_has_an_expectation():
    assert set(BAD_FILES) == {path.name for path in TYPED.glob("bad-*")}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gives_its_whole_decks_and_then_the_cause(name):
    game, before, causes = BAD_FILES[name]
    done = patience("judge", game, given=(TYPED / name).read_bytes())
    assert (done.returncode, done.stdout.decode()) == (2, before)
    (message,) = done.stderr.decode().splitlines()
    assert all(cause in message for cause in causes)


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public test files are not in ../shared")
@pytest.mark.parametrize("name", ["246-sample", "246-tedjuan", "178-sample", "178-metaphysis"])
def test_public_files_byte_for_byte(name):
    done = patience("judge", name[:3], PUBLIC / f"{name}.in")
    assert done.stdout == (PUBLIC / f"{name}.out").read_bytes()


def test_deals_pipe_into_the_judge():
    decks = patience("deal", "10-20-30", 3, "--count", 4).stdout
    assert decks.endswith(b"\n0\n")
    lines = patience("judge", "246", given=decks).stdout.decode().splitlines()
    assert lines == [row["10-20-30"] for row in DEALS[2:6]]


def test_deal_writes_cards_for_shuffling_patience():
    words = patience("deal", "Shuffling-Patience", 1).stdout.decode().split()
    assert "".join(words) == DEALS[0]["deck"] + "#"


@pytest.mark.parametrize(
    "arguments",
    [
        ["judge", "247"],
        ["judge", "246", "no-such-file"],
        ["deal", "246", 0],
        ["deal", "246", 999_999_999_999_999, "--count", 2],
        ["serve", "--public-url", "cards.example/path"],
    ],
)
def test_bad_arguments_exit_2_with_no_traceback(arguments):
    done = patience(*arguments)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"Error" in done.stderr
    assert b"Traceback" not in done.stderr


def test_a_small_judge_run_loads_nothing_heavy():
    decks = patience("deal", "246", 1, "--count", 3).stdout
    done = patience("judge", "246", given=decks, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "simulation.judging.reader" in loaded
    assert not loaded & {"flask", "gevent", "numba", "numpy"}


def test_decks_after_an_end_mark_get_a_note():
    done = patience("judge", 246, given=patience("deal", 246, 10).stdout * 2)
    assert done.stdout == b"Win : 141\n"
    assert b"Line 5 has an end mark" in done.stderr


def test_a_leading_count_is_suspected():
    done = patience("judge", 246, given=b"1\n" + patience("deal", 246, 10).stdout)
    assert (done.returncode, b"count of the decks" in done.stderr) == (2, True)


def test_with_no_game_the_names_are_listed():
    assert b"shuffling-patience" in patience("deal").stderr
