import csv
import json
import os
import signal
import subprocess
from functools import partial

import gevent
import pytest

from simulation import limits
from simulation.deals import LAST_DEAL
from simulation.games import GAMES, SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.odds.facts import facts_of
from tests.known import DEALS
from tests.servers import PATIENCE, patience
from tests.visitor import FRAGMENT, Visitor, inside
from webapp.odds import views as odds
from webapp.odds.growing_surveys import survey_worker, surveys


def watch_to_the_end(visitor, link):
    """Follow the page's requests for more, and give the deals done after each."""
    page = visitor.open(link)
    done = [int(page.one("#shares")["data-done"])]
    while more := page.all("#shares > .more [hx-get]"):
        page = visitor.open(more[0]["hx-get"], headers=FRAGMENT)
        done.append(int(page.one("#shares")["data-done"]))
    return done


def facts_behind(game, link):
    return facts_of(game, int(link["href"].rpartition("/")[2]))


def test_a_run_grows_to_the_known_figures_and_its_link_gives_them_again(visitor, make_app):
    done = watch_to_the_end(visitor, "/10-20-30/odds?deals=20,000")
    assert done == [100, 300, 900, 2700, 8100, 20_000]
    assert visitor.page.text(".estimate.win") == "Win 2.27% 2.08% to 2.49% 455 deals"
    link = visitor.page.response.headers["HX-Replace-Url"]
    assert visitor.page.one("#run-link")["value"].endswith(link)

    elsewhere = Visitor(make_app())
    watch_to_the_end(elsewhere, link)
    assert elsewhere.page.text("#estimates") == visitor.page.text("#estimates")
    assert watch_to_the_end(elsewhere, link) == [20_000]

    download = visitor.page.one("a[href*='.csv']")["href"]
    rows = list(csv.DictReader(elsewhere.client.get(download).text.splitlines()))
    totals = {row["outcome"]: row["deals"] for row in rows if row["dealt"] == "all"}
    assert totals == {"win": "455", "loss": "19426", "draw": "119"}
    assert sum(int(row["deals"]) for row in rows if row["example"]) == 20_000


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.problem)
def test_each_bar_and_record_opens_a_deal_that_belongs_there(app, visitor, site, game):
    watch_to_the_end(visitor, f"/{game.slug}/odds?deals=3000&first=500")
    measure = app.extensions["presenters"][game.slug].histogram.measure
    bars = visitor.page.all(".chart a")
    assert len(bars) > 8
    for bar in bars:
        facts = facts_behind(game, bar)
        label = bar["aria-label"].split()[2].replace("+", "–9999").split("–")
        assert int(label[0]) <= getattr(facts, measure) <= int(label[-1])
        (figure,) = (one for one in visitor.page.all("figure") if bar in one.all("a"))
        assert figure["class"].split()[1:] in ([], [facts.outcome])
    for record in visitor.page.all("#records li a"):
        assert int(record.first("span").text.split()[-1].replace(",", "")) in facts_behind(
            game, record
        )


def test_it_says_what_a_smaller_grid_would_do(visitor):
    page = visitor.open("/shuffling-patience/odds?deals=100")
    fits = sum(facts_of(SHUFFLING_PATIENCE, number).piles <= 9 for number in range(1, 101))
    assert f"Win on a 3 × 3 grid {fits}.0%" in page.text("#estimates")


def test_the_share_winnable_with_free_choice_states_its_sample(visitor, monkeypatch):
    monkeypatch.setattr(odds, "FREE_CHOICE_SAMPLE", 20)
    page = visitor.open("/10-20-30/odds?deals=100")
    while more := page.all("[hx-target='#free-choice']"):
        page = visitor.open(more[0]["hx-get"], headers=FRAGMENT)
    winnable = [list(row.values())[-1] for row in DEALS[:20]].count("yes")
    assert f"{winnable} deals Of the first 20" in page.text()


def test_a_run_goes_no_further_than_its_page_asks_and_stop_keeps_the_figures(app, visitor, site):
    page = visitor.open("/10-20-30/odds?deals=10000000")
    assert inside(app, survey_worker).queue.jobs == 0
    assert [len(deals) for _, deals in inside(app, surveys).totals] == [100]
    stopped = visitor.open(page.one("#stop")["href"])
    assert not stopped.all("#stop")
    assert stopped.text(".estimate.loss") == page.text(".estimate.loss")


def at_once(app, links):
    visits = [gevent.spawn(Visitor(app).open, link, headers=FRAGMENT) for link in links]
    return [visit.get() for visit in visits]


