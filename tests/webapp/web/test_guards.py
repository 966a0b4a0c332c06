"""What every route must withstand."""

import gzip
import re
from urllib.parse import quote, urlsplit

import gevent
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from simulation import limits
from simulation.deals import LAST_DEAL, numbered_deal
from simulation.games import TEN_TWENTY_THIRTY
from simulation.judging.reader import read_decks
from tests.classes import save_list
from tests.known import TYPED
from tests.visitor import FRAGMENT, Visitor, inside
from webapp.classes.access import wrong_codes
from webapp.store import classes, seats

ODD = [
    *["", " ", "0", "-1", "1e9", "1.5", "9" * 5000, str(2**64), "٣", "²", "１２", "\0", "a\0b"],  # noqa: RUF001
    *["%", "%(x)s", "{{7}}", "<b>", "'", "..", "//other.invalid", "\\", "\r\nX: y", "\ufffd", "牌"],
]
#: What makes sense for each part of a path and each field, so that requests get past the door.
SENSIBLE = {
    "game": ["10-20-30", "shuffling-patience"],
    "kind": ["in", "out", "svg"],
    "name": ["change", "round", "end"],
    "use": ["open"],
    "filename": ["icon.svg"],
    "action": ["remove", "undo"],
    "caption": ["A"],
    "outcome": ["win", "overflow", "loss"],
    "step": ["0", "26", "end"],
    "rules": ["book", "free"],
    "line": ["2", "31"],
    "ask": ["open", "good", "reveal", "A", "D"],
    "move": [
        "deal",
        "self-deal",
        "pace",
        "take",
        "undo",
        "redo",
        "hint-pile",
        "hint-cards",
        "solve",
        "last-chance",
        "play-on",
    ],
    "cards": ["1.1-1.2-1.3", "1.1", "AS KH"],
    "choice": ["A", "lesson", "new", "win"],
    "number": ["5", "20270131", "/10-20-30/deal/5?step=3", "/10-20-30/rules/win"],
    "input": ["1 " * 52, "AS " * 52],
    "output": ["Win : 66", "  1:  2"],
    "ticket": ["a" * 32],
    "revision": ["0", "1"],
    "language": ["zh-Hans"],
    "first": ["1", str(LAST_DEAL)],
    "code": ["AAAAAA"],
    "phase": ["tapped", "reason"],
    "link": ["/10-20-30/deal/5?step=3", "/10-20-30/round/4"],
    "student": ["a" * 32],
    "act": ["free", "remove"],
    "names": ["3", "Ann\nBen"],
    "again": ["x", "x--1.1_2.1"],
    "date": ["20270131"],
    "beat": ["99-0-0-0-60"],
    "made": ["99-0-0-0-60"],
    "address": ["http://192.0.2.7:8000"],
} | {
    name: ["1", "7"]
    for name in [
        *["deals", "done", "page", "around", "scene", "question", "sure", "row", "pace"],
        *["at", "retry", "level", "took", "day", "today", "all", "round", "position"],
        *[
            "ms",
            "seat",
            "winnable",
            "any",
            "pack",
            "dealt_from",
            "dealt_to",
            "chain_from",
            "piles_to",
        ],
    ]
}


@pytest.fixture
def places(app, visitor):
    """A game, a class and a paste that exist, as values for the parts of a path."""
    visitor.open("/10-20-30/deal/1/play")
    game = visitor.move("deal").response.headers["HX-Replace-Url"]
    paste = visitor.submit("/10-20-30/judge", input="1 " * 52).response.request.path
    room = visitor.start_class("/10-20-30/deal/13?step=26&ask=open")
    code, game_id, token = (link.rpartition("/")[2] for link in (room, game, paste))
    key = inside(app, classes.get, code).teacher_key
    deck = "".join(numbered_deal(93))
    paths = ["10-20-30/deal/13", f"shuffling-patience/deck/{deck}", "10-20-30/rules/draw"]
    group = visitor.submit("/group", ticket="c" * 32).response.request.path
    tag = visitor.submit(group, name="Ann").one("#member-list a")["href"].rpartition("/")[2]
    found = {"code": [code, code, group.rpartition("/")[2]], "label": ["1"], "tag": [tag]}
    found |= {"game_id": [game_id], "token": [token], "key": [key], "path": paths}
    return SENSIBLE | found


