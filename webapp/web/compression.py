"""Compressing answers. A step is the commonest by far, and takes a short cut."""

import zlib

from flask import Flask, Response, request
from flask_compress import Compress

#: A fragment is a few kilobytes, and setting up zlib's usual tables would take longer than it does.
_GZIP_WINDOW, _MEMORY_LEVEL = 16 + 14, 5


def init_app(app: Flask) -> None:
    app.config.update(COMPRESS_LEVEL=1, COMPRESS_REGISTER=False)
    library = Compress(app)

    @app.after_request
    def compress(response: Response) -> Response:
        return (
            response if "Content-Encoding" in response.headers else library.after_request(response)
        )


def fragment(html: str, address: str) -> Response:
    """A step, and the address that the page should now show."""
    body, headers = html.encode(), [("HX-Replace-Url", address)]
    if request.environ.get("HTTP_ACCEPT_ENCODING", "").startswith("gzip,"):
        packer = zlib.compressobj(4, zlib.DEFLATED, _GZIP_WINDOW, _MEMORY_LEVEL)
        body = packer.compress(body) + packer.flush()
        headers.append(("Content-Encoding", "gzip"))
    return Response(body, headers=headers, content_type="text/html; charset=utf-8")
