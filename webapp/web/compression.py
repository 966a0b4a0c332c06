"""Compressing answers."""

import gzip
from collections.abc import Mapping

from flask import Flask, Response, request
from flask_compress import Compress
from werkzeug import Request

PIECE_BYTES = 1 << 15


def takes_gzip(asking: Request = request) -> bool:
    return asking.accept_encodings.quality("gzip") > 0


def already_gzipped(html: bytes, headers: Mapping[str, str]) -> Response:
    if takes_gzip():
        return Response(html, headers={**headers, "Content-Encoding": "gzip"})
    return Response(gzip.decompress(html), headers=headers)


def init_app(app: Flask) -> None:
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_REGISTER=False)
    library = Compress(app)

    @app.after_request
    def compress(response: Response) -> Response:
        response.vary.add("Accept-Encoding")
        # Left to decide, it takes "gzip;q=0" for a yes.
        return _in_pieces(library.after_request(response) if takes_gzip() else response)


def _in_pieces(response: Response) -> Response:
    """Split a long answer, since each write has a deadline, and a reader may be slow."""
    if response.is_sequence and len(data := response.get_data()) > PIECE_BYTES:
        response.response = (data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES))
    return response
