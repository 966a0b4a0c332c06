"""A proxy on this computer with the faults of real ones, for the tests and the benchmarks."""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

_ONE_HOP = ("connection", "keep-alive", "transfer-encoding", "content-length")


class Tunnel(ThreadingHTTPServer):
    """It holds event streams back, and answers 429 itself when too many requests are in flight."""

    request_queue_size = 4096

    def __init__(self, to_port: int, most_in_flight: int = 200, hides_host: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), _Relay)
        self.to_port, self.hides_host = to_port, hides_host
        self.room = threading.Semaphore(most_in_flight)
        #: While this is set, it gives every request a page of its own with that status.
        self.fails_with: int | None = None
        self.asked: list[str] = []
        self.refused: list[str] = []
        self.held: set[object] = set()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_details: object) -> None:
        """A browser may hang up at any time."""


class _Relay(BaseHTTPRequestHandler):
    server: Tunnel
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        tunnel = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        tunnel.asked.append(self.path)
        if tunnel.fails_with or not tunnel.room.acquire(blocking=False):
            tunnel.refused.append(self.path)
            self._refuse(tunnel.fails_with or 429)
            return
        try:
            with closing(HTTPConnection("127.0.0.1", tunnel.to_port)) as onward:
                self._relay(onward, body)
        except (OSError, HTTPException):
            self._refuse(502)
        finally:
            tunnel.room.release()

    do_POST = do_GET  # noqa: N815

    def _relay(self, onward: HTTPConnection, body: bytes) -> None:
        headers = dict(self.headers)
        if self.server.hides_host:
            headers["Host"] = f"127.0.0.1:{self.server.to_port}"
        onward.request(self.command, self.path, body, headers)
        answer = onward.getresponse()
        if answer.headers.get_content_type() != "text/event-stream":
            self._send(answer.status, answer.getheaders(), answer.read())
            return
        self.server.held.add(self)
        with suppress(OSError):
            self.rfile.read(1)  # until the browser hangs up
        self.server.held.remove(self)
        self.close_connection = True

    def _refuse(self, status: int) -> None:
        self._send(status, [("Content-Type", "text/html")], b"<h1>The tunnel's own page</h1>")

    def _send(self, status: int, headers: list[tuple[str, str]], body: bytes) -> None:
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in _ONE_HOP:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
