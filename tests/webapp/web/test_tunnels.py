"""A tunnel on the same computer, by the headers that each kind sends on to us."""

import re
import time
from importlib import import_module
from types import SimpleNamespace

import pytest
from werkzeug.test import Client

from simulation import limits
from tests.visitor import FRAGMENT, Visitor, inside

rooms = import_module("webapp.web.rooms")

PUBLIC, HERE = "cards.tunnel.example", "localhost:8000"
FORWARDED = {"X-Forwarded-For": "203.0.113.7", "X-Forwarded-Proto": "https"}
CLOUDFLARE = FORWARDED | {"Cf-Connecting-Ip": "203.0.113.7"}
TUNNELS = {
    "cloudflared": CLOUDFLARE | {"Host": PUBLIC},
    "cloudflared --http-host-header": CLOUDFLARE | {"Host": HERE, "X-Forwarded-Host": PUBLIC},
    "ngrok, or tailscale funnel": FORWARDED | {"Host": PUBLIC, "X-Forwarded-Host": PUBLIC},
    "ngrok --host-header=rewrite": FORWARDED | {"Host": HERE, "X-Forwarded-Host": PUBLIC},
}
#: Only the browser knows the address of one that rewrites Host and adds nothing.
SILENT = {"Host": HERE, "HX-Current-URL": f"https://{PUBLIC}/10-20-30/deal/1"}
SHARE = "/share?link=/10-20-30/deal/1"


@pytest.mark.parametrize("headers", TUNNELS.values(), ids=TUNNELS)
def test_previews_have_the_public_address(visitor, headers):
    page = visitor.open("/10-20-30/deal/1", headers=headers)
    for name in ("og:url", "og:image"):
        assert page.one(f"[property='{name}']")["content"].startswith(f"https://{PUBLIC}/10-20-30/")


@pytest.mark.parametrize("headers", [*TUNNELS.values(), SILENT], ids=[*TUNNELS, "silent"])
def test_so_do_links_and_embeds_and_its_visitor_cannot_open_the_network(visitor, site, headers):
    site.listen_on = pytest.fail
    share = visitor.open(SHARE, headers=headers)
    assert share.one("#share-link")["value"].startswith(f"https://{PUBLIC}/10-20-30/deal/1")
    assert f'src="https://{PUBLIC}/' in share.one("#embed-code")["value"]
    assert (len(share.all(".qr-code")), "this computer" in share.text()) == (1, False)
    assert "Let other devices join" not in share.text()
    assert visitor.client.post("/network?open=1", headers=headers).status_code == 403


def test_its_visitor_cannot_choose_the_address_that_is_counted(visitor, site):
    form = {"link": "/10-20-30/deal/1"}
    visitor.client.post("/class", data=form, headers=TUNNELS["cloudflared"])
    assert list(site.new_games.counts) == ["127.0.0.1"]


def test_another_computer_is_not_believed(app):
    headers = {"Host": "192.0.2.1:8000", "X-Forwarded-Host": PUBLIC}
    assert PUBLIC not in Visitor(app, "192.0.2.9").open("/", headers=headers).html


@pytest.mark.parametrize("peer", ["127.0.0.1", "172.17.0.1"], ids=["here", "container"])
def test_a_link_that_opens_only_here_says_how_to_get_one_that_travels(make_app, peer):
    app = make_app(host="127.0.0.1" if peer == "127.0.0.1" else "0.0.0.0")
    share = Visitor(app, peer).open(SHARE, headers={"Host": HERE})
    assert f"cloudflared tunnel --url http://{HERE} " in share.text("#how-to-travel")


def test_only_the_serving_computer_is_told_about_hosting(make_app):
    app = make_app(host="0.0.0.0")
    phone = Visitor(app, "192.168.1.9").open(SHARE, headers={"Host": "192.168.1.2:8000"})
    assert not re.search("cloudflared|firewall|network only", phone.text())
    share = Visitor(app).open(SHARE, headers={"Host": "127.0.0.1:8000"})
    assert "--url http://127.0.0.1:8000 " in share.text("#how-to-travel")


@pytest.mark.parametrize(
    ("headers", "has_knocked", "hosts"),
    [({}, True, ["127.0.0.1"]), ({}, False, []), (FORWARDED, True, [])],
)
def test_only_a_class_finished_at_this_computer_shuts_the_network(
    make_app, headers, has_knocked, hosts
):
    teacher, moved_to = Visitor(app := make_app(host="0.0.0.0")), []
    site = app.extensions["site"]
    site.listen_on, site.was_opened_by_button = moved_to.append, True
    if has_knocked:
        (knocker := Client(site.side_door)).get()
        teacher.client.set_cookie("this_computer", knocker.get_cookie("this_computer").value)
    room = teacher.start_class("/10-20-30/deal/1")
    assert teacher.client.post(f"{room}/finish", headers=headers).status_code == 303
    assert moved_to == hosts


HIDDEN, FORM = {"Origin": "http://cards.example"}, {"link": "/10-20-30/deal/1"}


def test_where_a_proxy_hides_the_address_a_form_needs_its_pages_pass(visitor, caplog):
    refused = visitor.client.post("/class", data=FORM, headers=HIDDEN)
    assert refused.status_code == 403
    for told in (refused.text, caplog.text):
        assert "pass on the Host header, or start the server with --public-url" in told
    visitor.client.post("/before-a-form", headers=HIDDEN | FRAGMENT)
    assert visitor.client.post("/class", data=FORM, headers=HIDDEN).status_code == 303


def test_another_site_can_neither_use_that_pass_nor_plant_its_own(app, visitor):
    other, intruder = {"Origin": "http://other.cards.example"}, Visitor(app)
    visitor.client.post("/before-a-form", headers=HIDDEN | FRAGMENT)
    assert visitor.client.post("/class", data=FORM, headers=other).status_code == 403
    intruder.client.post("/before-a-form", headers=other | FRAGMENT)
    visitor.client.set_cookie("own_page", intruder.client.get_cookie("own_page").value)
    assert visitor.client.post("/class", data=FORM, headers=other).status_code == 403
    asking = other | {"Access-Control-Request-Headers": "hx-request"}
    agreed = visitor.client.options("/before-a-form", headers=asking).headers
    assert "Access-Control-Allow-Origin" not in agreed


def test_pages_that_keep_asking_are_present_until_they_stop(app, site, visitor, monkeypatch):
    room = visitor.start_class("/10-20-30/deal/1")
    now, phone = room.replace("/class/", "/join/") + "/now", app.test_client(use_cookies=False)
    monkeypatch.setattr(limits, "FOLLOWERS", 300)
    stream = phone.get(now.replace("/now", "/events?page=0"))
    for page in [*range(300), *range(100)]:
        ticket = {"X-Ticket": f"{page:032}"}
        assert phone.get(f"{now}?page={page}", headers=ticket).status_code == 200
    assert visitor.open(f"{room}/count").text().startswith("300 present")
    assert "300 followers, which is its limit" in phone.get(f"{now}?page=300").text

    stream.close()
    later = time.monotonic() + rooms.ASKERS_SECONDS + 1
    monkeypatch.setattr(rooms, "time", SimpleNamespace(monotonic=lambda: later))
    phone.get(f"{now}?page=7")
    inside(app, lambda: [tick() for tick in site.ticks])
    assert visitor.open(f"{room}/count").text().startswith("1 present")
