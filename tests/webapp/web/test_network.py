import os
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

import gevent
import pytest
from werkzeug.test import Client

from tests.servers import Server, patience
from tests.systems import needs_a_network, needs_a_unix_shell, needs_to_draw
from tests.visitor import Visitor
from tools import set_up
from tools.stand_in_tunnel import Tunnel
from webapp.web.addresses import lan_hosts
from webapp.web.workers import Worker, WorkerProcess

SHARE = "/share?link=/10-20-30/deal/7"


@needs_a_network
def test_other_devices_are_let_in_and_shut_out_with_no_restart(own_server):
    browser = build_opener(HTTPCookieProcessor())

    def switch(opens):
        browser.open(f"{own_server.url}/network/side-door").close()
        browser.open(f"{own_server.url}/network?open={opens}&back=/healthz", b"").close()

    def ask(connection, method="GET", link="/healthz"):
        connection.request(method, link, headers={"Host": "localhost"})
        with connection.getresponse() as answer:
            return answer.read() and answer.status

    phone = HTTPConnection(lan_hosts()[0], own_server.port, timeout=60)
    with pytest.raises(ConnectionError):
        ask(phone)
    phone.close()
    switch(1)
    assert (ask(phone), ask(phone, "POST", "/network?open=0")) == (200, 403)
    switch(0)
    for _its_open_connection_and_a_new_one in range(2):
        with pytest.raises(ConnectionError):
            ask(phone)
        phone.close()


@pytest.mark.parametrize(
    ("settings", "address", "headers"),
    [
        ({}, "192.0.2.9", {}),
        ({}, "127.0.0.1", {"Host": "cards.example"}),
        ({}, "127.0.0.1", {"X-Forwarded-For": "192.0.2.9"}),
        ({"behind_proxy": True}, "127.0.0.1", {}),
    ],
)
def test_only_this_computers_own_browser_may_let_them(make_app, settings, address, headers):
    here, other = Visitor(make_app()), Visitor(make_app(**settings), address)
    for visitor in (here, other):
        visitor.client.application.extensions["site"].listen_on = Mock()
    assert "Let other devices join" in here.open(SHARE).text()
    assert "Let other devices join" not in other.open(SHARE, headers=headers).text()
    assert other.client.post("/network?open=1", headers=headers).status_code == 403


def test_a_proxys_visitor_cannot_switch_it_though_he_looks_just_like_this_computer(server):
    here = {"Origin": server.url, "HX-Current-URL": server.url, "Sec-Fetch-Site": "same-origin"}
    with Tunnel(server.port, hides_host=True) as proxy:
        link = f"http://127.0.0.1:{proxy.server_port}/network?open=0"
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(link, b"", here | {"Cookie": "this_computer=%s" % ("0" * 32)}))


@pytest.mark.parametrize(("host", "is_admitted"), [("localhost:9", True), ("cards.example", False)])
def test_the_side_door_opens_only_under_this_computers_own_name(site, host, is_admitted):
    answer = Client(site.side_door).get(headers={"Host": host})
    assert ("Set-Cookie" in answer.headers) == is_admitted


@needs_a_unix_shell
def test_a_start_opens_the_browser_and_a_second_opens_the_same_server(tmp_path):
    os.mkfifo(opened := tmp_path / "opened")
    browser = {"env": os.environ | {"BROWSER": f"sh -c 'echo $0 > {opened}' %s"}}
    with Server(tmp_path, "--open", **browser) as server, ThreadPoolExecutor() as pool:
        assert opened.read_text().strip() == server.url
        second = pool.submit(patience, "serve", "--open", "--db", server.database, **browser)
        assert (opened.read_text().strip(), second.result().returncode) == (server.url, 0)


@pytest.mark.parametrize(
    ("name", "opens"), [("DISPLAY", True), ("CI", False), ("SSH_CONNECTION", False)]
)
def test_the_run_script_opens_a_browser_only_at_a_desktop(monkeypatch, name, opens):
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0", name: "1"})
    assert set_up.is_at_a_desktop() == opens


@pytest.mark.parametrize(
    "sent", [b"nonsense\r\n\r\n", b"\x16\x03\x01 a b c d\r\n\r\n", b"GET / HTTP/9\r\n\r\n"]
)
def test_the_log_has_no_clients_address(own_server, sent):
    with socket.create_connection(("127.0.0.1", own_server.port), 60) as connection:
        connection.sendall(sent)
        assert b"400" in connection.recv(99)
    with gevent.Timeout(30):
        while "could not be read" not in own_server.log:
            gevent.sleep(0.05)
    assert "127.0.0.1" not in own_server.log


@pytest.mark.thorough
@needs_to_draw
def test_a_room_asks_for_pictures_at_once(own_server):
    def status(link):
        with urlopen(f"{own_server.url}/10-20-30/deal/{link}") as answer:
            return answer.status

    links = [f"{n}/picture.gif?step=12" for n in range(1, 31)] + [
        f"{n}/picture.png" for n in range(1, 61)
    ]
    with ThreadPoolExecutor(90) as pool:
        assert set(pool.map(status, links)) == {200}


def test_the_first_job_after_a_worker_has_died_is_done():
    worker = Worker(WorkerProcess())
    first = worker.run(os.getpid)
    worker.process.running[1].kill()
    assert worker.run(os.getpid) != first
    worker.process.close()


def test_a_page_from_an_earlier_release_is_loaded_afresh(visitor):
    old_page = {
        "HX-Request": "true",
        "X-Version": "/static/0123abcd",
    }
    step = visitor.client.get("/10-20-30/deal/1?step=3", headers=old_page)
    assert step.headers["HX-Redirect"] == "/10-20-30/deal/1?step=3"
