"""Styles, scripts and card images, compressed once and served from memory.

A class of 300 asks for over 4,000 of these in its first seconds, so they bypass Flask.
"""

import gzip
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from webapp.web.compression import takes_gzip

# Not from `mimetypes`, which on Windows may call a script plain text.
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
HEADERS = [
    ("Cache-Control", "public, max-age=31536000, immutable"),
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"),
    ("Vary", "Accept-Encoding"),
    ("X-Content-Type-Options", "nosniff"),
]
_ANY_SCRIPT = re.compile(r"/static/[0-9a-f]{8}/[\w/]+\.js")


class StaticFiles:
    def __init__(self, app: WSGIApplication, folder: Path) -> None:
        self.app = app
        contents = {p: p.read_bytes() for p in sorted(folder.rglob("*")) if p.suffix in TYPES}
        #: It changes with the files, so that browsers may keep them for good.
        self.url = "/static/" + hashlib.sha256(b"".join(contents.values())).hexdigest()[:8]
        self.files = {
            f"{self.url}/{path.relative_to(folder).as_posix()}": (
                TYPES[path.suffix],
                plain,
                gzip.compress(plain),
            )
            for path, plain in contents.items()
        }

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        found = self.files.get(path)
        if not path.startswith(self.url) and _ANY_SCRIPT.fullmatch(path):
            # A page from before an upgrade has asked for a script that is gone.
            start_response(
                "200 OK", [("Content-Type", TYPES[".js"]), ("Cache-Control", "no-store")]
            )
            return [b"location.reload();"]
        if not found or environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            return self.app(environ, start_response)
        content_type, body, compressed = found
        headers = [("Content-Type", content_type), *HEADERS]
        if takes_gzip(environ.get("HTTP_ACCEPT_ENCODING")):
            body = compressed
            headers.append(("Content-Encoding", "gzip"))
        start_response("200 OK", [*headers, ("Content-Length", str(len(body)))])
        return [body] if environ["REQUEST_METHOD"] == "GET" else []
