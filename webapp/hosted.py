"""The app under gunicorn. Any other way of serving it is refused, since a class would not work.

A class is broadcast from one process's memory, on one gevent loop.
"""

import atexit
import os
import sys
import traceback
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import click
import gevent
from flask import Flask
from gevent import monkey

from webapp import server
from webapp.app import create_app
from webapp.cli.serve import settings_from_environment
from webapp.log import log_in_background
from webapp.store.claim import claimed
from webapp.store.database import WrongDatabaseError
from webapp.web.addresses import is_loopback
from webapp.web.settings import Settings

#: With any other status gunicorn would start the worker again, for ever.
_FAILED_TO_LOAD = 4
#: After a reload, the last worker has the database for a moment longer.
_SECONDS_TO_WAIT = 10
#: Hosting companies set these, and gunicorn takes them for options.
_HOSTS_VARIABLES = ("GUNICORN_CMD_ARGS", "WEB_CONCURRENCY")


def hosted_app() -> Flask:
    worker = _gunicorns_worker()
    if worker and worker.cfg.workers > 1 and worker.age > 1:
        # The first worker says why, and its failure stops gunicorn.
        sys.exit()
    if not (worker and worker.cfg.workers == 1 and monkey.is_module_patched("socket")):
        _stop(_what_to_run())
    # Each follower holds a connection for good. Left alone, gunicorn would stop answering anyone
    # at its 1,000th connection, and would wait half a minute for them all to finish.
    worker.worker_connections = max(worker.worker_connections, server.OPEN_FILES_WANTED)
    worker.cfg.set("graceful_timeout", server.SECONDS_TO_FINISH)
    log_in_background()
    held = ExitStack()
    atexit.register(held.close)
    try:
        settings = _listening_at(worker.cfg.address[0], settings_from_environment())
        _claim(settings.database, held)
        app = create_app(settings)
    except click.ClickException as error:
        _stop(error.format_message())
    except WrongDatabaseError as error:
        _stop(f"{error} It was left as it is. Choose another file with PATIENCE_DB.")
    held.callback(app.extensions["site"].close)
    server.make_room_for_followers(app.extensions["site"])
    server.tune_collector()
    server.start_chores(app)
    return app


def _claim(database: Path, held: ExitStack) -> None:
    for _ in range(_SECONDS_TO_WAIT):
        with suppress(WrongDatabaseError):
            return held.enter_context(claimed(database))
        gevent.sleep(1)
    return held.enter_context(claimed(database))


def _gunicorns_worker() -> Any:
    """Find the worker that is loading the app, if one is. gunicorn does not hand it over."""
    callers = (frame.f_locals.get("self") for frame, _line in traceback.walk_stack(None))
    workers = (one for one in callers if type(one).__module__.startswith("gunicorn.workers"))
    return next(workers, None)


def _what_to_run() -> str:
    advice = (
        "Patience Table needs one process, on gevent, with no --preload. Run `patience serve`. "
        "At a hosting company, make the start command "
        "`patience serve --host 0.0.0.0 --behind-proxy`."
    )
    if found := [f"{name}={os.environ[name]}" for name in _HOSTS_VARIABLES if os.getenv(name)]:
        return f"{advice} It ignores {' and '.join(found)}, which gunicorn obeys."
    return advice


def _listening_at(address: object, settings: Settings) -> Settings:
    host, port = address if isinstance(address, tuple) else ("127.0.0.1", 0)
    if is_loopback(os.getenv("PATIENCE_HOST", "")) and not is_loopback(host):
        _stop(f"gunicorn would listen on {host}, and not on PATIENCE_HOST. Give it --bind.")
    return replace(settings, host=host, port=port)


def _stop(reason: str) -> NoReturn:
    print(f"Error: {reason}", file=sys.stderr)
    sys.exit(_FAILED_TO_LOAD)
