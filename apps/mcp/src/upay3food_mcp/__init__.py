"""The guarded browser's purchases, as tools of the Model Context Protocol."""

from importlib import import_module
from typing import TYPE_CHECKING

from upay3food_mcp.session import BrowserUnderGuard, Session

__version__ = "0.1.0"
__all__ = ["BrowserUnderGuard", "Session", "mcp_server"]

# Loaded on first use, as it alone needs the `mcp` extra.
if TYPE_CHECKING:
    from upay3food_mcp.server import mcp_server
else:
    _MODULE_OF = {
        "mcp_server": ".server",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
