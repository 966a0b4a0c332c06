"""How a browser proves that it is on the server's own computer.

Headers cannot prove it: a proxy on this computer may add none, and its visitor can forge the rest.
But a proxy passes on one port only. So the server listens on a second one, for this computer alone,
and gives a secret cookie to whoever knocks there. Browsers send a cookie to every port of its host.
"""

import secrets
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request, Response

from webapp.web.addresses import is_loopback


class SideDoor:
    def __init__(self) -> None:
        self.port: int | None = None  #: set by the server, once it listens there
        self._secret = secrets.token_hex(16)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = Response(status=204, headers={"Cache-Control": "no-store"})
        # Another site's name can be made to lead here, and that site would then get the cookie.
        if is_loopback(urlsplit(Request(environ).host_url).hostname or ""):
            response.set_cookie("this_computer", self._secret, httponly=True, samesite="Strict")
        return response(environ, start_response)

    def has_admitted(self, request: Request) -> bool:
        shown = request.cookies.get("this_computer", "")
        return secrets.compare_digest(shown.encode(), self._secret.encode())