def routes(app):
    return sorted(
        (rule.rule, method)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    )


def filled(rule, value_of):
    path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: quote(value_of(part[1])), rule)
    return f"http://localhost{path}"


def everything_stored(site):
    return list(site.database.connection.iterdump())


def is_guarded(response):
    policy = response.headers["Content-Security-Policy"]
    return "default-src 'self'" in policy and "unsafe" not in policy


@pytest.mark.thorough
def test_nothing_odd_gives_a_server_error_or_leads_off_the_site(
    app, site, visitor, places, monkeypatch
):
    monkeypatch.setattr(limits, "FINDER_DEALS", 100)
    monkeypatch.setattr(classes, "delete", lambda code: None)
    inside(app, wrong_codes).misses.per_minute = 10**6
    odd = st.sampled_from(ODD) | st.text(max_size=5)

    @settings(max_examples=12, suppress_health_check=list(HealthCheck))
    @given(chance=st.randoms(use_true_random=True), oddities=st.lists(odd, min_size=6, max_size=6))
    def throw_at_every_route(chance, oddities):
        def value_of(name):
            if chance.random() > oddness:
                return chance.choice(places[name])
            prefix = chance.choice(["10-20-30/deal/", "10-20-30/deck/"]) if name == "path" else ""
            return prefix + chance.choice(oddities)

        for rule, method in routes(app):
            oddness = chance.choice([0.05, 0.2, 0.6])
            query, form = (
                {name: value_of(name) for name in SENSIBLE if chance.random() < share}
                for share in (0.4, 0.9)
            )
            junk = quote(chance.choice(oddities))
            client = visitor.client if chance.random() < 0.7 else app.test_client(use_cookies=False)
            headers = {
                "Cookie": f"visitor={junk}; language={junk}",
                "Accept-Language": chance.choice(["zh", junk]),
                "Referer": chance.choice(["http://localhost//other.invalid/\\x", junk]),
            } | chance.choice([FRAGMENT, {}])
            link = filled(rule, value_of)
            with client.open(
                link, method=method, query_string=query, data=form, headers=headers
            ) as response:
                assert response.status_code < 500, (method, link, query, form)
                target = response.headers.get("Location", "/").removeprefix("http://localhost")
                assert re.match(r"/(?![/\\])", target), (link, target)

    throw_at_every_route()


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_other_sites_can_change_nothing(app, site, visitor, places, headers):
    before = everything_stored(site)
    form = {"ticket": "b" * 32, "move": "deal", "revision": 1, "question": 1, "choice": "A"}
    for rule in (rule for rule, method in routes(app) if method == "POST"):
        link = filled(rule, lambda name: places[name][0])
        response = visitor.client.post(link, data=form, headers=headers)
        assert (response.status_code, is_guarded(response)) == (403, True), link
    assert everything_stored(site) == before


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_looking_changes_nothing(app, site, visitor, places, method):
    """Link checkers and previews send HEAD."""
    save_list(visitor, f"/class/{places['code'][0]}", "Ann")
    values = {name: found[0] for name, found in places.items()}
    values |= {"student": inside(app, seats.keys, values["code"])[0], "act": "remove"}
    links = [filled(rule, values.get) for rule, takes in routes(app) if takes == "GET"]
    links.append(visitor.submit("/record").one("input[readonly]")["value"])
    before = everything_stored(site)
    for link in links:
        client = app.test_client() if "/record/" in link else visitor.client
        with client.open(link, method=method) as response:
            assert is_guarded(response), link
        assert everything_stored(site) == before, link


