"""The app under gunicorn. Any other way of serving it is refused, since a class would not work.

A class is broadcast from one process's memory, on one gevent loop.
"""

import atexit
import os
import signal
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import click
import gevent
from flask import Flask
from gevent import monkey

from webapp import server
from webapp.app import create_app
from webapp.cli.serve import settings_from_environment
from webapp.store.claim import claimed
from webapp.store.database import WrongDatabaseError
from webapp.web.addresses import is_loopback
from webapp.web.settings import Settings

#: With any other status gunicorn would start the worker again, for ever.
_FAILED_TO_LOAD = 4
#: After a reload, the last worker has the database for a moment longer.
_SECONDS_TO_FINISH, _SECONDS_TO_WAIT = 2, 10


def hosted_app() -> Flask:
    workers, address = _gunicorns_own()
    if workers > 1 and sys.modules["gunicorn.arbiter"].Arbiter.WORKERS:
        # The first worker says why, and its failure stops gunicorn.
        sys.exit()
    if not (monkey.is_module_patched("socket") and workers == 1):
        _stop(
            "Patience Table needs one process, on gevent. Run `patience serve`, or "
            "`gunicorn -k gevent -w 1 'webapp:create_app()'` without --preload."
        )
    server.log_in_background()
    held = ExitStack()
    atexit.register(held.close)
    try:
        settings = _listening_at(address, settings_from_environment())
        _claim(settings.database, held)
        app = create_app(settings)
    except click.ClickException as error:
        _stop(error.format_message())
    except WrongDatabaseError as error:
        _stop(f"{error} It was left as it is. Choose another file with PATIENCE_DB.")
    held.callback(app.extensions["site"].close)
    server.tune_process()
    server.start_chores(app)
    _quit_soon_after(signal.SIGTERM)
    return app


def _claim(database: Path, held: ExitStack) -> None:
    for _ in range(_SECONDS_TO_WAIT):
        with suppress(WrongDatabaseError):
            return held.enter_context(claimed(database))
        gevent.sleep(1)
    return held.enter_context(claimed(database))


def _gunicorns_own() -> tuple[int, object]:
    """Have gunicorn read its workers and address again, since it does not give them to an app."""
    if "gunicorn.arbiter" not in sys.modules:
        return 0, None
    from gunicorn.app.wsgiapp import WSGIApplication

    settings = WSGIApplication().cfg
    return settings.workers, settings.address[0]


def _listening_at(address: object, settings: Settings) -> Settings:
    host, port = address if isinstance(address, tuple) else ("127.0.0.1", 0)
    if is_loopback(os.getenv("PATIENCE_HOST", "")) and not is_loopback(host):
        _stop(f"gunicorn would listen on {host}, and not on PATIENCE_HOST. Give it --bind.")
    return replace(settings, host=host, port=port)


def _quit_soon_after(number: signal.Signals) -> None:
    """gunicorn waits for requests to finish, and a follower's never does."""
    begin_to_stop = signal.getsignal(number)

    def stop(*arguments: object) -> None:
        gevent.spawn_later(_SECONDS_TO_FINISH, signal.raise_signal, signal.SIGINT)
        begin_to_stop(*arguments)  # type: ignore[operator, misc, arg-type]

    signal.signal(number, stop)


def _stop(reason: str) -> NoReturn:
    print(f"Error: {reason}", file=sys.stderr)
    sys.exit(_FAILED_TO_LOAD)
