"""The client of a shop's or a browser's MCP server, with its OAuth login."""

from upay3food_mcp_client.client import McpClient

__version__ = "0.1.0"
__all__ = ["McpClient"]
