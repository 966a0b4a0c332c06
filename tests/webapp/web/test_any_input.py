"""Whatever a reader is given, it reads it or refuses it, and raises nothing else."""

import json
import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from werkzeug.exceptions import NotFound

from simulation.checking.key import AnswerKey
from simulation.checking.review import reviewed
from simulation.deals import numbered_deal
from simulation.games import GAMES
from simulation.judging.desk import report_on
from simulation.judging.judge import judge, judged
from simulation.letters import in_plain_forms
from simulation.messages import InputError
from webapp.rounds.links import shown_by
from webapp.tables.lesson_codes import lesson_in
from webapp.web.rendering import unbroken

with_an_app = settings(max_examples=150, suppress_health_check=list(HealthCheck))
ODD = st.one_of(
    st.text(max_size=6),
    st.integers(-2, 10**20),
    st.sampled_from([None, True, 1.5, [], {}, "\ud800", "free", "z9", "a" * 52, 20_000]),
)
SCENE = ["10-20-30", 13, "free", "2", 26, 1, True, False, True, "A + 3"]
SCENES = st.lists(
    st.dictionaries(st.integers(0, 9), ODD, max_size=2).map(
        lambda changes: [changes.get(at, value) for at, value in enumerate(SCENE)]
    ),
    max_size=3,
)


def packed(value):
    return urlsafe_b64encode(zlib.compress(json.dumps(value).encode())).decode().rstrip("=")


@with_an_app
@given(code=st.text(max_size=40) | st.builds(packed, SCENES | ODD | st.lists(ODD)))
def test_lesson_codes(visitor, code):
    with suppress(InputError):
        assert lesson_in(code)
    assert visitor.client.get(f"/10-20-30/lesson/{quote(code)}.1").status_code < 500


def parts(*sensible):
    return st.sampled_from(sensible) | st.sampled_from(sensible) | st.text(max_size=4)


@with_an_app
@given(
    path=st.tuples(
        parts("10-20-30", "shuffling-patience", "games", "class"),
        parts("deal", "deck", "rules", "round", "lesson", "stack"),
        parts("13", "9" * 20, "win", "AS" * 52, ""),
        parts("", "play", "embed", "worksheet"),
    ),
    query=st.dictionaries(
        parts("step", "rules", "line", "ask", "level", "cards"),
        parts("end", "free", "2", "open", "A", "-1", "AS AS"),
        max_size=3,
    ),
)
def test_links(app, path, query):
    link = f"/{'/'.join(path).rstrip('/')}?{'&'.join(map('='.join, query.items()))}"
    with app.test_request_context(), suppress(InputError, NotFound):
        assert shown_by(link)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.problem)
@given(data=st.data())
def test_outputs_of_solutions(game, data):
    decks = list(map(numbered_deal, (939, 1, 93)))
    pieces = parts(*judge(game, decks), "\n", "\n", "Draw: 9", "  2: Overflowed on card no 7", "0")
    output = "".join(data.draw(st.lists(pieces | st.integers().map(str), max_size=12)))
    assert report_on(game, game.format.input(decks), output).findings
    assert reviewed(AnswerKey(game, list(judged(game, decks))), output).right in (None, 0, 1, 2, 3)


def test_very_long_words_and_runs_of_accents_are_got_through():
    """By the square of their length, each would take hours."""
    word, accents = "a" * 2_000_000, "\u0301" * 1_000_000 + "\u0323" * 1_000_000
    assert unbroken(f"{word} 5 + 6") == f'{word} <b class="sum">5 + 6</b>'
    assert in_plain_forms(f"\uff15{accents}") == f"5{accents}"
