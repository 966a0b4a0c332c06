"""Compressing answers."""

from flask import Flask, Response, request
from flask_compress import Compress


def takes_gzip() -> bool:
    return request.accept_encodings.quality("gzip") > 0


def init_app(app: Flask) -> None:
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_REGISTER=False)
    library = Compress(app)

    @app.after_request
    def compress(response: Response) -> Response:
        response.vary.add("Accept-Encoding")
        # The library has no gzip for a stream, which is how Flask sends a file.
        if request.endpoint == "static":
            response.direct_passthrough = False
            response.make_sequence()
        # Left to decide, it takes "gzip;q=0" for a yes.
        return library.after_request(response) if takes_gzip() else response
