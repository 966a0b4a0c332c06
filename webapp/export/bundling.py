"""Putting a page's styles, scripts and images inside it."""

import re
from functools import cache

from flask import current_app

from webapp.web.joining import Sources
from webapp.web.rendering import ASSETS

_SHEETS = ("cards", "icons")
_HTMX = "vendor/htmx.min.js"
_SOURCES = Sources(ASSETS / "static")


def self_contained(page: str) -> str:
    """Put a page's files inside it. Users' text is escaped, so none can pass for these tags."""
    static = re.escape(_static_url())
    script = re.compile(rf'<script src="{static}/([^"]+)"[^>]*></script>')
    modules = tuple(name for name in script.findall(page) if name != _HTMX)
    page = re.sub(
        rf'<link rel="stylesheet" href="{static}/([^"]+)">',
        lambda found: f"<style>{_styles(found[1])}</style>",
        script.sub("", with_own_images(page)),
    )
    return page.replace("</body>", f"{_images()}{_scripts(modules)}</body>")


def with_own_images(html: str) -> str:
    for sheet in _SHEETS:
        html = html.replace(f'href="{_static_url()}/{sheet}.svg#', f'href="#{sheet}-')
    return html


def _static_url() -> str:
    return str(current_app.static_url_path)


@cache
def _styles(name: str) -> str:
    return _SOURCES.styles(name)


@cache
def _images() -> str:
    """The sheets and the page have names in common, such as "back", so theirs get a prefix."""
    sheets = (
        re.sub(r'( id="|href="#)', rf"\1{sheet}-", _SOURCES.text(f"{sheet}.svg"))
        for sheet in _SHEETS
    )
    return f"<div hidden>{''.join(sheets)}</div>"


@cache
def _scripts(entries: tuple[str, ...]) -> str:
    """A file may not import, so its modules are joined into a plain script."""
    licence, htmx = map(_SOURCES.text, ("vendor/htmx-LICENSE", _HTMX))
    return (
        f"<script>/* htmx\n\n{licence}*/\n{htmx}</script>"
        f'<script>"use strict";\n{_SOURCES.script(entries)}</script>'
    )
