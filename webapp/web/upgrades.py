"""A page that was open during an upgrade has the old styles and scripts, so it is loaded afresh."""

from flask import Flask, Response, current_app, request


def init_app(app: Flask) -> None:
    app.after_request(_refresh_old_pages)


def _refresh_old_pages(response: Response) -> Response:
    """Tell an old page to load again. Its request has been carried out all the same."""
    if request.headers.get("X-Version") not in (None, current_app.static_url_path):
        if address := response.headers.get("HX-Replace-Url"):
            response.headers["HX-Redirect"] = address
        else:
            response.headers["HX-Refresh"] = "true"
    return response
