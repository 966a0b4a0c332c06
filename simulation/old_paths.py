"""Importing a module, or a name in it, by the path that it had in an earlier release."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


class OldPaths:
    """Finds and loads the modules in a table of old paths to new ones, all within one package.

    An old path gives the very module that comes first in its entry, which may be itself. A name
    which that module lacks is looked for in the others, as some modules were split.
    """

    def __init__(self, package: str, moved: Mapping[str, str]) -> None:
        self._package = package
        self._moved = {
            f"{package}.{old}": [f"{package}.{path}" for path in new.split()]
            for old, new in moved.items()
        }

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        self._widen(sys.modules[self._package])

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self._moved:
            return None
        if self._moved[name][:1] != [name]:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _LoadsAndThen(name, spec.origin, self._widen)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual empty module will do, since it is replaced."""

    def exec_module(self, empty: ModuleType) -> None:
        if homes := self._moved[empty.__name__]:
            sys.modules[empty.__name__] = import_module(homes[0])
            self._widen(sys.modules[empty.__name__])
        else:
            # A folder that has gone. Its old modules have entries of their own.
            empty.__path__ = []

    def _widen(self, module: ModuleType) -> None:
        here = module.__name__
        entries = {old: new[1:] for old, new in self._moved.items() if new[:1] == [here]}

        def find_elsewhere(name: str) -> object:
            for old in (here, *entries):
                if f"{old}.{name}" in self._moved:
                    return import_module(f"{old}.{name}")
            for others in () if name.startswith("__") else entries.values():
                for other in others:
                    if name in (names := vars(import_module(other))):
                        return names[name]
            raise AttributeError(f"module {here!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = find_elsewhere


class _LoadsAndThen(SourceFileLoader):
    def __init__(self, name: str, path: str, then: Callable[[ModuleType], None]) -> None:
        super().__init__(name, path)
        self._then = then

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self._then(module)
