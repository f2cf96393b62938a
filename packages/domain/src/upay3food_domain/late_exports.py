"""A package's exports, each imported when it is first asked for, so that a program pays for what it uses."""

from collections.abc import Callable, Mapping
from importlib import import_module


def late_exports(package: str, names_in: Mapping[str, str]) -> Callable[[str], object]:
    """A module `__getattr__`. `names_in` maps a module, relative to `package`, to its names with spaces."""
    module_of = {name: module for module, names in names_in.items() for name in names.split()}

    def export(name: str) -> object:
        if name not in module_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(module_of[name], package), name)

    return export
