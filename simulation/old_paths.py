"""Importing a module by the path that it had in an earlier release."""

import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


class OldPaths:
    """Finds and loads the modules in a table of old paths to new ones, all within one package.

    An old path gives the very module that comes first in its entry. A name which that module lacks
    is looked for in the others, as some modules were split.
    """

    def __init__(self, package: str, moved: Mapping[str, str]) -> None:
        self._package = package
        self._moved = {
            f"{package}.{old}": [f"{package}.{path}" for path in new.split()]
            for old, new in moved.items()
        }

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        self._widen(sys.modules[self._package], self._package, ())

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual empty module will do, since it is replaced."""

    def exec_module(self, empty: ModuleType) -> None:
        old = empty.__name__
        if not self._moved[old]:
            # A folder that has gone. Its old modules have entries of their own.
            empty.__path__ = []
            return
        home, *others = self._moved[old]
        sys.modules[old] = import_module(home)
        self._widen(sys.modules[old], old, others)

    def _widen(self, module: ModuleType, old: str, others: Sequence[str]) -> None:
        def find_elsewhere(name: str) -> object:
            if f"{old}.{name}" in self._moved:
                return import_module(f"{old}.{name}")
            for other in () if name.startswith("__") else others:
                if name in (names := vars(import_module(other))):
                    return names[name]
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = find_elsewhere
