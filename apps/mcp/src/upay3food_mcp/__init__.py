"""The guarded browser's purchases, as tools of the Model Context Protocol."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

if TYPE_CHECKING:
    from upay3food_mcp.server import mcp_server
    from upay3food_mcp.session import Guarded, Session

__version__ = "0.1.0"
__all__ = ["Guarded", "Session", "mcp_server"]

__getattr__ = late_exports(__name__, {".server": "mcp_server", ".session": "Guarded Session"})
