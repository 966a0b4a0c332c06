"""A class on real connections: broadcasting, memory, joining and answering."""

import re
import selectors
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import product
from random import Random
from statistics import median
from urllib.parse import urljoin

from benchmarks.harness import (
    BARE_SERVER,
    HOST,
    Server,
    Visitor,
    percentile,
    report,
    running,
    seconds,
    step_times,
)
from simulation import limits
from simulation.games import TEN_TWENTY_THIRTY
from simulation.playing.rounds import Round
from webapp.server import raise_open_file_limit
from webapp.tables.taps import write_places
from webapp.web.visitors import digest

ROUNDS = 21
PHONES = 300
ROUND_SECONDS = 19.5
NAMES = "\n".join(f"Child {number}" for number in range(PHONES))


class Audience:
    """Many followers of one stream. It is uncompressed, so both servers send the same bytes."""

    def __init__(self, server: Server, link: str, size: int) -> None:
        self.selector = selectors.DefaultSelector()
        self.sockets = [socket.create_connection((HOST, server.port)) for _ in range(size)]
        for connection in self.sockets:
            connection.sendall(f"GET {link} HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())
            self.selector.register(connection, selectors.EVENT_READ)
        self.wait_for(b"data: ")

    def wait_for(self, mark: bytes) -> bytes:
        """Until everyone has a whole event with the mark in it. Gives the last one's bytes."""
        waiting = {connection.fileno(): b"" for connection in self.sockets}
        while waiting:
            ready = self.selector.select(timeout=60)
            assert ready, f"{len(waiting)} followers got nothing"
            for key, _ in ready:
                assert isinstance(key.fileobj, socket.socket)
                received = waiting.pop(key.fd, mark) + key.fileobj.recv(1 << 16)
                if mark not in received or not received.endswith(b"\n\n\r\n"):
                    waiting[key.fd] = received
                elif len(received) > 100:
                    self.last = received
        return self.last

    def close(self) -> None:
        for connection in self.sockets:
            connection.close()


def start_class(server: Server) -> tuple[Visitor, str]:
    teacher = Visitor(server)
    teacher.post("/class", link="/10-20-30/deal/168?step=90")
    return teacher, teacher.location.removeprefix("/class/").partition("#")[0]


def save_list(teacher: Visitor, code: str, names: str) -> None:
    ticks = {"row": list(range(names.count("\n") + 1)), "column": 0, "pasted": digest(names)}
    teacher.post(f"/class/{code}/list", names=names, version=digest(), save="", **ticks)
    assert teacher.status == 303


def broadcasting(size: int, most: float) -> None:
    with running() as server, running(*BARE_SERVER) as bare:
        (teacher, code), announcer = start_class(server), Visitor(bare)
        ours, theirs = (
            Audience(server, f"/join/{code}/events", size),
            Audience(bare, "/events", size),
        )
        times = []
        for step in range(91, 91 + ROUNDS):
            mark, start = rf"data-step=\"{step}\"".encode(), time.perf_counter()
            teacher.post(f"/class/{code}?step={step}")
            event = ours.wait_for(mark)
            middle = time.perf_counter()
            announcer.post("/broadcast", event=event[event.rindex(b"data: ") : -2].decode())
            theirs.wait_for(mark)
            times.append((middle - start, time.perf_counter() - middle))
        app, floor = (1000 * median(column) for column in zip(*times, strict=True))
        figure = f"{app:.0f} ms against {floor:.0f} ms, {app / floor:.2f} times"
        report(
            f"A step to the last of {size:,} followers",
            figure,
            app <= most * floor,
            f"at most {most}",
        )
        figure = f"{server.megabytes():.0f} MB, against {bare.megabytes():.0f} MB"
        report(
            f"Memory with {size:,} followers", figure, server.megabytes() <= 200, "at most 200 MB"
        )
        ours.close()
        theirs.close()


def a_round(has_list: bool) -> None:
    """Each phone answers and goes on, ten times, at even intervals from a start of its own."""
    with running() as server, ThreadPoolExecutor(PHONES) as pool:
        teacher, code = start_class(server)
        teacher.post(f"/class/{code}/change", game="10-20-30", number="/10-20-30/round/5?level=2")
        spots = [Round(TEN_TWENTY_THIRTY, 5, 2).puzzle(at) for at in range(1, 11)]
        right = [write_places(list(spot.answer.places if spot.answer else ())) for spot in spots]
        phones = [Visitor(server) for _ in range(PHONES)]
        if has_list:
            save_list(teacher, code, NAMES)
        for number, one in enumerate(phones, 1):
            one.get(f"/join/{code}")
            one.post(f"/join/{code}/{'seat' if has_list else 'label'}", number=number)
            one.headers["HX-Request"] = "true"
        start, acknowledged = time.perf_counter() + 1, []

        def work(number: int) -> list[float]:
            times = []
            for at in range(1, 11):
                due = start + ROUND_SECONDS * (at - 1 + number / PHONES) / 10
                cards = right[at - 1] if number >> (at % 8) & 1 else "none"
                time.sleep(max(0, due - time.perf_counter()))
                phones[number].post(f"/join/{code}?round=1&at={at}", cards=cards)
                assert phones[number].status == 200
                acknowledged.append(time.perf_counter())
                times.append(1000 * (acknowledged[-1] - due))
                phones[number].get(f"/join/{code}")
            return times

        everyone = [pool.submit(work, number) for number in range(PHONES)]
        teacher.headers["Accept-Encoding"], behind, shown = "identity", 0.0, 0
        while shown < 10 * PHONES and time.perf_counter() < start + 5 * ROUND_SECONDS:
            time.sleep(1)
            board = teacher.get(f"/class/{code}")
            # The oldest answer that the board before this one lacked has waited until now.
            behind = max([behind, *(time.perf_counter() - at for at in acknowledged[shown:][:1])])
            shown = sum(map(int, re.findall(rb'data-answered="(\d+)"', board)))
        slow = percentile([took for phone in everyone for took in phone.result()], 0.99)
        figure = f"{shown:,} stored in {max(acknowledged) - start:.1f} s; p99 {slow:.0f} ms"
        report("300 do a round", figure, shown == 10 * PHONES and slow < 100, "none lost; 100 ms")
        report("The board", f"{behind:.1f} s behind at most", behind <= 2, "at most 2 s")


def bare_crowd(requests: int) -> float:
    """The seconds that as many phones take to ask the bare route so many times each."""
    with running(*BARE_SERVER) as bare, ThreadPoolExecutor(PHONES) as pool:

        def ask(phone: Visitor) -> None:
            for step in range(requests):
                phone.step(1, step)

        return seconds(lambda: list(pool.map(ask, [Visitor(bare) for _ in range(PHONES)])))


def files_of(server: Server, link: str) -> set[str]:
    """The static files that a page names, and the modules that those import."""
    reader = Visitor(server, "identity")
    unread = re.findall(r'"(/static/[^"#]+\.(?:css|js|svg))', reader.get(link).decode())
    files: set[str] = set()
    while unread:
        if (file := unread.pop()) not in files:
            files.add(file)
            imports = re.findall(r'^import [^"]*"(.+)";$', reader.get(file).decode(), re.MULTILINE)
            unread += [urljoin(file, other) for other in imports]
    return files


def joining_and_answering(has_list: bool) -> None:
    with running() as server, ThreadPoolExecutor(PHONES) as pool:
        teacher, code = start_class(server)
        teacher.post(f"/class/{code}?step=116&ask=open")
        phones = [Visitor(server) for _ in range(PHONES)]
        files = files_of(server, f"/join/{code}")
        audiences = []
        if has_list:
            save_list(teacher, code, NAMES)

        def join(phone: Visitor) -> None:
            if has_list:
                phone.get(f"/join/{code}")
                phone.post(f"/join/{code}/seat", number=phones.index(phone) + 1)
            for link in (f"/join/{code}", *files):
                phone.get(link)
                assert phone.status == 200

        def everyone_joins() -> None:
            list(pool.map(join, phones))
            audiences.append(Audience(server, f"/join/{code}/events", PHONES))

        def answer(phone: Visitor) -> None:
            phone.post(f"/join/{code}/answer", question=1, choice="C")
            assert phone.status == 204

        took = seconds(everyone_joins)
        what = f"300 phones join (the page, its {len(files)} files and the stream)"
        floor = bare_crowd(len(files) + (4 if has_list else 2))
        figure = f"{took:.2f} s, against {floor:.2f} s for as many requests of the bare route"
        report(what, figure, took <= 5, "within 5 s")
        took = seconds(lambda: list(pool.map(answer, phones)))
        count = teacher.get(f"/class/{code}/count").decode().strip().splitlines()[0]
        report(
            "300 answer",
            f"{took:.2f} s, against {bare_crowd(1):.2f} s for the bare route; {count}",
            took <= 2 and "300 answered" in count,
            "within 2 s",
        )


def class_that_has_done(server: Server, rounds: int, names: str = NAMES) -> tuple[Visitor, str]:
    """Give its teacher, and the link to its results. The answers go straight into the file."""
    teacher, code = start_class(server)
    save_list(teacher, code, names)
    for ordinal in range(1, rounds + 1):
        link = f"/10-20-30/round/{ordinal}"
        teacher.post(f"/class/{code}/change", game="10-20-30", number=link, sure="")
    with closing(sqlite3.connect(server.database)) as database, database:
        seats = database.execute("SELECT student FROM students WHERE code = ?", [code]).fetchall()
        every, chance = product(range(1, rounds + 1), seats, range(1, 11)), Random(1)
        database.executemany(
            "INSERT INTO class_round_answers VALUES (?, ?, ?, ?, 'none', ?)",
            ((code, n, *seat, at, chance.choice(["", "", "missed"])) for n, seat, at in every),
        )
    return teacher, f"/class/{code}/results"


def results() -> None:
    with running() as server:
        done = [class_that_has_done(server, rounds) for rounds in (30, 1)]
        pages = [partial(teacher.get, link) for teacher, link in done]
        times = [[seconds(page) for page in pages] for _ in range(ROUNDS)]
        many, one = (1000 * median(column) for column in zip(*times, strict=True))
        figure = f"{many:.0f} ms against {one:.0f} ms for one round, {many / one:.2f} times"
        report("The results of 300 students in 30 rounds", figure, many <= 2 * one, "at most 2")


def downloads() -> None:
    """The memory is that of the server and its workers together, at its highest."""
    names = "\n".join(f"Child {number}" for number in range(limits.SEATS))
    with running() as server, ThreadPoolExecutor(11) as pool:
        teacher, link = class_that_has_done(server, 40, names)

        def megabytes() -> float:
            return sum(server.megabytes_of_each())

        def download(ending: str) -> int:
            tab = Visitor(server)
            tab.headers = teacher.headers
            return len(tab.get(link + ending))

        alone, idle = percentile(step_times(server, 3), 0.99), megabytes()
        newcomer, small = class_that_has_done(server, 1, "Ann")
        newcomer.get(f"{small}.xlsx")
        print(f"Starting the worker adds {megabytes() - idle:.0f} MB.")
        for ending, people in (("", 1), (".csv", 1), (".csv", 10), (".xlsx", 1)):
            before, start, times, peak = megabytes(), time.perf_counter(), [], 0.0
            jobs = [pool.submit(download, ending) for _ in range(people)]
            while not all(job.done() for job in jobs):
                times += step_times(server, 0.1)
                peak = max(peak, megabytes() - before)
            slow, took = percentile(times, 0.99), time.perf_counter() - start
            figure = (
                f"{jobs[0].result() / 1e6:.1f} MB in {took:.1f} s, adding {peak:.0f} MB; "
                f"a step's p99 {slow:.0f} ms, against {alone:.0f} ms alone"
            )
            what = f"{people} of results{ending}, 500 seats and 40 rounds"
            report(what, figure, slow < 100 and peak < 50 * people, "100 ms; 50 MB each")


if __name__ == "__main__":
    raise_open_file_limit()
    broadcasting(1000, most=2)
    broadcasting(limits.FOLLOWERS, most=1.5)
    for listed in (False, True):
        print("With a class list:" if listed else "With no list:")
        a_round(listed)
        joining_and_answering(listed)
    results()
    downloads()
