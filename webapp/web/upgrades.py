"""Every answer and every page names its release, in the header X-Version.

So a page can tell our answers from a tunnel's own, and we can tell a page from before an upgrade.
"""

from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, current_app, request

import simulation
from webapp.web.rendering import ASSETS, PACKAGE


def _fingerprint() -> str:
    code = [*PACKAGE.rglob("*.py"), *Path(simulation.__file__).parent.rglob("*.py")]
    assets = [*(ASSETS / "templates").rglob("*.*"), *(ASSETS / "static").rglob("*.*")]
    files = sorted([*code, *assets, *PACKAGE.rglob("*.mo")])
    return sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12]


#: It changes with anything that a step is drawn from, so it tells a cache's old steps from new.
RELEASE = _fingerprint()


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(release=RELEASE)
    app.after_request(_name_the_release)
    app.after_request(_refresh_old_pages)


def _name_the_release(response: Response) -> Response:
    response.headers["X-Version"] = str(current_app.static_url_path)
    return response


def _refresh_old_pages(response: Response) -> Response:
    """Have a page with old styles and scripts load again. Its request is still carried out."""
    is_old = request.headers.get("X-Version") not in (None, current_app.static_url_path)
    # A cache would pass this advice on to pages that are not old.
    if is_old and not response.cache_control.public:
        if address := response.headers.get("HX-Replace-Url"):
            response.headers["HX-Redirect"] = address
        else:
            response.headers["HX-Refresh"] = "true"
    return response
