"""Serving it in other ways than `./run`: set by the environment, or under another server."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.cookiejar import CookieJar
from itertools import count
from pathlib import PureWindowsPath
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener, urlopen
from urllib.robotparser import RobotFileParser

import psutil
import pytest

from simulation import limits
from tests.servers import PATIENCE, ROOT
from tests.systems import needs_a_unix_shell
from webapp.cli.serve import serve, settings_from_environment, settings_of
from webapp.server import raise_open_file_limit
from webapp.store.copies import sqlite_uri
from webapp.web.settings import Settings

GUNICORN = ("gunicorn", "-b", "127.0.0.1:0", "--no-control-socket", "webapp:create_app()")
SERVERS = {
    "serve": [PATIENCE, "serve"],
    "gunicorn": [sys.executable, "-m", *GUNICORN, "-k", "gevent"],
}
PRELOAD = ("GUNICORN_CMD_ARGS", "--preload")


@contextmanager
def started(command, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment, cwd=ROOT, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def address_of(process):
    return next(m[0] for line in process.stdout if (m := re.search(r"http://[\d.]+:\d+", line)))


def test_every_option_can_come_from_the_environment(monkeypatch, tmp_path):
    for name, value in {
        "PORT": "8123",
        "PATIENCE_DB": str(tmp_path / "a.db"),
        "PATIENCE_LAN": "1",
        "PATIENCE_PUBLIC_URL": "https://Cards.example/",
        "PATIENCE_BEHIND_PROXY": "true",
    }.items():
        monkeypatch.setenv(name, value)
    wanted = Settings(tmp_path / "a.db", "0.0.0.0", 8123, "https://cards.example", True)
    assert settings_from_environment() == wanted
    monkeypatch.setenv("PATIENCE_HOST", "::1")
    assert settings_from_environment().host == "::1"


@needs_a_unix_shell
def test_gunicorn_serves_a_class_and_costly_work_and_survives_a_reload(tmp_path):
    with started(SERVERS["gunicorn"], PATIENCE_DB=tmp_path / "games.db") as gunicorn:
        url, teacher = address_of(gunicorn), build_opener(HTTPCookieProcessor(CookieJar()))
        room = teacher.open(f"{url}/class", urlencode({"link": "/10-20-30/deal/1"}).encode()).url
        room = room.partition("#")[0]
        with urlopen(room.replace("/class/", "/join/") + "/events", timeout=60) as events:
            form = urlencode({"game": "10-20-30", "number": "/10-20-30/deal/1?step=7"}).encode()
            teacher.open(f"{room}/change", form).close()
            assert any(b"step=7" in line for line in events)
            assert urlopen(f"{url}/10-20-30/deal/1/picture.png").read().startswith(b"\x89PNG")
            assert b'data-done="100"' in urlopen(f"{url}/10-20-30/odds?deals=100").read()
            files = "/static/" + urlopen(url).headers["X-Version"]
            assert b".fans" in urlopen(f"{url}{files}/web/site.css").read()
            gunicorn.send_signal(signal.SIGHUP)
            assert any("Worker exiting" in line for line in gunicorn.stdout)
        assert b'data-step="7"' in teacher.open(room).read()


@needs_a_unix_shell
@pytest.mark.parametrize(
    "command",
    [
        ("flask", "--app", "webapp", "run", "--port", "0"),
        (*GUNICORN, "--threads", "4"),
        (*GUNICORN, "-k", "gevent", "--preload"),
        (*GUNICORN, "-k", "gevent", "-w", "3"),
    ],
    ids=" ".join,
)
@pytest.mark.thorough
def test_any_other_server_stops_and_says_what_to_run(command, tmp_path):
    with started([sys.executable, "-m", *command], PATIENCE_DB=tmp_path / "a.db") as process:
        said = process.communicate(timeout=60)[0]
    assert (said.count("Run `patience serve`"), "Traceback" in said) == (1, False), said
    assert (process.returncode > 0, list(tmp_path.iterdir())) == (True, [])


@contextmanager
def serving(command, folder, **options):
    with started(command, PORT=0, PATIENCE_DB=folder / "games.db", **options) as process:
        yield process, address_of(process)


def start_class(url):
    teacher = build_opener(HTTPCookieProcessor())
    return teacher.open(f"{url}/class", b"link=/10-20-30/deal/1").url.partition("#")[0][-6:]


def follow(url, code):
    connection = HTTPConnection(url.removeprefix("http://"), timeout=20)
    connection.request("GET", f"/join/{code}/events")
    return connection.getresponse()


@needs_a_unix_shell
@pytest.mark.parametrize(("variable", "value"), [("WEB_CONCURRENCY", "2"), PRELOAD])
@pytest.mark.thorough
def test_a_hosts_own_variable_is_named_with_the_command_that_works(variable, value, tmp_path):
    with started(SERVERS["gunicorn"], PATIENCE_DB=tmp_path / "a.db", **{variable: value}) as host:
        said = host.communicate(timeout=60)[0]
    assert f"{variable}={value}" in said
    (command,) = re.findall("start command `(.*?)`", said)
    assert f"\n{command}\n" in (ROOT / "docs" / "hosting.md").read_text()


@needs_a_unix_shell
@pytest.mark.thorough
def test_gunicorn_carries_more_than_its_own_1000_connections(tmp_path):
    raise_open_file_limit()
    with serving(SERVERS["gunicorn"], tmp_path) as (_gunicorn, url):
        code = start_class(url)
        followers = [follow(url, code) for _ in range(1100)]
        assert json.load(urlopen(f"{url}/healthz", timeout=20))["followers"] == len(followers)


@needs_a_unix_shell
def test_where_few_files_may_be_open_the_next_follower_is_refused_by_name(tmp_path):
    command = ["sh", "-c", f"ulimit -n 100 && exec '{PATIENCE}' serve"]
    with serving(command, tmp_path) as (_server, url):
        code = start_class(url)
        *followers, refused = [follow(url, code) for _ in range(51)]
        assert {one.status for one in followers} == {200}
        assert b"50 followers, which is its limit" in refused.read()


@needs_a_unix_shell
@pytest.mark.parametrize("name", ["serve", pytest.param("gunicorn", marks=pytest.mark.thorough)])
def test_no_request_waits_for_a_log_that_nobody_reads(name, tmp_path):
    import fcntl

    with serving(SERVERS[name], tmp_path) as (server, url):
        if sys.platform == "linux":
            fcntl.fcntl(server.stdout, fcntl.F_SETPIPE_SZ, 4096)
        for _ in range(150 if sys.platform == "linux" else 1500):
            with pytest.raises(HTTPError, match="404"):
                urlopen(f"{url}/no/such/page", timeout=20)
        server.terminate()
        # gunicorn itself waits for its own lines.
        if name == "gunicorn":
            server.stdout.read()
        assert server.wait(20) == 0


@needs_a_unix_shell
@pytest.mark.parametrize("name", SERVERS)
@pytest.mark.thorough
def test_a_stop_under_load_gives_no_server_error(name, tmp_path):
    statuses, is_under_way = [], threading.Event()

    def keep_asking(url, person):
        """Enough jobs wait for each worker to outlast the stop."""
        connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
        link = ("/10-20-30/deal/{}/picture.gif?step=99", "/export?link=/10-20-30/deal/{}")
        with suppress(OSError, HTTPException), closing(connection):
            for number in count(1000 * person + 1):
                connection.request("GET", link[person % 2].format(number))
                with connection.getresponse() as answer:
                    statuses.append(answer.read() and answer.status)
                is_under_way.set()

    with serving(SERVERS[name], tmp_path) as (server, url), ThreadPoolExecutor(60) as pool:
        people = [pool.submit(keep_asking, url, person) for person in range(60)]
        assert is_under_way.wait(90)
        # As systemd and Heroku do.
        for process in [*psutil.Process(server.pid).children(recursive=True), server]:
            process.terminate()
        said = server.communicate(timeout=60)[0]
    assert [one.exception() for one in people] == [None] * 60
    assert (set(statuses), "Traceback" in said, server.returncode) == ({200}, False, 0), said


def test_crawlers_keep_out_of_the_deals_and_chats_do_not(visitor):
    robots = RobotFileParser()
    robots.parse(visitor.open("/robots.txt").html.splitlines())
    links = ["/", "/10-20-30/rules", "/10-20-30/deal/1", "/shuffling-patience/round/7", "/export"]
    assert [robots.can_fetch("Googlebot", link) for link in links] == [True] * 2 + [False] * 3
    for chat in ("Twitterbot/1.0", "facebookexternalhit/1.1", "Discordbot/2.0"):
        assert robots.can_fetch(chat, "/10-20-30/deal/1/picture.png")


def test_a_windows_share_is_named_as_sqlite_wants():
    assert sqlite_uri(PureWindowsPath(r"\\nas\staff\a b.db")) == "file:////nas/staff/a%20b.db"
    assert sqlite_uri(PureWindowsPath(r"C:\a.db")) == "file:///C:/a.db"


@pytest.mark.real_workers
def test_an_idle_worker_is_let_go_and_comes_back(visitor, site, monkeypatch):
    for step in (1, 2):
        assert visitor.client.get(f"/10-20-30/deal/1/picture.svg?step={step}").status_code == 200
        process = site.quick_process.running[1]
        for seconds, is_running in ((1000, True), (0, False)):
            monkeypatch.setattr(limits, "IDLE_SECONDS", seconds)
            site.let_idle_workers_go()
            assert process.is_running() == is_running


@pytest.mark.parametrize(
    ("variable", "typed", "host"),
    [("PATIENCE_HOST=::1", "--lan", "0.0.0.0"), ("PATIENCE_LAN=1", "--host=::1", "::1")],
)
def test_a_typed_address_overrides_the_environments(monkeypatch, variable, typed, host):
    monkeypatch.setenv(*variable.split("="))
    assert settings_of(serve.make_context("serve", [typed])).host == host


@needs_a_unix_shell
@pytest.mark.thorough
def test_under_gunicorn_links_follow_its_own_address(tmp_path):
    with started(SERVERS["gunicorn"], PATIENCE_DB=tmp_path / "a.db", PATIENCE_LAN=1) as gunicorn:
        url = address_of(gunicorn)
        assert f'value="{url}/' in urlopen(f"{url}/share?link=/10-20-30/deal/1").read().decode()
