"""Guarded purchases, as tools of the Model Context Protocol."""

from importlib import import_module
from typing import TYPE_CHECKING

from upay3food_mcp.history_tools import HistoryTools
from upay3food_mcp.session import BrowserUnderGuard, Session

__version__ = "0.2.0"
__all__ = ["BrowserUnderGuard", "HistoryTools", "Session", "mcp_server", "shop_server"]

# Loaded on first use, as they alone need the `mcp` extra.
if TYPE_CHECKING:
    from upay3food_mcp.server import mcp_server, shop_server
else:
    _MODULE_OF = {
        "mcp_server": ".server",
        "shop_server": ".server",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
