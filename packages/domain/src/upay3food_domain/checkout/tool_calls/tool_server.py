"""The port to another MCP server: a shop's, or the one that drives the browser."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from upay3food_domain.errors import Upay3foodError


class ToolServerError(Upay3foodError):
    """No usable answer came. Unless this is a `NotCalled`, the server may still have acted on the call."""


class NotCalled(ToolServerError):
    """The call was not sent."""


@dataclass(frozen=True, slots=True)
class Tool:
    """A tool, as its server describes it. `schema` is the JSON Schema of its arguments."""

    name: str
    description: str = ""
    schema: Mapping[str, Any] = field(default_factory=dict)
    read_only: bool = False

    @property
    def parameters(self) -> list[str]:
        listed = self.schema.get("properties")
        return list(listed) if isinstance(listed, dict) else []

    def missing_from(self, arguments: Mapping[str, Any]) -> list[str]:
        required = self.schema.get("required")
        return (
            [str(name) for name in required if str(name) not in arguments] if type(required) is list else []
        )


@dataclass(frozen=True, slots=True, repr=False)
class ToolCall:
    name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, repr=False)
class ToolAnswer:
    """A tool's result. `content` holds the protocol's content blocks, as plain dicts."""

    content: Sequence[Mapping[str, Any]] = ()
    structured: Any = None
    is_error: bool = False

    @classmethod
    def of(cls, text: str, *, is_error: bool = False) -> "ToolAnswer":
        return cls([{"type": "text", "text": text}], is_error=is_error)

    @property
    def text(self) -> str:
        return "\n".join(block["text"] for block in self.content if block["type"] == "text")

    @property
    def data(self) -> Any:
        """The result as parsed JSON, or else as text."""
        data = self.text if self.structured is None else self.structured
        # Servers wrap a result that is not an object in `{"result": …}`.
        data = data["result"] if isinstance(data, dict) and data.keys() == {"result"} else data
        try:
            return json.loads(data) if isinstance(data, str) else data
        except (ValueError, RecursionError):
            return data


class ToolServer(Protocol):
    """A thread-safe MCP client.

    Each call returns in time or raises ToolServerError, and is never sent twice.
    """

    def tools(self) -> Sequence[Tool]: ...

    def call(self, call: ToolCall) -> ToolAnswer: ...
