"""Every answer and every page names its release, in the header X-Version.

So a page can tell our answers from a tunnel's own, and we can tell a page from before an upgrade.
"""

from flask import Flask, Response, request

from webapp.web.rendering import release


def init_app(app: Flask) -> None:
    app.after_request(_name_the_release)
    app.after_request(_refresh_old_pages)


def _name_the_release(response: Response) -> Response:
    response.headers["X-Version"] = release()
    return response


def _refresh_old_pages(response: Response) -> Response:
    """Have a page with old styles and scripts load again. Its request is still carried out."""
    is_old = request.headers.get("X-Version") not in (None, release())
    # A cache would pass this advice on to pages that are not old.
    if is_old and not response.cache_control.public:
        if address := response.headers.get("HX-Replace-Url"):
            response.headers["HX-Redirect"] = address
        else:
            response.headers["HX-Refresh"] = "true"
    return response
