"""A shop that takes orders by tool call, with its guard in front."""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from upay3food_domain.checkout.tool_calls import free_calls
from upay3food_domain.checkout.tool_calls.call_history import FreeCallHistory
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolAnswer, ToolCall, ToolServer
from upay3food_domain.clock import Clock
from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_runtime.action_result import ActionResult
from upay3food_runtime.browser_purchases import ensure_within
from upay3food_runtime.locked_call import LockedCall
from upay3food_runtime.purchase_tracker import PurchaseStatus, PurchaseTracker
from upay3food_runtime.tool_guard import ToolGuard

_LOCKED_CALLS_KEPT = 20


class ToolShop:
    """Forwards free calls to a shop, and gives locked ones to the guard. It is thread-safe.

    The guard is started when it is first needed, so free calls work without a relay.
    """

    def __init__(self, origin: str, server: ToolServer, start: Callable[[], ToolGuard], clock: Clock) -> None:
        self._origin, self._server, self._start, self._clock = origin, server, start, clock
        self._history, self._tools = FreeCallHistory(), dict[str, Tool]()
        self._locked: tuple[LockedCall, ...] = ()
        self._guard: ToolGuard | None = None
        # `_changing` keeps any edit from coming between the last reading of a cart and its order.
        self._changing, self._starting = threading.Lock(), threading.Lock()

    def tools(self) -> Sequence[Tool]:
        self._tools = {tool.name: tool for tool in self._server.tools()}
        return list(self._tools.values())

    def call(
        self, call: ToolCall, given_up: threading.Event
    ) -> tuple[ToolAnswer | None, ActionResult | None]:
        """Returns the shop's answer if it gave one, and the guard's decision if the call is locked.

        A locked call is not sent once `given_up` is set.
        """
        tool = self._tool(call.name)
        if free_calls.is_free(tool, call):
            return self._forward(tool, call), None
        if missing := tool.missing_from(call.arguments):
            raise InvalidInput("agent.call.lacks_arguments", missing=len(missing))
        guard, tools = self._started_guard(), list(self._tools.values())
        locked = LockedCall(self._origin, call, self._server, tools, self._history, self._clock, given_up)
        with self._changing:
            self._locked = (locked, *self._locked[:_LOCKED_CALLS_KEPT])
            result = guard.settle_call(locked)
            # The guard may have stopped waiting while a lost answer was still being recovered.
            with locked.sending:
                given_up.set()
        if locked.error and result.failure:
            result = replace(result, problem=locked.error.message)
        return locked.answer, result

    def request_purchase(self, note: str = "", budget: str | None = None) -> PurchaseStatus:
        """Ask the owner for the latest locked call, even if its cart was recently denied or ordered."""
        guard = self._started_guard()
        if not self._locked:
            raise PurchaseRefused("no_call", "agent.call.none_locked")
        page = replace(self._locked[0]).read()
        ensure_within(budget, page.shown_total)
        purchase = guard.questions.ask(
            replace(page.question, note=note), page.reading, lambda: None, anew=True
        )
        return self.tracker().purchase_status(purchase.id)

    def tracker(self) -> PurchaseTracker:
        return PurchaseTracker(self._started_guard(), self._clock)

    def close(self) -> None:
        if self._guard:
            self._guard.finish()

    def _forward(self, tool: Tool, call: ToolCall) -> ToolAnswer:
        with nullcontext() if free_calls.only_reads(tool) else self._changing:
            self._history.note(tool, call)
            answer = self._server.call(call)
        for earlier in (each for each in self._locked if each.is_settled_by(answer)):
            with self._changing:
                earlier.settle_by(answer)
                self._started_guard().wait_until_idle()
        return answer

    def _started_guard(self) -> ToolGuard:
        with self._starting:
            self._guard = self._guard or self._start()
            return self._guard

    def _tool(self, name: str) -> Tool:
        if name not in self._tools:
            self.tools()
        if (tool := self._tools.get(name)) is None:
            raise InvalidInput("agent.call.no_such_tool")
        return tool
