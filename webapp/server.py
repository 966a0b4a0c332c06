"""Serving the app with gevent, in one process."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from io import BufferedIOBase
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent
from flask import Flask
from gevent import pywsgi
from gevent.event import Event
from gevent.pool import Pool

from simulation import limits
from webapp.store.database import StoreError
from webapp.web.addresses import is_loopback
from webapp.web.compression import PIECE_BYTES
from webapp.web.site import Site

log = logging.getLogger(__name__)

#: A whole school may arrive in the same second.
BACKLOG = 4096
OPEN_FILES_WANTED = 4 * limits.FOLLOWERS
SECONDS_BETWEEN_CLEAN_UPS, _SECONDS_BETWEEN_TICKS = 600, 0.3
#: With Python's usual 700, each step would pay for several collections.
_OBJECTS_BETWEEN_COLLECTIONS = 5_000
#: How long the requests that are under way get, once the server is told to stop.
SECONDS_TO_FINISH = 1

#: The open connections of other devices.
_guests: set[socket.socket] = set()


class Handler(pywsgi.WSGIHandler):
    def handle(self) -> None:
        assert self.socket
        # Otherwise a write may wait 40 ms for the client to acknowledge the one before.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            # Otherwise a write waits for megabytes to be read, and a slow reader seems to be gone.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, 2 * PIECE_BYTES)
        self.socket.settimeout(limits.CONNECTION_IDLE_SECONDS)
        connection = self.socket
        if not is_loopback(self.client_address[0]):
            _guests.add(connection)
        try:
            with suppress(OSError):
                super().handle()
        except Exception:
            # gevent's own report would have the client's address.
            log.exception("A connection failed.")
        finally:
            _guests.discard(connection)

    def read_requestline(self) -> str:
        # A client whose next request is always ready could otherwise keep the server to itself.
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

    def log_request(self) -> None:
        """There is no access log, so no line need be made for it."""

    def log_error(self, msg: str, *args: object) -> None:
        """gevent's own line has the client's address, and whatever it sent."""
        log.info("A request could not be read.")

    def handle_error(self, kind, error, traceback) -> None:  # type: ignore[no-untyped-def]
        self.close_connection = True
        if not isinstance(error, TimeoutError | gevent.GreenletExit):
            log.error("An answer failed.", exc_info=(kind, error, traceback))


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


def server_for(
    app: WSGIApplication, listener: socket.socket, connections: Pool
) -> pywsgi.WSGIServer:
    return pywsgi.WSGIServer(
        listener, app, spawn=connections, handler_class=Handler, log=None, error_log=log
    )


def make_room_for_followers(site: Site) -> None:
    site.most_connections = raise_open_file_limit()
    if site.most_followers < limits.FOLLOWERS:
        log.warning(
            "Only %d files may be open at once here (see ulimit -n), so only %d students can "
            "follow a class.",
            site.most_connections,
            site.most_followers,
        )


def tune_collector() -> None:
    # What is loaded by now stays for good, so collections need not look through it.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def start_chores(app: Flask) -> None:
    """Start the chores that go on until the site is closed."""
    site: Site = app.extensions["site"]

    def repeat(chores: list[Callable[[], object]], seconds: float) -> None:
        while True:
            for chore in chores:
                try:
                    with suppress(StoreError), app.app_context():
                        chore()
                except Exception:
                    log.exception("A chore failed.")
            gevent.sleep(seconds)

    site.closing.enter_context(site.load.watched())
    for chore in (
        gevent.spawn(repeat, site.ticks, _SECONDS_BETWEEN_TICKS),
        gevent.spawn(repeat, site.clean_ups, SECONDS_BETWEEN_CLEAN_UPS),
    ):
        site.closing.callback(chore.kill)


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    site: Site = app.extensions["site"]
    make_room_for_followers(site)
    tune_collector()
    connections = Pool()
    server = server_for(app, listener, connections)
    side_door = server_for(site.side_door, listen("127.0.0.1", 0), connections)

    def listen_on(host: str) -> None:
        """In place of the present host. This computer's own connections carry on."""
        nonlocal server
        server.close()
        try:
            moved = listen(host, site.settings.port)
            site.settings = replace(site.settings, host=host)
        except OSError:
            moved = listen(site.settings.host, site.settings.port)
        server = server_for(app, moved, connections)
        server.start()
        for connection in list(_guests) if is_loopback(site.settings.host) else ():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    site.listen_on, site.side_door.port = listen_on, side_door.server_port
    stopping = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, stopping.set)
    server.start()
    side_door.start()
    start_chores(app)
    stopping.wait()
    side_door.close()
    # No request may outlive the database and the workers. A page asks again for what is cut off.
    server.stop(SECONDS_TO_FINISH)
    site.close()
    log.info("Stopped.")


def raise_open_file_limit() -> int:
    """Ask the system for room for every connection, and say how many it allows."""
    if sys.platform == "win32":
        return OPEN_FILES_WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(OPEN_FILES_WANTED, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
