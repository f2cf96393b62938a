"""Factories for the clients of other MCP servers: a browser's and a shop's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from upay3food_messages import say

if TYPE_CHECKING:
    from pathlib import Path

    from upay3food.settings import Settings
    from upay3food_domain.checkout.tool_calls.shop_address import ShopAddress
    from upay3food_mcp_client import McpClient


def browsing_server(command: list[str], cdp_url: str, folder: Path) -> McpClient:
    """A hosted browser's address holds its token, so it stays off the command line."""
    from upay3food_mcp_client import McpClient

    return McpClient.of_command(
        say("agent.server.browsing"),
        command,
        env={"PLAYWRIGHT_MCP_CDP_ENDPOINT": cdp_url},
        hidden=["PLAYWRIGHT_MCP_"],
        cwd=folder,
        seconds=40,
        largest=20_000_000,
    )


def shops_server(settings: Settings, shop: ShopAddress) -> McpClient:
    from upay3food_mcp_client import McpClient

    if shop.url:
        return McpClient.at_url(say("agent.server.shop"), shop.url, logins=settings.home / "shop-logins")
    return McpClient.of_command(say("agent.server.shop"), shop.command)
