"""A scripted MCP client on the official SDK, for tests that are not async."""

import contextlib
import json
from dataclasses import dataclass, field
from unittest import mock

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from support.command import upay3food


@dataclass
class Tools:
    """`heard` holds every answer, whole, as JSON."""

    portal: object
    client: Client
    heard: list = field(default_factory=list)

    def call(self, name, /, **arguments):
        result = self.portal.call(self.client.call_tool, name, arguments)
        self.heard.append(result.model_dump_json())
        return result

    def __call__(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content or result.content[0].text

    def told(self, name, /, **arguments):
        """The last part of a passed-on tool's answer, which is ours."""
        return json.loads(self.call(name, **arguments).content[-1].text)

    def listed(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def refusal(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text


@contextlib.contextmanager
def connected(server, cwd=None, **options):
    """`server` is an entry of a client's configuration. It gets next to no environment."""
    with (
        # On a loaded machine, a server needs longer to end than a client gives it.
        mock.patch("mcp.client.stdio.PROCESS_TERMINATION_TIMEOUT", 60),
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(
            Client(StdioServerParameters(**server, cwd=cwd), **options)
        ) as client,
    ):
        yield Tools(portal, client)


def printed_server(*flags, env):
    """The one entry of the configuration that the command prints."""
    [server] = json.loads(upay3food("mcp", *flags, "--print-config", env=env).stdout)["mcpServers"].values()
    return server
