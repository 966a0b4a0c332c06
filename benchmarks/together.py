"""A group of 50 races and a class of 300 plays, while their screens keep up."""

import random
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from benchmarks.classes import start_class
from benchmarks.harness import BARE_SERVER, HOST, Server, Visitor, percentile, report, running
from benchmarks.overload import bare_steps
from benchmarks.players import keep_playing, unzipped
from webapp.server import raise_open_file_limit

FRIENDS, STUDENTS, ARRIVING_SECONDS, SECONDS = 50, 300, 10, 40
#: The least time between two looks by a page, as in static/web/listen.js.
LOOK_SECONDS = 0.45
_TILE = re.compile(r'data-player=\\?"(\w+)\\?"[^>]*?data-step=\\?"(\d+)')


class Screen:
    """It notes when it first shows each player's each step."""

    def __init__(self) -> None:
        self.shown: dict[str, list[tuple[int, float]]] = {}
        self.bytes = 0

    def show(self, html: str) -> None:
        now = time.perf_counter()
        for player, step in _TILE.findall(html):
            self.shown.setdefault(player, []).append((int(step), now))

    def delay(self, player: str, step: int, moved_at: float) -> float:
        seen = (at for shown, at in self.shown.get(player, ()) if shown >= step)
        return 1000 * (next(seen, float("inf")) - moved_at)


def listen(server: Server, visitor: Visitor, room: str, hear: Callable[[str], None]) -> None:
    def read() -> None:
        connection = HTTPConnection(HOST, server.port)
        connection.request("GET", f"{room}/events", headers={"Cookie": visitor.headers["Cookie"]})
        for line in connection.getresponse():
            hear(line.decode())

    threading.Thread(target=read, daemon=True).start()


def everyone_plays(what: str, server: Server, games: dict[str, Visitor], screen: Screen) -> None:
    """Each visitor has just been led to his game."""
    until = time.perf_counter() + SECONDS

    def play(visitor: Visitor) -> list[tuple[float, float, int]]:
        time.sleep(random.random() * ARRIVING_SECONDS)
        return keep_playing(visitor, visitor.location, until)

    with running(*BARE_SERVER) as bare, ThreadPoolExecutor(len(games) + 1) as pool:
        floor = pool.submit(bare_steps, bare, until)
        played = dict(zip(games, pool.map(play, games.values()), strict=True))
    time.sleep(2)
    moves = [(name, *move) for name, his in played.items() for move in his]
    waits = [took for _name, _at, took, _step in moves]
    delays = [screen.delay(name, step, at) for name, at, _took, step in moves]
    slow, late = percentile(waits, 0.99), percentile(delays, 0.99)
    bare_slow = percentile(floor.result(), 0.99)
    figure = (
        f"{len(moves):,} moves, p99 {slow:.0f} ms against {bare_slow:.0f} ms for the bare route"
    )
    report(f"{what}, a move", figure, slow < 100, "p99 under 100 ms")
    figure = (
        f"median {percentile(delays, 0.5):.0f} ms, p99 {late:.0f} ms, longest {max(delays):.0f} ms"
    )
    report(f"{what}, until another screen shows it", figure, late < 1000, "p99 within a second")


def a_group(server: Server) -> None:
    host, screen = Visitor(server), Screen()
    host.post("/group")
    room, friends = host.location, {f"Friend{n}": Visitor(server) for n in range(FRIENDS)}
    for name, friend in friends.items():
        friend.post(room, name=name)
        friend.post(f"{room}/race", game="shuffling-patience", after="")
        listen(server, friend, room, screen.show if name == "Friend0" else lambda _line: None)
    everyone_plays(f"A group of {FRIENDS}", server, friends, screen)


def a_class(server: Server, deals: str) -> None:
    (teacher, code), screen, news = start_class(server), Screen(), threading.Event()
    teacher.post(f"/class/{code}/change", game="10-20-30", choice="play", deals=deals)
    students = {str(label): Visitor(server) for label in range(1, STUDENTS + 1)}
    for student in students.values():
        student.post(f"/join/{code}/play")
        listen(server, student, f"/join/{code}", lambda _line: None)

    def hear(line: str) -> None:
        screen.bytes += len(line)
        news.set()

    def keep_looking() -> None:
        while news.wait(3):
            news.clear()
            began = time.perf_counter()
            count, tiles = (teacher.fragment(f"/class/{code}{page}") for page in ("/count", ""))
            screen.bytes += len(count) + len(tiles)
            screen.show(unzipped(tiles).decode())
            time.sleep(max(0, began + LOOK_SECONDS - time.perf_counter()))

    listen(server, teacher, f"/class/{code}", hear)
    (looking := threading.Thread(target=keep_looking)).start()
    what = f"A class of {STUDENTS}, on {'one deal' if deals == 'same' else 'a deal each'}"
    everyone_plays(what, server, students, screen)
    looking.join()
    rate = screen.bytes / SECONDS / 1000
    report(f"{what}, the teacher's page", f"{rate:.1f} KB a second", rate < 20, "under 20")


def main() -> None:
    raise_open_file_limit()
    with running() as server:
        a_group(server)
    for deals in ("same", "each"):
        with running() as server:
            a_class(server, deals)


if __name__ == "__main__":
    main()
