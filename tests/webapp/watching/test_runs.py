"""A watcher's runs of steps."""

import gzip
import re
from html import unescape
from urllib.parse import urlencode

import gevent
import pytest

from tests.visitor import FRAGMENT, Visitor
from webapp.watching.runs import Run

STEP = re.compile(r'<template data-link="(.*?)" data-address="(.*?)">(.*?)</template>', re.DOTALL)


def run_from(visitor, link, following="next", steps=8, **options):
    address = visitor.open(link).one("#stage")["data-runs"]
    asked = {"link": link, "following": following, "steps": steps}
    return visitor.client.get(f"{address}&{urlencode(asked)}", **options)


def links_in(run):
    return [unescape(link) for link, _address, _html in STEP.findall(run.text)]


@pytest.mark.parametrize(
    "link",
    [
        "/10-20-30/deal/245?rules=free&line=2&step=20",
        "/10-20-30/deal/13?step=20&code=1",
        "/shuffling-patience/deal/2/embed?step=20",
    ],
)
@pytest.mark.parametrize(("following", "last"), [("next", 27), ("back", 13)])
def test_a_run_holds_the_very_steps_that_its_links_give(visitor, link, following, last):
    steps = STEP.findall(run_from(visitor, link, following).text)
    assert len(steps) == 8
    for to_step, address, html in steps:
        alone = visitor.open(unescape(to_step), headers=FRAGMENT)
        assert html.split() == alone.html.split()
        assert unescape(address) == alone.response.headers.get("HX-Replace-Url", "")
    assert alone.step == last


def test_a_run_stops_at_the_end_and_at_an_open_question(visitor):
    assert len(links_in(run_from(visitor, "/10-20-30/deal/939?step=43"))) == 3
    onward = links_in(run_from(visitor, "/10-20-30/rules/last-three?step=24", steps=32))
    assert visitor.open(onward[-1]).all("#none")
    assert not any("ask=" in link for link in onward)
    back = links_in(run_from(visitor, "/10-20-30/rules/priority?step=27", "back", steps=32))
    assert back == ["/10-20-30/rules/priority?step=27"]


def test_a_run_is_the_same_for_everyone_and_may_be_kept(app, visitor):
    visitor.start_class("/10-20-30/deal/2")
    odd = {"Accept-Language": "zh", "Accept-Encoding": "gzip", "X-Version": "old"}
    first = run_from(visitor, "/10-20-30/deal/1", headers=odd)
    plain = run_from(Visitor(app), "/10-20-30/deal/1")
    assert gzip.decompress(first.data) == plain.data
    assert "Deck: 45" in plain.text
    assert first.cache_control.public
    assert not {"Set-Cookie", "HX-Refresh"} & set(first.headers.keys())


def test_a_run_is_not_kept_under_another_releases_name(visitor):
    link = "/run?link=/10-20-30/deal/1&following=next&steps=2&language=zh-Hans&release=old"
    run = visitor.client.get(link)
    assert (run.status_code, run.cache_control.no_store) == (200, True)
    assert "Deck" not in run.text


@pytest.mark.parametrize("wrong", ["steps=33", "steps=x", "following=end", "language=xx", "link=x"])
def test_a_wrong_request_for_a_run_is_refused(visitor, wrong):
    right = "link=/10-20-30/deal/1&following=next&steps=2&language=en&release=any"
    assert visitor.client.get(f"/run?{wrong}&{right}").status_code == 400


def test_runs_are_drawn_one_at_a_time_and_an_equal_one_is_not_drawn_again(app, monkeypatch):
    events = []

    def drawing(run):
        events.append("begun")
        gevent.idle()
        events.append("done")
        return run.link

    monkeypatch.setattr(Run, "html", drawing)
    links = [f"/10-20-30/deal/{number}" for number in (1, 2, 1)]
    asking = [gevent.spawn(run_from, Visitor(app), link) for link in links]
    assert [one.get().text for one in asking] == links
    assert events == ["begun", "done"] * 2
