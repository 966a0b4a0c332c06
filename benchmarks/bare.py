"""The floor: gevent and Flask doing as little as a step or a broadcast can."""

import sqlite3
import sys
from collections.abc import Iterator

from flask import Flask, Response, render_template, request
from gevent.pool import Pool
from gevent.queue import Queue

from benchmarks.harness import HOST
from webapp.server import listen, raise_open_file_limit, server_for, tune_collector

TEMPLATE = (
    "<ol>{% for pile in range(7) %}<li>Pile {{ pile }}, step {{ step }}</li>{% endfor %}</ol>"
)


def bare_app(path: str) -> Flask:
    app = Flask(__name__)
    template = app.jinja_env.from_string(TEMPLATE)
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "CREATE TABLE games (id PRIMARY KEY, step); INSERT INTO games VALUES (1, 0)"
    )
    followers: list[Queue[bytes]] = []

    @app.route("/<game>/deal/<int:number>", methods=["GET", "POST"])
    def step(game: str, number: int) -> str:
        database.execute("UPDATE games SET step = step + 1 WHERE id = 1")
        return render_template(template, step=request.args["step"])

    @app.get("/events")
    def follow() -> Response:
        queue: Queue[bytes] = Queue()
        followers.append(queue)

        def events() -> Iterator[bytes]:
            yield b"data: ready\n\n"
            yield from queue

        return Response(events(), mimetype="text/event-stream")

    @app.post("/broadcast")
    def broadcast() -> str:
        event = request.form["event"].encode()
        for queue in followers:
            queue.put(event)
        return ""

    return app


if __name__ == "__main__":
    listener = listen(HOST, 0)
    print(f"port:{listener.getsockname()[1]}", flush=True)
    app = bare_app(sys.argv[1])
    raise_open_file_limit()
    tune_collector()
    server_for(app, listener, Pool()).serve_forever()
