import runpy
import socket
import sys
from types import SimpleNamespace as Stub

import psutil
import pytest

from simulation import fast_extra
from tests.visitor import Visitor
from webapp.web import addresses

SHARE = "/share?link=/10-20-30/deal/7?step=12"
LINK = "/10-20-30/deal/7?step=12"


def test_on_loopback_it_says_so_and_offers_the_deal_number(visitor):
    page = visitor.open(SHARE)
    assert page.all("a, button, input")[0].text.strip() == "Save as a file"
    assert "this computer only" in page.text()
    assert "--lan" not in page.text()
    assert "Deal 7, step 12" in page.text()
    assert not page.all(".qr")


@pytest.mark.parametrize(
    ("settings", "asked_at", "site"),
    [
        ({"host": "0.0.0.0"}, "localhost:8000", "http://192.0.2.7:8000"),
        ({"host": "0.0.0.0"}, "laptop.local:8000", "http://laptop.local:8000"),
        ({"public_url": "https://cards.example"}, "localhost", "https://cards.example"),
    ],
)
def test_the_link_is_one_that_others_can_reach(make_app, monkeypatch, settings, asked_at, site):
    monkeypatch.setattr(addresses, "lan_hosts", lambda: ["192.0.2.7"])
    page = Visitor(make_app(**settings)).open(SHARE, headers={"Host": asked_at})
    assert page.one("#share-link")["value"] == site + LINK
    assert page.all(".qr")
    assert "--lan" not in page.text()


@pytest.mark.parametrize(
    ("behind_proxy", "site"), [(True, "https://cards.example"), (False, "http://localhost")]
)
def test_forwarded_headers_count_only_behind_a_proxy(make_app, behind_proxy, site):
    headers = {"X-Forwarded-Host": "cards.example", "X-Forwarded-Proto": "https"}
    page = Visitor(make_app(behind_proxy=behind_proxy), "192.0.2.9").open(SHARE, headers=headers)
    assert page.one("#share-link")["value"] == site + LINK


def test_the_rooms_network_comes_before_a_vpn_or_a_virtual_machine(monkeypatch):
    found = {"tun0": "198.51.100.2", "eth1": "169.254.3.3", "lo": "127.0.0.1", "wlan0": "192.0.2.7"}
    entries = {name: [Stub(family=socket.AF_INET, address=host)] for name, host in found.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(found, Stub(isup=True)))
    assert addresses.lan_hosts() == ["192.0.2.7", "169.254.3.3", "198.51.100.2"]


def test_on_windows_the_hints_give_windows_commands(visitor, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    room = visitor.start_class("/10-20-30/deal/1")
    assert (
        visitor.open(f"{room}/invite", headers={"Via": "a proxy"}).text(".warning code")
        == "run.cmd --lan"
    )
    assert runpy.run_path(fast_extra.__file__)["HOW_TO_GET_IT"].startswith("py -m pip install")


def test_only_one_of_this_computers_addresses_can_be_picked(make_app, monkeypatch):
    monkeypatch.setattr(addresses, "lan_hosts", lambda: ["198.51.100.2", "192.0.2.7"])
    teacher = Visitor(make_app(host="0.0.0.0"))
    room = teacher.start_class("/10-20-30/deal/1")
    for address in ("http://192.0.2.7:8000", "http://other.invalid"):
        teacher.send(f"{room}/invite", address=address)
        assert teacher.open(SHARE).one("#share-link")["value"] == "http://192.0.2.7:8000" + LINK
