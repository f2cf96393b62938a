"""A quicker start for our own processes: the command and the extension's host.

It changes the whole process, so `upay3food.launch`, `guard` and `pay` never use it: they run in a user's.
"""

import os
import sys

# dependency-injector imports each of these that is installed, for features that no container here uses.
_INTEGRATIONS = frozenset({"fast_depends", "fastapi", "starlette", "werkzeug", "yaml"})


class _IntegrationBlocker:
    """An import hook that hides those packages, only while dependency-injector is being imported."""

    def find_spec(self, name: str, *_: object) -> None:
        if name in _INTEGRATIONS:
            module = sys.modules.get("dependency_injector.containers")
            if module and not hasattr(module, "DeclarativeContainer"):
                raise ModuleNotFoundError(name=name)


def skip_unused_imports() -> None:
    if not any(isinstance(finder, _IntegrationBlocker) for finder in sys.meta_path):
        sys.meta_path.insert(0, _IntegrationBlocker())
    # We use no plugin, and pydantic would open every installed package's metadata to look for one.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
