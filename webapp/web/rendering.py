"""What templates and static files need from the app."""

import hashlib
import re
from collections.abc import Callable, Iterable, MutableMapping
from functools import cache
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

from flask import Flask, Response, render_template, request
from flask.templating import Environment
from markupsafe import Markup, escape

import simulation
from simulation import fast_extra, limits
from simulation.messages import thousands

PACKAGE = Path(__file__).parents[1]
#: A wheel holds the templates and static files inside the package, and a checkout beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

#: It starts only where a word does, and gives nothing back, so that it takes linear time.
SUM = re.compile(r"\b\w++(?: \+ \w++)+(?: = [0-9]+)?|\b10-20-30\b", re.ASCII)

Macro = Callable[..., str]


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja goes through these at every import, and a dict is far quicker than its ChainMap.
        return dict(super().make_globals(d))


class Screen:
    """A template. A subclass is a dataclass, whose fields are all that the template is given."""

    template: ClassVar[str]

    def html(self) -> str:
        return render_template(self.template, **vars(self))

    def within(self, page: str, **values: object) -> str:
        """Draw a whole page, which includes this screen as `stage`."""
        return render_template(page, stage=self.template, **vars(self) | values)


@cache
def release() -> str:
    """A fingerprint of all that a page is made from."""
    code = [*PACKAGE.rglob("*.py"), *Path(simulation.__file__).parent.rglob("*.py")]
    assets = [*(ASSETS / "templates").rglob("*.*"), *(ASSETS / "static").rglob("*.*")]
    files = sorted([*code, *assets, *PACKAGE.rglob("*.mo")])
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]


def static_url() -> str:
    """The address changes with the release, so that browsers may keep the files for good."""
    return f"/static/{release()}"


def new_app() -> Flask:
    """Make an app that has our templates, and no pages yet."""
    static = static_url()
    app = Flask("webapp", static, static_folder=None, template_folder=ASSETS / "templates")
    app.jinja_environment = Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(thousands=thousands, unbroken=unbroken)
    app.jinja_env.globals.update(
        static=static, release=release(), fast_extra=fast_extra, limits=limits
    )
    return app


def unbroken(sentence: str) -> Markup:
    """Keep each sum in a sentence on one line, and a game's name that a hyphen would break."""
    return Markup(SUM.sub(r'<b class="sum">\g<0></b>', str(escape(sentence))))


def as_text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def download(name: str, body: str | bytes | Iterable[bytes], kind: str = "text/plain") -> Response:
    plain = re.sub(r"[^\w .-]", "_", name, flags=re.ASCII)
    exact = "" if plain == name else f"; filename*=UTF-8''{quote(name, safe='')}"
    naming = f'attachment; filename="{plain}"{exact}'
    return Response(body, mimetype=kind, headers={"Content-Disposition": naming})


def fragment(html: str, address: str = "") -> Response:
    """A step, and the address that the page should now show, if another."""
    return Response(html, headers={"HX-Replace-Url": address} if address else {})


def wants_fragment() -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