@pytest.mark.real_workers
def test_the_queue_is_bounded_and_a_refused_page_asks_again(app):
    links = [f"/shuffling-patience/odds?deals=5&first={first}" for first in range(1, 13)]
    pages = at_once(app, links)
    assert [page.status for page in pages] == [200] * (limits.WAITING_LARGE_JOBS + 1) + [429] * 3
    assert pages[-1].one("[hx-get]")["hx-get"] == links[-1]


def test_a_class_on_one_link_takes_one_place_in_the_queue(app):
    assert {page.status for page in at_once(app, ["/10-20-30/odds?deals=5"] * 30)} == {200}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("deals=10000001", "at most 10,000,000 deals"),
        ("deals=0", '"0" is not a number of deals'),
        ("deals=lots", '"lots" is not a number of deals'),
        (f"deals=2&first={LAST_DEAL}", "The last deal is 999,999,999,999,999"),
    ],
)
def test_a_size_that_cannot_be_played_is_refused_by_name(visitor, query, cause):
    page = visitor.open(f"/10-20-30/odds?{query}")
    assert page.status == 400
    assert cause in page.text("[role=alert]")


def test_the_finder_lists_exactly_the_deals_that_fit_and_looks_further(visitor):
    page = visitor.open("/shuffling-patience/find?outcome=win&piles_from=&piles_to=9&chain_from=3")
    found = [int(link["href"].rpartition("/")[2]) for link in page.all("#found li a")]
    played = {number: facts_of(SHUFFLING_PATIENCE, number) for number in range(1, found[-1] + 1)}
    assert found == [n for n, facts in played.items() if facts.piles <= 9 and facts.chain >= 3]
    further = visitor.open("/shuffling-patience/find" + page.one("#found .button")["href"])
    assert f"from {found[-1] + 1} to" in further.text("#found")


def test_the_finder_by_length(visitor):
    page = visitor.open("/10-20-30/find?outcome=draw&dealt_to=100")
    facts = [facts_behind(TEN_TWENTY_THIRTY, link) for link in page.all("#found li a")]
    assert len(facts) == 24
    assert all(one.outcome == "draw" and one.dealt <= 100 for one in facts)


def test_the_finder_says_how_many_deals_it_tried_in_vain(visitor):
    page = visitor.open("/shuffling-patience/find?chain_from=25")
    assert "None found Deals tried: 2,000,000" in page.text("#found")


@pytest.mark.parametrize(
    ("query", "cause"),
    [("chain_from=x", '"x"'), ("dealt_from=9&dealt_to=8", "Cards dealt"), ("outcome=tie", "end")],
)
def test_the_finder_names_what_it_cannot_use(visitor, query, cause):
    assert cause in visitor.open(f"/10-20-30/find?{query}").text("[role=alert]")


def test_the_command_gives_json():
    done = patience("survey", 178, "--deals", 20_000, "--json")
    figures = json.loads(done.stdout)
    assert (figures["deals"], figures["outcomes"]) == (20_000, {"win": 19_712, "overflow": 288})
    assert done.stderr == b""


def test_the_command_shows_progress_on_a_terminal_and_stops_cleanly():
    termios = pytest.importorskip("termios", reason="Windows has no such terminal")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [PATIENCE, "survey", "178", "--deals", "100000000000", "--json"]
    # Tests started in the background would hand down their deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    streams = {"stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(command, preexec_fn=listen, **streams) as process:
        shown = b""
        while b"M deals/s" not in shown and b"k deals/s" not in shown:
            shown += os.read(screen, 999)
        process.send_signal(signal.SIGINT)
        while b"stopped after" not in shown and b"Traceback" not in shown:
            shown += os.read(screen, 999)
        figures = json.loads(process.stdout.read())
    os.close(screen), os.close(terminal)
    assert process.returncode == 130
    assert b"Traceback" not in shown
    assert sum(figures["outcomes"].values()) == figures["deals"] > 0


def test_a_forgotten_survey_says_so_and_the_chart_has_a_scale_and_names_the_overflow(visitor):
    page = visitor.open("/shuffling-patience/odds.csv?deals=100")
    assert "no longer had those figures" in page.text("[role=alert]")
    assert page.all("text.scale")[0].text == page.one("text.peak").text
    assert page.text(".chart .key") == "17+ (Out of room)"


def test_the_odds_wait_to_be_asked_and_a_second_run_plays_other_deals(visitor):
    assert visitor.open("/10-20-30/odds").all("#run") == []
    page = visitor.open("/10-20-30/odds?deals=40")
    assert page.one("[name=first]")["value"] == "41"
    assert "first=41" in page.all(".sizes .chip")[0]["href"]
