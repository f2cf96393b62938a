"""The port to someone else's MCP server: a shop's, or the one that browses."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from upay3food_domain.errors import Upay3foodError


class ToolServerError(Upay3foodError):
    """No usable answer came. Unless it was `NotCalled`, what was asked may have been done all the same."""


class NotCalled(ToolServerError):
    """The call never left."""


@dataclass(frozen=True, slots=True)
class Tool:
    """As its server describes it. `schema` is the JSON Schema of its arguments."""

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
    """`content` holds the protocol's blocks, as plain dicts."""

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
        """What it says as JSON, or else its text."""
        said = self.text if self.structured is None else self.structured
        # Servers wrap a result that is no object.
        said = said["result"] if isinstance(said, dict) and said.keys() == {"result"} else said
        try:
            return json.loads(said) if isinstance(said, str) else said
        except (ValueError, RecursionError):
            return said


class ToolServer(Protocol):
    """Any thread may call. Each call ends in time, or raises ToolServerError, and none is sent twice."""

    def tools(self) -> Sequence[Tool]: ...

    def call(self, call: ToolCall) -> ToolAnswer: ...
