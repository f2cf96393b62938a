"""What the agent's free calls have shown: how to read its cart again, and what it has chosen."""

from collections.abc import Iterable, Mapping
from typing import Any

from upay3food_domain.checkout.tool_calls import free_calls
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolCall, ToolServerError

_REMEMBERED = 200


class Shopping:
    def __init__(self) -> None:
        self._of_carts: tuple[ToolCall, ...] = ()
        self.edits: Mapping[str, Mapping[str, Any]] = {}
        """The last arguments of each tool that edits."""

    def note(self, tool: Tool, call: ToolCall) -> None:
        if free_calls.carts_named_by(tool.name):
            self._of_carts = (call, *self._of_carts[:_REMEMBERED])
        if not free_calls.only_reads(tool):
            self.edits = {**self.edits, tool.name: call.arguments}

    def reading_for(self, order: ToolCall, tools: Iterable[Tool]) -> ToolCall | None:
        """The call that reads the cart which `order` names, or else the latest. None if no tool reads one."""
        used = [call.name for call in self._of_carts]

        def distance(tool: Tool) -> tuple[bool, int]:
            is_akin = free_calls.carts_named_by(tool.name) & free_calls.carts_named_by(order.name)
            return not is_akin, used.index(tool.name) if tool.name in used else len(used)

        if (reader := min(filter(free_calls.reads_the_cart, tools), key=distance, default=None)) is None:
            return None
        found = {name: self._values_for(name, order) for name in reader.parameters}
        arguments = {name: values[0] for name, values in found.items() if values}
        if reader.missing_from(arguments):
            raise ToolServerError("agent.cart.not_read")
        return ToolCall(reader.name, arguments)

    def _values_for(self, parameter: str, order: ToolCall) -> list[Any]:
        """The order's own comes first, and then one that the order gives under another name."""
        own, earlier = _given(parameter, [order]), _given(parameter, self._of_carts)
        return own + [value for value in earlier if value in order.arguments.values()] + earlier


def _given(parameter: str, calls: Iterable[ToolCall]) -> list[Any]:
    """`cartId` and `cart_id` are one name."""
    words = free_calls.words_of(parameter)
    pairs = (pair for call in calls for pair in call.arguments.items())
    return [value for name, value in pairs if free_calls.words_of(name) == words]
