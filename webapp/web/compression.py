"""Compressing answers."""

from functools import lru_cache

from flask import Flask, Response, request
from flask_compress import Compress
from werkzeug.http import parse_accept_header


@lru_cache
def takes_gzip(accept_encoding: str | None) -> bool:
    return parse_accept_header(accept_encoding).quality("gzip") > 0


def init_app(app: Flask) -> None:
    # Level 3 takes under half the time of the default, for a tenth more bytes.
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_LEVEL=3, COMPRESS_REGISTER=False)
    library = Compress(app)

    @app.after_request
    def compress(response: Response) -> Response:
        # Left to decide, the library takes "gzip;q=0" for a yes.
        if takes_gzip(request.headers.get("Accept-Encoding")):
            return library.after_request(response)
        response.vary.add("Accept-Encoding")
        return response
