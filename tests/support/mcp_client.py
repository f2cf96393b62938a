"""A scripted MCP client on the official SDK, for tests that are not async."""

import contextlib
import os
from dataclasses import dataclass, field

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from support.requirements import REPOSITORY, missing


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

    def refusal(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text


@contextlib.contextmanager
def connected(server, cwd=None, **options):
    """`server` is an entry of a client's configuration. It gets next to no environment."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(
            Client(StdioServerParameters(**server, cwd=cwd), **options)
        ) as client,
    ):
        yield Tools(portal, client)


def without_npx(browsing):
    """The same server, from node_modules."""
    _, package, *flags = browsing["args"]
    folder = REPOSITORY / "node_modules" / "@playwright" / "mcp"
    if not folder.exists():
        missing("@playwright/mcp", "run `npm ci`")
    assert f'"version": "{package.rpartition("@")[2]}"' in (folder / "package.json").read_text("utf-8")
    return {"command": "node", "args": [os.fspath(folder / "cli.js"), *flags]}
