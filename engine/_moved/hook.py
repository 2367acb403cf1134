"""Keeps released names working at their old paths, with a warning that names the new one.

Each package has one table, with three kinds of entry:

    "old.module": "new.module"                  The module has gone. Its names are found there,
    "old.module:name": "new.module:name"        apart from those with an entry of their own.
    "module:Class.member": "new.module:name"    A class, at today's path, has lost a member.

Where a call's shape has changed, the entry is `Adapted(new home, adaptor)`, or `Wrapped(new home,
wrapper)` where one function makes adaptors for many. Nothing is imported until its old name is
used. This is in `engine` because every other package may import that.
"""

import sys
import warnings
from collections.abc import Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NamedTuple


class Adapted(NamedTuple):
    home: str
    adaptor: str

    def load(self) -> Any:
        return resolve_name(self.adaptor)


class Wrapped(Adapted):
    def load(self) -> Any:
        return resolve_name(self.adaptor)(resolve_name(self.home))


Table = Mapping[str, str | Adapted]

_MODULES: dict[str, str] = {}
_NAMES: dict[str, dict[str, Adapted]] = {}  # By module, then by name.
_BEFORE_PATCHING: dict[str, object] = {}


def install(table: Table) -> None:
    for old, new in table.items():
        module, _, name = old.partition(":")
        move = new if isinstance(new, Adapted) else Adapted(new, new)
        if name:
            _NAMES.setdefault(module, {})[name] = move
        else:
            _MODULES[module] = move.home
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


def _warn(old: str, home: str, stacklevel: int = 3) -> None:
    warnings.warn(f"{old} has moved to {home.replace(':', '.')}.", DeprecationWarning, stacklevel)


def _move_of(module: str, name: str) -> Adapted | None:
    if move := _NAMES.get(module, {}).get(name):
        return move
    if module in _MODULES and not name.startswith("__"):
        home = f"{_MODULES[module]}:{name}"
        return Adapted(home, home) if hasattr(resolve_name(_MODULES[module]), name) else None
    return None


class _Module(ModuleType):
    """A module that also answers for the names that have left it."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__" and self.__name__ in _MODULES:
            return [found for found in dir(self) if not found.startswith("_")]
        move = _move_of(self.__name__, name)
        if move is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        _warn(f"{self.__name__}.{name}", move.home)
        return move.load()

    def __setattr__(self, name: str, value: object) -> None:
        """Set it where it now lives, so that changing a limit by its old path still has effect."""
        move = _move_of(self.__name__, name)
        if move and not isinstance(move, Wrapped):
            owner, _, attribute = move.adaptor.partition(":")
            _BEFORE_PATCHING.setdefault(move.adaptor, move.load())
            setattr(resolve_name(owner), attribute, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        """Put back what was there, since this is how test tools undo a patch."""
        move = _move_of(self.__name__, name)
        if move and move.adaptor in _BEFORE_PATCHING:
            setattr(self, name, _BEFORE_PATCHING[move.adaptor])
            del _BEFORE_PATCHING[move.adaptor]
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        left = [name for name in _NAMES.get(self.__name__, ()) if "." not in name]
        home = dir(resolve_name(_MODULES[self.__name__])) if self.__name__ in _MODULES else []
        return sorted({*super().__dir__(), *left, *home})


class _Member:
    """Stands in a class for a method or property that has left it."""

    def __init__(self, old: str, move: Adapted) -> None:
        self._old = old
        self._move = move

    def __get__(self, instance: object, owner: type) -> Any:
        _warn(self._old, self._move.home)
        member = self._move.load()
        return member.__get__(instance, owner) if hasattr(member, "__get__") else member


class _GoneLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, _MODULES[module.__name__])
        module.__class__ = _Module


class _ChangedLoader(SourceFileLoader):
    """Loads a module that is still there, and then gives it back what it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for name, move in _NAMES[self.name].items():
            owner, _, member = name.rpartition(".")
            if owner:
                setattr(getattr(module, owner), member, _Member(f"{self.name}.{name}", move))
            else:
                module.__class__ = _Module


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in _MODULES:
            return ModuleSpec(name, _GoneLoader())
        spec = PathFinder.find_spec(name, path) if name in _NAMES else None
        if spec and spec.origin:
            spec.loader = _ChangedLoader(name, spec.origin)
        return spec


_FINDER = _Finder()
