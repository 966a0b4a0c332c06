"""A real server, when things go wrong around it."""

import json
import signal
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from tests.servers import Server, patched_command, patience
from tests.systems import needs_a_unix_shell
from webapp.store.schema import APPLICATION_ID, MIGRATIONS

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def ask(server, link, form=None):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET" if form is None else "POST", link, form, FORM)
    return connection.getresponse()


def first_move(server, number):
    return ask(server, "/10-20-30/deal/1/play", f"ticket={number:032}&revision=0&move=deal")


def health(server):
    return json.load(ask(server, "/healthz"))


@needs_a_unix_shell
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.thorough
def test_it_stops_with_followers_connected_and_leaves_no_worker(own_server, number):
    code = ask(own_server, "/class", "link=/10-20-30/deal/1").headers["Location"][7:13]
    followers = [ask(own_server, f"/join/{code}/events") for _ in range(20)]
    assert ask(own_server, "/shuffling-patience/show/win").status == 302
    assert health(own_server) == {"status": "ok", "store": "ok", "followers": len(followers)}
    workers = psutil.Process(own_server.process.pid).children()
    own_server.process.send_signal(number)
    assert own_server.process.wait(timeout=60) == 0
    assert workers
    for worker in psutil.wait_procs(workers, timeout=10)[1]:
        assert worker.status() == psutil.STATUS_ZOMBIE
    assert own_server.log.endswith("Stopped.\n")


def refusal(*options):
    done = patience("serve", *options)
    assert (done.returncode, done.stdout) == (2, b"")
    (message,) = done.stderr.decode().splitlines()
    return message


def test_a_port_in_use(server, tmp_path):
    assert f"Port {server.port} is in use" in refusal("--port", server.port, "--db", tmp_path / "x")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (None, "not a usable database"),
        ("CREATE TABLE marks (name)", "another program's database"),
        (
            f"PRAGMA application_id = {APPLICATION_ID}; CREATE TABLE games (id);"
            f"PRAGMA user_version = {len(MIGRATIONS) + 1}",
            "newer release",
        ),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_left_alone(tmp_path, sql, cause):
    path = tmp_path / "file"
    if sql:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(sql)
    else:
        path.write_text("The marks for the autumn term\n" * 20)
    before = path.read_bytes()
    assert cause in refusal("--port", 0, "--db", path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def assert_it_carries_on_without_saving(server):
    for step in range(1, 40):
        link = f"/10-20-30/deal/{step}?step={step}"
        assert ask(server, link, f"ticket={0:032}").status == 204
        answer = ask(server, link)
        assert f'data-step="{step}"' in answer.read().decode()
    for link in ("/", "/10-20-30/rules", "/10-20-30/deal/1"):
        assert ask(server, link).status == 200
    assert "cannot save anything just now" in first_move(server, 2).read().decode()
    assert health(server)["store"] == "unwritable"
    assert server.log.count("Cannot write to") == 1
    assert "Traceback" not in server.log


def test_a_folder_that_cannot_be_written(tmp_path):
    # Permissions would not stop root, but a file in place of the folder stops anyone.
    (tmp_path / "folder").touch()
    with Server(tmp_path, "--db", tmp_path / "folder" / "games.db") as server:
        assert_it_carries_on_without_saving(server)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_a_disk_that_fills_up_and_is_cleared(own_server):
    saved = first_move(own_server, 1).headers["HX-Replace-Url"]
    process = psutil.Process(own_server.process.pid)
    _, unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    full = own_server.database.with_name("games.db-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (full, unlimited))
    assert_it_carries_on_without_saving(own_server)
    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    assert first_move(own_server, 2).status == 200
    assert health(own_server)["store"] == "ok"
    assert 'data-step="1"' in ask(own_server, saved).read().decode()


@pytest.fixture(scope="module")
def impatient_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    command = patched_command(
        folder, "from simulation import limits", "limits.CONNECTION_IDLE_SECONDS = 0.3"
    )
    with Server(folder, command=command) as server:
        yield server


POST = "POST /language HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"


@pytest.mark.parametrize("drip", [b"", b"a"], ids=["silent", "dripping"])
@pytest.mark.parametrize(
    "sent",
    ["", "GET /healthz HTTP/1.1\r\n\r\n", POST + "Cookie: ", POST + "Content-Length: 9999\r\n\r\n"],
    ids=["nothing", "a whole request", "half the headers", "half the body"],
)
def test_idle_and_half_sent_connections_are_closed(impatient_server, sent, drip):
    with socket.create_connection(("127.0.0.1", impatient_server.port), timeout=0.05) as connection:
        connection.sendall(sent.encode())

        def is_closed():
            with suppress(TimeoutError):
                try:
                    connection.sendall(drip)
                    return not connection.recv(9999)
                except ConnectionError:
                    return True

        assert any(is_closed() for _ in range(1000))
    assert "Traceback" not in impatient_server.log


@needs_a_unix_shell
def test_a_second_server_on_the_same_file_is_refused_until_the_first_has_gone(own_server, tmp_path):
    (tmp_path / "other name").symlink_to(own_server.database)
    for path in (own_server.database, tmp_path / "other name"):
        assert "Another Patience Table server is using" in refusal("--port", 0, "--db", path)
    own_server.kill()
    assert health(own_server.start())["store"] == "ok"


def test_a_client_with_requests_always_ready_lets_another_in(own_server):
    form = f"ticket={7:032}"

    def step(number, connection="keep-alive"):
        return (
            f"POST /10-20-30/deal/168?step={number} HTTP/1.1\r\nConnection: {connection}\r\n"
            f"Content-Type: {FORM['Content-Type']}\r\nContent-Length: {len(form)}\r\n"
            f"Accept-Encoding: gzip, deflate\r\n\r\n{form}"
        ).encode()

    assert ask(own_server, "/10-20-30/deal/168?step=1", form).status == 204
    held, address = own_server.processes, ("127.0.0.1", own_server.port)
    # It is held until both have asked. Both move one stored game, which shows who was served last.
    for process in held:
        process.suspend()
    with (
        socket.create_connection(address, 60) as eager,
        socket.create_connection(address, 60) as other,
    ):
        eager.sendall(b"".join(map(step, range(1, 40))) + step(40, "close"))
        other.sendall(step(99, "close"))
        for process in held:
            process.resume()
        answers = [
            each.makefile("rb").read().count(b" 204 NO CONTENT\r\n") for each in (eager, other)
        ]
    assert answers == [40, 1]
    with closing(sqlite3.connect(own_server.database)) as database:
        assert database.execute("SELECT step FROM games").fetchall() == [(40,)]
