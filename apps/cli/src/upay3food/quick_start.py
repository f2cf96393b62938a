"""Starting a process of ours without loading what it will not use."""

import sys
from importlib import import_module

_WEB_FRAMEWORKS = ("fastapi", "starlette", "werkzeug")


def load_the_injector_alone() -> None:
    """dependency-injector imports any web framework that is installed, for a feature that we do not use.

    That takes as long as SQLAlchemy does, so they are hidden for that one import.
    """
    hidden = [name for name in _WEB_FRAMEWORKS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("dependency_injector.containers")
    finally:
        for name in hidden:
            del sys.modules[name]
