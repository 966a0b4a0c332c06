"""Serving the app with gevent, in one process."""

import gc
import logging
import signal
import socket
import sys
from contextlib import suppress
from io import BufferedIOBase
from wsgiref.types import WSGIEnvironment

import gevent
from flask import Flask
from gevent import pywsgi
from gevent.event import Event

from simulation import limits
from webapp.site import Site
from webapp.store.database import StoreError

log = logging.getLogger(__name__)

#: A whole school may arrive in the same second.
BACKLOG = 4096
OPEN_FILES_WANTED = 4 * limits.FOLLOWERS
#: With Python's own 700, collecting garbage takes a tenth of a step's time.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
#: Most of what lives through a collection is a cached game, which need not be looked at again soon.
_YOUNG_COLLECTIONS_BETWEEN_OLDER = 100
SECONDS_BETWEEN_CLEAN_UPS = 600
#: A client whose next request is always ready could otherwise keep a busy server to itself.
_SECONDS_IN_A_TURN = 0.005


class Handler(pywsgi.WSGIHandler):
    _seconds_served = 0.0
    _gathered: list[bytes] | None = None

    def handle(self) -> None:
        assert self.socket
        # Otherwise a write may wait 40 ms for the client to acknowledge the one before.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(limits.CONNECTION_IDLE_SECONDS)
        with suppress(OSError):
            super().handle()

    def handle_one_response(self) -> None:
        super().handle_one_response()
        self._seconds_served += self.time_finish - self.time_start

    def read_requestline(self) -> str:
        if self._seconds_served > _SECONDS_IN_A_TURN:
            self._seconds_served = 0.0
            gevent.sleep(0)
        with arriving_in_time():
            return super().read_requestline()

    def read_request(self, raw_requestline: str) -> pywsgi.OldMessage:
        with suppress(TimeoutError), arriving_in_time():
            return super().read_request(raw_requestline)
        # For any other kind of error, gevent prints a traceback.
        raise ValueError("The request did not arrive in time.")

    def get_environ(self) -> WSGIEnvironment:
        environ = super().get_environ()
        assert self.wsgi_input
        self.wsgi_input.rfile = Body(self.rfile)  # type: ignore[assignment]
        return environ

    def write(self, data: bytes) -> None:
        """Send an answer's head together with its body. Apart, they cost a packet each."""
        if self.headers_sent:
            super().write(data)
            return
        assert self.socket
        parts: list[bytes] = []
        self._gathered = parts
        try:
            super().write(data)
        finally:
            self._gathered = None
        self.socket.sendall(b"".join(parts))

    def _sendall(self, data: bytes) -> None:
        if self._gathered is None:
            super()._sendall(data)  # type: ignore[misc]
        else:
            self._gathered.append(data)
            self.response_length += len(data)

    def log_request(self) -> None:
        """There is no access log, so no line need be made for it."""

    def handle_error(self, kind, error, traceback) -> None:  # type: ignore[no-untyped-def]
        if isinstance(error, TimeoutError | gevent.GreenletExit):
            self.close_connection = True
        else:
            super().handle_error(kind, error, traceback)


def arriving_in_time() -> gevent.Timeout:
    """A deadline that a client cannot put off by sending a byte now and then."""
    return gevent.Timeout(limits.CONNECTION_IDLE_SECONDS, TimeoutError())


class Body:
    """A request's body, each block of which has to arrive in time."""

    def __init__(self, connection: BufferedIOBase) -> None:
        self.connection = connection

    def read(self, size: int) -> bytes:
        with arriving_in_time():
            return self.connection.read(size)

    def readline(self, size: int) -> bytes:
        with arriving_in_time():
            return self.connection.readline(size)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return pywsgi.WSGIServer.get_listener((host, port), BACKLOG, family)


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    site: Site = app.extensions["site"]
    raise_open_file_limit()
    server = pywsgi.WSGIServer(listener, app, handler_class=Handler, log=None, error_log=log)
    stopping = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, stopping.set)
    # What is loaded by now stays for good, so collections need not look through it.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, _YOUNG_COLLECTIONS_BETWEEN_OLDER)
    server.start()
    while not stopping.is_set():
        with suppress(StoreError):
            site.delete_idle()
        stopping.wait(SECONDS_BETWEEN_CLEAN_UPS)
    server.close()
    site.close()
    log.info("Stopped.")


def raise_open_file_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(OPEN_FILES_WANTED, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    if (allowed := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) < limits.FOLLOWERS:
        log.warning("Only %d connections may be open at once here (see ulimit -n).", allowed)
