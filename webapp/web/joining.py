"""Joining scripts and styles with what they import, so that a page needs few files, or none."""

import posixpath
import re
from collections.abc import Collection, Iterable
from pathlib import Path

#: Every page loads this, so no other file repeats the modules that it holds.
_ON_EVERY_PAGE = "web/page.js"
#: This starts before the page's other scripts have come, so it cannot wait for them.
_STANDS_ALONE = "web/second_taps.js"

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";$', re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("([^"]+)"\)')
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const) (\w+))", re.MULTILINE)
_STYLES_IMPORT = re.compile(r'^@import (?:url\()?"([^"]+)"\)?;$', re.MULTILINE)


class Sources:
    """The scripts and styles in a folder. Each has a name such as "tables/stage.js"."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def text(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def styles(self, name: str) -> str:
        """Give a style sheet, with each @import replaced by what it names."""
        return _STYLES_IMPORT.sub(lambda to: self.styles(_beside(name, to[1])), self.text(name))

    def script(self, entries: Iterable[str], leaving_out: Collection[str] = ()) -> str:
        """Give one script that runs some modules, each after those that it needs.

        Modules hold state, so the page keeps a list of them, and none runs a second time.
        """
        names = (name for name in self._with_imports(entries) if name not in leaving_out)
        functions = "".join(map(self._as_function, names))
        return f"const modules = (window.patienceModules ??= {{}});\n{functions}"

    def module(self, name: str) -> str:
        """Give a module that does what its source does, and needs at most one other file."""
        if name in (_ON_EVERY_PAGE, _STANDS_ALONE):
            script = self.script([name])
        else:
            shared = self._with_imports([_ON_EVERY_PAGE])
            script = f'import "../{_ON_EVERY_PAGE}";\n{self.script([name], leaving_out=shared)}'
        return f'{script}export const {self._exports(name)} = modules["{name}"];\n'

    def _with_imports(self, entries: Iterable[str]) -> list[str]:
        """List some modules and all that they import, in the order that a browser runs them."""
        names: list[str] = []
        for name in entries:
            imported = (_beside(name, link) for _, link in _IMPORT.findall(self.text(name)))
            names += [*self._with_imports(imported), name]
        return list(dict.fromkeys(names))

    def _as_function(self, name: str) -> str:
        def from_the_list(found: re.Match[str]) -> str:
            return f'const {found[1]} = modules["{_beside(name, found[2])}"];' if found[1] else ""

        body = _EXPORT.sub("", _IMPORT.sub(from_the_list, self.text(name)))
        # The file that it ends up in may be in another folder.
        body = _LATER_IMPORT.sub(lambda to: f'import("../{_beside(name, to[1])}")', body)
        return f'modules["{name}"] ??= (() => {{\n{body}return {self._exports(name)};\n}})();\n'

    def _exports(self, name: str) -> str:
        return f"{{ {', '.join(_EXPORT.findall(self.text(name)))} }}"


def _beside(name: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
