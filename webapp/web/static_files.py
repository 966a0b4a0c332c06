"""Serving the static files. They are joined and compressed once, as the server starts."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast
from wsgiref.headers import Headers
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request
from whitenoise import WhiteNoise
from whitenoise.compress import Compressor

from webapp.web.compression import takes_gzip
from webapp.web.joining import Sources
from webapp.web.rendering import ASSETS, release, static_url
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
        environ["HTTP_ACCEPT_ENCODING"] = "gzip" if takes_gzip(Request(environ)) else ""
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
    for name, contents in _files_as_served():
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


def _files_as_served() -> Iterator[tuple[str, bytes]]:
    """Give each static file with its name. Our scripts and styles hold what they import."""
    sources = Sources(ASSETS / "static")
    for path in filter(Path.is_file, sources.folder.rglob("*")):
        name = path.relative_to(sources.folder).as_posix()
        if name.endswith(".js") and not name.startswith("vendor/"):
            yield name, sources.module(name).encode()
        elif name.endswith(".css"):
            yield name, sources.styles(name).encode()
        else:
            yield name, path.read_bytes()


def _add_headers(headers: Headers, _path: str, _url: str) -> None:
    for name, value in (STATIC_HEADERS | {"X-Version": release()}).items():
        headers[name] = value
