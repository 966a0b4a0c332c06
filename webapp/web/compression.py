"""Compressing answers. A step is the commonest by far, and takes a short cut."""

from flask import Flask, Response, request
from flask_compress import Compress
from zlib_ng import zlib_ng

#: A fragment is a few kilobytes, and setting up zlib's usual tables would take longer than it does.
_GZIP_WINDOW, _MEMORY_LEVEL = 16 + 14, 5
#: The quickest that leaves a step well under 2 KB. Python's own zlib needs half as long again.
_LEVEL = 3


class _Packed(Response):
    """An answer that is compressed already."""


def init_app(app: Flask) -> None:
    app.config.update(COMPRESS_LEVEL=1, COMPRESS_REGISTER=False)
    library = Compress(app)

    @app.after_request
    def compress(response: Response) -> Response:
        return response if isinstance(response, _Packed) else library.after_request(response)


def fragment(html: str, address: str = "") -> Response:
    """A step, and the address that the page should now show, if another."""
    headers = [("HX-Replace-Url", address)] if address else []
    if not request.environ.get("HTTP_ACCEPT_ENCODING", "").startswith("gzip,"):
        return Response(html, headers=headers)
    packer = zlib_ng.compressobj(_LEVEL, zlib_ng.DEFLATED, _GZIP_WINDOW, _MEMORY_LEVEL)
    body = packer.compress(html.encode()) + packer.flush()
    headers.append(("Content-Encoding", "gzip"))
    return _Packed(body, headers=headers, content_type="text/html; charset=utf-8")
