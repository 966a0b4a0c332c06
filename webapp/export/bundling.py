"""Putting a page's styles, scripts and images inside it."""

import posixpath
import re
from functools import cache

from flask import current_app

from webapp.web.rendering import ASSETS

_SHEETS = ("cards", "icons")
_HTMX = "vendor/htmx.min.js"
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const) (\w+))", re.MULTILINE)


def self_contained(page: str) -> str:
    """Put a page's files inside it. Users' text is escaped, so none can pass for these tags."""
    static = re.escape(_static_url())
    script = re.compile(rf'<script src="{static}/([^"]+)"[^>]*></script>')
    modules = tuple(name for name in script.findall(page) if name != _HTMX)
    page = re.sub(
        rf'<link rel="stylesheet" href="{static}/([^"]+)">',
        lambda found: f"<style>{_read(found[1])}</style>",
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
def _read(name: str) -> str:
    return (ASSETS / "static" / name).read_text(encoding="utf-8")


@cache
def _images() -> str:
    """The sheets and the page have names in common, such as "back", so theirs get a prefix."""
    sheets = (
        re.sub(r'( id="|href="#)', rf"\1{sheet}-", _read(f"{sheet}.svg")) for sheet in _SHEETS
    )
    return f"<div hidden>{''.join(sheets)}</div>"


@cache
def _scripts(entries: tuple[str, ...]) -> str:
    """A file may not import, so each module becomes a function, after those that it needs."""
    modules: dict[str, str] = {}
    for name in entries:
        _add_module(modules, name)
    ours = "".join(f'modules["{name}"] = (() => {{\n{js}}})();\n' for name, js in modules.items())
    return (
        f"<script>/* htmx\n\n{_read('vendor/htmx-LICENSE')}*/\n{_read(_HTMX)}</script>"
        f'<script>"use strict";\nconst modules = {{}};\n{ours}</script>'
    )


def _add_module(modules: dict[str, str], name: str) -> None:
    def imported(found: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        _add_module(modules, other)
        return f'const {found[1]} = modules["{other}"];' if found[1] else ""

    if name not in modules:
        source = _IMPORT.sub(imported, _read(name))
        offered = ", ".join(_EXPORT.findall(source))
        modules[name] = f"{_EXPORT.sub('', source)}return {{ {offered} }};\n"