@pytest.mark.parametrize("public_url", [None, "http://cards.example", "https://cards.example"])
def test_cookies_are_guarded(make_app, public_url):
    client = make_app(public_url=public_url).test_client()
    for link in ("/language", "/10-20-30/deal/1?step=1"):
        flags = client.post(link).headers["Set-Cookie"].split("; ")
        assert {"HttpOnly", "SameSite=Lax"} <= set(flags)
        assert ("Secure" in flags) == (urlsplit(public_url or "").scheme == "https")


def test_new_games_are_limited_for_each_address(app, site):
    assert site.new_games.per_minute >= 5 * 1000
    site.new_games.per_minute = 2

    def start(address):
        player = Visitor(app, address)
        player.open("/10-20-30/deal/1/play")
        return player.move("deal")

    assert [start("192.0.2.1").status for _ in range(3)] == [200, 200, 429]
    assert "games a minute" in start("192.0.2.1").text()
    assert Visitor(app, "192.0.2.1").send("/10-20-30/deal/1?step=5").status == 204
    assert start("192.0.2.2").status == 200


def long_deck_link():
    text = (TYPED / "long-246.in").read_text()
    return "/10-20-30/deck/" + "".join(next(read_decks([text], TEN_TWENTY_THIRTY.format, print)))


@pytest.mark.parametrize(
    ("link", "form"),
    [
        ("/10-20-30/deal/1/play?step={}", {"move": "solve", "revision": "0", "ticket": "a" * 32}),
        ("/10-20-30/judge", {"input": "{} " * 52}),
        ("/shuffling-patience/find?outcome=win&first={}", {}),
        (long_deck_link(), {}),
    ],
    ids=["solver", "judge", "finder", "long game"],
)
@pytest.mark.real_workers
def test_costly_work_has_a_bounded_queue(app, link, form, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_LARGE_JOBS", 1)
    monkeypatch.setattr(limits, "WAITING_SMALL_JOBS", 1)

    def ask(number):
        data = {name: value.replace("{}", str(number)) for name, value in form.items()}
        method = "POST" if form else "GET"
        return app.test_client().open(link.format(number), method=method, data=data)

    asks = [gevent.spawn(ask, number) for number in range(1, 6)]
    assert [one.get().status_code == 429 for one in asks] == [False] * 2 + [True] * 3


def test_the_log_keeps_secrets_out(visitor, caplog):
    caplog.set_level("INFO")
    visitor.open("/class/AAAAAA/take/secret")
    assert caplog.messages == ["404 for GET /class/<code>/take/<key>"]


def test_a_new_game_renews_the_cookie_that_owns_it(visitor):
    first, again = (visitor.send(f"/10-20-30/deal/{deal}?step=1").response for deal in (1, 2))
    assert again.headers["Set-Cookie"].split(";")[0] == first.headers["Set-Cookie"].split(";")[0]


@pytest.mark.parametrize(
    ("accepted", "is_packed"),
    [
        *((accepted, True) for accepted in ("gzip", "br, GZIP;q=0.5", "*")),
        *((accepted, False) for accepted in ("gzip;q=0", "gzip; q=0.0, br", "*, gzip;q=0", "")),
    ],
)
def test_pages_steps_and_files_are_compressed_for_just_those_who_take_it(
    visitor, accepted, is_packed
):
    style = visitor.open("/programmers").all("[rel=stylesheet]")[0]["href"]
    for method, link in (
        ("GET", style),
        ("GET", "/programmers"),
        ("POST", "/10-20-30/deal/168?step=117"),
    ):
        plain = visitor.client.open(link, method=method)
        sent = visitor.client.open(link, method=method, headers={"Accept-Encoding": accepted})
        assert (gzip.decompress(sent.data) if is_packed else sent.data) == plain.data
        assert "Accept-Encoding" in sent.headers["Vary"]
