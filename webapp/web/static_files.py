"""Serving the static files. They are joined and compressed once, as the server starts."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast
from wsgiref.headers import Headers
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.http import parse_accept_header
from whitenoise import WhiteNoise
from whitenoise.compress import Compressor

from webapp.web.rendering import files_as_served, static_url
from webapp.web.security import STATIC_HEADERS

_A_YEAR = 365 * 24 * 3600


class StaticFiles:
    """Answers for a static file, and leaves any other request to the app."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        _library()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("PATH_INFO") not in _library().files:
            return self._app(environ, start_response)
        # Left to decide, the library takes "gzip;q=0" for a yes.
        takes_gzip = parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING")).quality("gzip") > 0
        environ["HTTP_ACCEPT_ENCODING"] = "gzip" if takes_gzip else ""
        try:
            return cast(Iterable[bytes], _library()(environ, start_response))
        except FileNotFoundError:
            # Systems clear out old temporary files, even under a server that is running.
            _folder.cache_clear()
            _library.cache_clear()
            return cast(Iterable[bytes], _library()(environ, start_response))


@cache
def _folder() -> TemporaryDirectory[str]:
    """The package may be read-only, so the files go here. It is deleted as the process ends."""
    return TemporaryDirectory(prefix="patience-static-", ignore_cleanup_errors=True)


@cache
def _library() -> WhiteNoise:
    compressor = Compressor(use_brotli=False, quiet=True)
    for name, contents in files_as_served().items():
        path = Path(_folder().name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
        if compressor.should_compress(name):
            compressor.compress(str(path))
    return WhiteNoise(
        None,
        _folder().name,
        static_url(),
        max_age=_A_YEAR,
        allow_all_origins=False,
        add_headers_function=_add_headers,
    )


def _add_headers(headers: Headers, _path: str, _url: str) -> None:
    for name, value in (STATIC_HEADERS | {"X-Version": static_url()}).items():
        headers[name] = value
