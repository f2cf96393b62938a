"""Against a server that is written by hand, so that it can break the protocol."""

import sys
from contextlib import closing

import pytest

from upay3food_domain.checkout.tool_calls.tool_server import NotCalled, ToolCall, ToolServerError
from upay3food_mcp_client import McpClient

SERVER = """
import json, os, sys
for line in sys.stdin:
    asked = json.loads(line)
    name = asked.get("params", {}).get("name", asked["method"])
    if name == "die":
        break
    if "id" not in asked or name == "silence":
        continue
    us, busy = {"name": "a", "version": "1"}, {"code": -32000, "message": "Slow down"}
    results = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": us},
        "tools/list": {"tools": [], "nextCursor": "more"},
        "pid": {"content": [{"type": "text", "text": str(os.getpid())}]},
        "huge": {"content": [{"type": "text", "text": "x" * 1_000_001}]},
        "malformed": {"content": "s3cret"},
    }
    answer = {"result": results[name]} if name in results else {"error": busy}
    print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
"""


def test_each_bad_answer_is_a_clear_error_and_only_a_dead_server_is_started_again(monkeypatch):
    with closing(McpClient.of_command("the shop", [sys.executable, "-c", SERVER])) as shop:
        first = shop.call(ToolCall("pid")).text
        refused = shop.call(ToolCall("busy"))
        assert (refused.is_error, refused.text) == (True, "Slow down")
        for name, said in {"huge": "over 1 MB$", "malformed": "is no MCP result$"}.items():
            with pytest.raises(ToolServerError, match=said):
                shop.call(ToolCall(name))
        with pytest.raises(ToolServerError, match="pages of them"):
            shop.tools()
        with monkeypatch.context() as patch, pytest.raises(ToolServerError, match="no answer"):  # noqa: PT012
            patch.setattr(shop, "_seconds", 0.05)
            shop.call(ToolCall("silence"))
        assert shop.call(ToolCall("pid")).text == first
        with pytest.raises(ToolServerError, match="broke off") as lost:
            shop.call(ToolCall("die"))
        assert not isinstance(lost.value, NotCalled)
        assert shop.call(ToolCall("pid")).text != first


@pytest.mark.parametrize(
    ("command", "said"), [([sys.executable, "-c", ""], "ended"), (["/no/such"], "reached")]
)
def test_a_server_that_does_not_start_was_not_called(command, said):
    with closing(McpClient.of_command("the shop", command)) as shop, pytest.raises(NotCalled, match=said):
        shop.call(ToolCall("pid"))
