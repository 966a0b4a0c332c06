"""How long the largest requests of each kind hold everyone else up.

While each is served, another visitor keeps asking for /healthz. His longest wait is the figure.
"""

import random
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from string import ascii_letters
from urllib.parse import quote

from benchmarks.bad_day import LONG_GAME
from benchmarks.classes import class_that_has_done, save_list, start_class
from benchmarks.desk import wrong_run
from benchmarks.harness import Server, Visitor, report, running, seconds
from benchmarks.room import move
from simulation import limits
from simulation.cards import PACK
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from webapp.tables.lesson_codes import PackedScene, code_of

GAMES_STORED, ROUNDS_DONE, OTHER_CLASSES = 3_000, 100, 20
NAMES = "\n".join(f"Child {number}" for number in range(limits.SEATS))

Case = tuple[str, Callable[[], object]]


def longest_wait(server: Server, work: Callable[[], object]) -> float:
    other, waits = Visitor(server), []
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        while not job.done():
            waits.append(seconds(lambda: other.get("/healthz")))
            time.sleep(0.002)
        job.result()
    return 1000 * max(waits, default=0)


def get(visitor: Visitor, link: str) -> Callable[[], None]:
    def ask() -> None:
        visitor.get(link)
        assert visitor.status < 400, (link, visitor.status)

    return ask


def post(visitor: Visitor, link: str, /, **form: object) -> Callable[[], None]:
    def ask() -> None:
        visitor.post(link, **form)
        assert visitor.status < 400, (link, visitor.status)

    return ask


def first_visits(server: Server) -> Iterator[Case]:
    for link in ("", "10-20-30/deal/1", "10-20-30/rules", "10-20-30/deal/1/play"):
        yield f"The first visit to /{link}", get(Visitor(server), f"/{link}")
    for link in ("round/1/worksheet", "odds", "judge", "test-pack.out", "rules?code=1"):
        yield f"The first visit to {link}", get(Visitor(server), f"/10-20-30/{link}")


def a_large_class(server: Server) -> Iterator[Case]:
    for _ in range(OTHER_CLASSES):
        save_list(*start_class(server), NAMES)
    teacher, results = class_that_has_done(server, ROUNDS_DONE, NAMES)
    room = results.removesuffix("/results")
    with closing(sqlite3.connect(server.database)) as database:
        sql = "SELECT student FROM students WHERE code = ?"
        (one,), (other,), *_ = database.execute(sql, [room.removeprefix("/class/")]).fetchall()
    for page in ("", "/results", "/results.csv", "/list", f"/students/{one}"):
        yield f"The class's page {page.replace(one, 'N')}", get(teacher, room + page)
    yield "A preview of its list", post(teacher, f"{room}/list", names=NAMES)
    yield "Renaming a student", post(teacher, f"{room}/students/{one}/rename", name="Ann")
    yield "Removing a student", post(teacher, f"{room}/students/{other}/remove")
    yield "Adding a student", post(teacher, f"{room}/students", name="Ben")
    yield "Own levels", post(teacher, f"{room}/change", game="10-20-30", level="own", sure="")
    yield "Deleting the class", post(teacher, f"{room}/end")


