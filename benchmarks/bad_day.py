"""A server that is killed, crowded or left running."""

import random
import re
import sqlite3
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPException
from math import inf
from pathlib import Path
from string import ascii_letters

from benchmarks.harness import BARE_SERVER, Server, Visitor, percentile, report, running, seconds
from simulation.cards import PACK
from webapp.tables.lesson_codes import PackedScene, code_of

PLAYERS, KILLS = 200, 20
WATCHERS, AUTOPLAY_SECONDS = 300, 30
#: The ranks of a deck whose game has 18,917 steps.
LONG_GAME = "55757T5QT57T55K5KK5575J5QT555JKT755J5J555T755TT55Q5Q"
DEALS, STEPS_PER_DEAL = 10_000, 10


@dataclass
class Player:
    """Deals and undoes by turns, and remembers the last move that the server acknowledged."""

    visitor: Visitor
    address: str
    revision: int = 0
    moves: int = 0

    def play(self, server: Server, playing: threading.Semaphore) -> None:
        self.visitor.connect(server)
        with suppress(OSError, HTTPException):
            self.move()
            playing.release()
            while True:
                self.move()

    def move(self) -> None:
        move = "undo" if self.revision % 2 else "deal"
        page = self.visitor.post(self.address, move=move, revision=self.revision)
        # 409 is a move that was stored just before a kill, and whose answer was lost.
        assert self.visitor.status in (200, 409), self.visitor.status
        self.moves += self.visitor.status == 200
        self.address = self.visitor.location
        self.revision = int(re.findall(rb'data-revision="(\d+)"', page)[0])


def faults_in(database: Path, players: list[Player]) -> int:
    with closing(sqlite3.connect(database)) as store:
        is_sound = store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = dict(store.execute("SELECT '/games/' || id, revision FROM games"))
    return (not is_sound) + sum(stored.get(one.address, 0) < one.revision for one in players)


def killing() -> None:
    players: list[Player] = []
    faults, chance = 0, random.Random(9)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(PLAYERS) as pool:
        for _ in range(KILLS):
            with running(folder=folder) as server:
                players = players or [
                    Player(Visitor(server, "identity"), f"/10-20-30/deal/{number + 1}/play")
                    for number in range(PLAYERS)
                ]
                playing = threading.Semaphore(0)
                games = [pool.submit(player.play, server, playing) for player in players]
                assert all(playing.acquire(timeout=60) for _ in players)
                time.sleep(chance.random())
                server.process.kill()
                for game in games:
                    game.result()
            faults += faults_in(server.database, players)
    figure = f"{sum(player.moves for player in players):,} moves acknowledged, {faults} faults"
    report(f"kill -9 on {PLAYERS} players, {KILLS} times", figure, not faults, "none lost, sound")


def autoplay(visitor: Visitor, start: float, deal: int) -> list[float]:
    """Times count from when each step was due, so that falling behind shows."""
    times = []
    for step in range(AUTOPLAY_SECONDS):
        due = start + step
        time.sleep(max(0, due - time.perf_counter()))
        visitor.fragment(f"/10-20-30/deal/{deal}?step={step + 1}")
        times.append(1000 * (time.perf_counter() - due) if visitor.status == 200 else inf)
    return times


def crowd_p99(server: Server, is_warm: bool = True) -> float:
    """Infinite if any step was refused."""
    chance = random.Random(300)
    deals = range(1, WATCHERS + 1)
    visitors = [Visitor(server) for _ in deals]
    # Warm, autoplay starts from a page that is already open. Cold, each first step meets a deal
    # that the server has not seen, and only the templates are ready.
    Visitor(server).step(WATCHERS + 1, 1)
    for visitor, deal in zip(visitors, deals if is_warm else (), strict=False):
        visitor.get(f"/10-20-30/deal/{deal}")
    starts = [time.perf_counter() + 1 + chance.random() for _ in range(WATCHERS)]
    with ThreadPoolExecutor(WATCHERS) as pool:
        everyone = pool.map(autoplay, visitors, starts, deals)
        waits = [took for times in everyone for took in times]
    return inf if inf in waits else percentile(waits, 0.99)


def crowding() -> None:
    with running() as server, running(*BARE_SERVER) as bare:
        ours, floor = crowd_p99(server), crowd_p99(bare)
    figure = f"{ours:.0f} ms, against {floor:.0f} ms for a bare route; no error"
    report(f"p99 with {WATCHERS} on autoplay", figure, ours < 100, "under 100 ms")
    with running() as server, running(*BARE_SERVER) as bare:
        ours, floor = crowd_p99(server, is_warm=False), crowd_p99(bare, is_warm=False)
    figure = f"{ours:.0f} ms, against {floor:.1f} ms for a bare route, {ours / floor:.0f} times"
    report(f"The same from {WATCHERS} unseen deals in a second", figure, ours < inf, "none refused")


def lasting() -> None:
    with running() as server:
        visitor, sizes = Visitor(server), []
        for deal in range(1, DEALS + 1):
            for step in range(STEPS_PER_DEAL):
                visitor.step(deal, 5 * step)
            if deal % (DEALS // 5) == 0:
                sizes.append(server.megabytes())
    figure = ", ".join(f"{size:.0f}" for size in sizes) + " MB, after each fifth"
    what = f"Memory over {DEALS * STEPS_PER_DEAL:,} steps of {DEALS:,} deals"
    report(what, figure, max(sizes) <= 1.1 * sizes[0], "within 10% of the first")


def one_long_lesson() -> None:
    """Its 50 scenes are each the last step of another deck of thousands of steps."""
    suits = random.Random(1)
    decks = ([rank + suits.choice("CDHS") for rank in LONG_GAME] for _ in range(50))
    letters = ("".join(ascii_letters[PACK.index(card)] for card in deck) for deck in decks)
    scenes = [
        PackedScene("10-20-30", one, "book", "", 19_999, 1, False, False, True, "")
        for one in letters
    ]
    with running() as server:
        visitor = Visitor(server)
        visitor.get("/10-20-30/rules")
        before = server.megabytes()
        took = seconds(lambda: visitor.get(f"/10-20-30/lesson/{code_of(scenes)}.1"))
        assert visitor.status == 200, visitor.status
        added = server.megabytes() - before
        figure = f"{added:.0f} MB more, in {took:.1f} s"
        report("A lesson of 50 very long games", figure, added <= 50, "at most 50 MB")


if __name__ == "__main__":
    killing()
    crowding()
    lasting()
    one_long_lesson()
