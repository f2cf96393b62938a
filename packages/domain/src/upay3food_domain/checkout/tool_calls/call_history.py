"""Remembers the agent's free calls, to fetch its cart again and to show the owner what it chose."""

from collections.abc import Iterable, Mapping
from typing import Any

from upay3food_domain.checkout.tool_calls import free_calls
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolCall, ToolServerError

_REMEMBERED = 200


class FreeCallHistory:
    """The agent's recent calls that name a cart, and its last edits."""

    def __init__(self) -> None:
        self._cart_calls: tuple[ToolCall, ...] = ()
        self.edits: Mapping[str, Mapping[str, Any]] = {}
        """The last arguments of each tool that edits."""

    def note(self, tool: Tool, call: ToolCall) -> None:
        if free_calls.carts_named_by(tool.name):
            self._cart_calls = (call, *self._cart_calls[:_REMEMBERED])
        if not free_calls.only_reads(tool):
            self.edits = {**self.edits, tool.name: call.arguments}

    def cart_reading_call(self, order: ToolCall, tools: Iterable[Tool]) -> ToolCall | None:
        """The call that fetches the cart which `order` names, or else the latest cart.

        None if no tool does.
        """
        used = [call.name for call in self._cart_calls]

        def distance(tool: Tool) -> tuple[bool, int]:
            names_the_same_cart = free_calls.carts_named_by(tool.name) & free_calls.carts_named_by(order.name)
            return not names_the_same_cart, used.index(tool.name) if tool.name in used else len(used)

        if (reader := min(filter(free_calls.reads_the_cart, tools), key=distance, default=None)) is None:
            return None
        found = {name: self._values_for(name, order) for name in reader.parameters}
        arguments = {name: values[0] for name, values in found.items() if values}
        if reader.missing_from(arguments):
            raise ToolServerError("agent.cart.not_read")
        return ToolCall(reader.name, arguments)

    def _values_for(self, parameter: str, order: ToolCall) -> list[Any]:
        """Candidates, best first: the order's own, earlier ones that the order repeats, then the rest."""
        own, earlier = _given(parameter, [order]), _given(parameter, self._cart_calls)
        return own + [value for value in earlier if value in order.arguments.values()] + earlier


def _given(parameter: str, calls: Iterable[ToolCall]) -> list[Any]:
    """The values that these calls gave for a parameter. `cartId` and `cart_id` count as one name."""
    words = free_calls.words_of(parameter)
    pairs = (pair for call in calls for pair in call.arguments.items())
    return [value for name, value in pairs if free_calls.words_of(name) == words]