def a_long_record(server: Server) -> Iterator[Case]:
    """One browser has won thousands of different deals, and has done thousands of rounds."""
    player = Visitor(server)
    move("deal", 1, 0, player)
    with closing(sqlite3.connect(server.database)) as database, database:
        (owner,) = database.execute("SELECT owner FROM games").fetchone()
        database.executemany(
            "INSERT INTO games (id, owner, deal, rule_set, line, step, finished, stops, revision, "
            "touched, has_ended, best_cards, best_chances, best_slips, best_hints, best_seconds) "
            "VALUES (?, ?, ?, 'free', '', 20, 1, '[0, 20]', 9, ?, 1, 52, 0, 0, 0, 60)",
            (
                (n, owner, f"/{SHUFFLING_PATIENCE.slug}/deal/{n}", time.time() - n)
                for n in range(1, GAMES_STORED + 1)
            ),
        )
        database.execute(
            "UPDATE games SET id = 'won', deal = '/10-20-30/deal/939', rule_set = 'book', "
            "step = 45, best_cards = 39 WHERE id = '1'"
        )
        database.executemany(
            "INSERT INTO round_answers VALUES (?, '10-20-30', ?, 1, ?, 'none', '', 2, 0, ?, 0)",
            ((owner, n // 10 + 1, n % 10 + 1, time.time()) for n in range(10 * GAMES_STORED)),
        )
    for link in ("/", "/games?finished=1"):
        yield f"{link} with {GAMES_STORED:,} games", get(player, link)
    yield "A won game's page", get(player, "/games/won")
    player.headers["Accept-Encoding"] = "identity"
    link = "/record/" + player.post("/record").decode().split("/record/")[1][:32]
    other = Visitor(server)
    yield "Opening the record's link", get(other, link)
    yield "Using it", post(other, link)
    yield "Using it again", post(other, link)


def long_games(server: Server) -> Iterator[Case]:
    deck = "/10-20-30/deck/" + "".join(rank + "S" for rank in LONG_GAME)
    for page in ("?step=end", "?step=end&code=1", "/chart.svg", "/trace.txt", "/play?step=9000"):
        yield f"A very long game's {page}", get(Visitor(server), deck + page)
    yield "Its log", get(Visitor(server), f"/log?link={deck}")
    yield "Saving 1,677 steps", get(Visitor(server), "/export?link=/10-20-30/deal/10164")
    suits = random.Random(1)
    decks = ([rank + suits.choice("CDHS") for rank in LONG_GAME] for _ in range(5))
    sources = ["".join(ascii_letters[PACK.index(card)] for card in deck) for deck in decks]
    scenes = [
        PackedScene("10-20-30", deal, "book", "", 100, 40, True, False, True, "")
        for deal in (*sources, *range(1, limits.LESSON_SCENES - 4))
    ]
    lesson, teacher = f"/10-20-30/lesson/{code_of(scenes)}.1", Visitor(server)
    yield "A lesson of 50 scenes", get(teacher, lesson)
    slides = code_of([one._replace(steps=limits.SLIDES // len(scenes) - 2) for one in scenes])
    yield "Its slides, at the most", get(teacher, f"/10-20-30/lesson/{slides}.1?slides=1")
    yield "Sharing it", get(teacher, f"/share?link={quote(lesson)}")
    yield "Copying it", post(teacher, "/lesson/copy", link=lesson)
    yield "Its editor", get(teacher, "/lesson")
    teacher.headers["Host"] = "cards.example"
    yield (
        "A long link's QR code",
        get(teacher, f"/share?link={deck}?rules=free%26line={'12' * 200}"),
    )


def a_large_paste(server: Server) -> Iterator[Case]:
    game, lecturer = TEN_TWENTY_THIRTY, Visitor(server)
    given, output = wrong_run(game, game.misreadings[0], limits.PASTED_DECKS)
    padded = output.ljust(limits.PASTED_BYTES - 1000, "\n")
    paste = {"input": given, "output": padded}
    yield "A script's paste of 2 MB", partial(Visitor(server).post, "/10-20-30/judge", **paste)
    yield "The same from the page", partial(lecturer.upload, "/10-20-30/judge", **paste)
    yield "Its report", get(lecturer, lecturer.location.partition("#")[0])


def main() -> None:
    for cases in (first_visits, a_large_class, a_long_record, long_games, a_large_paste):
        with running() as server:
            Visitor(server).get("/healthz")
            alone = longest_wait(server, partial(time.sleep, 2))
            for what, work in cases(server):
                wait = longest_wait(server, work)
                figure = f"{wait:.0f} ms, against {alone:.0f} ms with nothing else to do"
                report(what, figure, wait <= 100, "at most 100 ms")


if __name__ == "__main__":
    main()
