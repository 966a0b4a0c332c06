"""A page that was open during an upgrade has the old styles and scripts, so it is loaded afresh."""

from flask import Flask, Response, current_app, request


def init_app(app: Flask) -> None:
    app.after_request(_refresh_old_pages)


def is_from_an_old_page(version: str | None, is_from_a_page: bool) -> bool:
    """The first releases' pages give no version, and neither do other programs."""
    return is_from_a_page and version != current_app.jinja_env.globals["static"]


def _refresh_old_pages(response: Response) -> Response:
    """Its request has been carried out all the same."""
    if is_from_an_old_page(request.headers.get("X-Version"), "HX-Current-URL" in request.headers):
        if address := response.headers.get("HX-Replace-Url"):
            response.headers["HX-Redirect"] = address
        else:
            response.headers["HX-Refresh"] = "true"
    return response
