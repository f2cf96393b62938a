"""A shop that takes orders by tool call, with its guard in front."""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from upay3food_domain.checkout.tool_calls import free_calls
from upay3food_domain.checkout.tool_calls.shopping import Shopping
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolAnswer, ToolCall, ToolServer
from upay3food_domain.clock import Clock
from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_runtime.buying import ensure_within
from upay3food_runtime.following import Following, PurchaseStatus
from upay3food_runtime.locked_call import LockedCall
from upay3food_runtime.news import News
from upay3food_runtime.tool_guard import ToolGuard

_WATCHED = 20


class ToolShop:
    """Safe to use from any thread. Its guard starts at first need, so free calls need no relay."""

    def __init__(self, origin: str, server: ToolServer, start: Callable[[], ToolGuard], clock: Clock) -> None:
        self._origin, self._server, self._start, self._clock = origin, server, start, clock
        self._shopping, self._tools = Shopping(), dict[str, Tool]()
        self._locked: tuple[LockedCall, ...] = ()
        self._guard: ToolGuard | None = None
        # No edit comes between the last reading of a cart and its order.
        self._changing, self._starting = threading.Lock(), threading.Lock()

    def tools(self) -> Sequence[Tool]:
        self._tools = {tool.name: tool for tool in self._server.tools()}
        return list(self._tools.values())

    def call(self, call: ToolCall, given_up: threading.Event) -> tuple[ToolAnswer | None, News | None]:
        """The shop's answer if it gave one, and what the guard did if the call is locked.

        A locked call does not go once its caller has `given_up`.
        """
        tool = self._tool(call.name)
        if free_calls.is_free(tool, call):
            return self._pass_on(tool, call), None
        if missing := tool.missing_from(call.arguments):
            raise InvalidInput("agent.call.lacks_arguments", missing=len(missing))
        guard, tools = self._started(), list(self._tools.values())
        locked = LockedCall(self._origin, call, self._server, tools, self._shopping, self._clock, given_up)
        with self._changing:
            self._locked = (locked, *self._locked[:_WATCHED])
            news = guard.settle_call(locked)
            # The guard may have counted it as lost while it was still being asked again.
            with locked.sending:
                given_up.set()
        if locked.error and news.failure:
            news = replace(news, problem=locked.error.message)
        return locked.answer, news

    def request_purchase(self, note: str = "", budget: str | None = None) -> PurchaseStatus:
        """Ask for the latest locked call, even if its cart was lately denied or ordered. It sends nothing."""
        guard = self._started()
        if not self._locked:
            raise PurchaseRefused("no_call", "agent.call.none_locked")
        page = replace(self._locked[0]).read()
        ensure_within(budget, page.shown_total)
        purchase = guard.questions.ask(
            replace(page.question, note=note), page.reading, lambda: None, anew=True
        )
        return self.following().purchase_status(purchase.id)

    def following(self) -> Following:
        return Following(self._started(), self._clock)

    def close(self) -> None:
        if self._guard:
            self._guard.finish()

    def _pass_on(self, tool: Tool, call: ToolCall) -> ToolAnswer:
        with nullcontext() if free_calls.only_reads(tool) else self._changing:
            self._shopping.note(tool, call)
            answer = self._server.call(call)
        for earlier in (each for each in self._locked if each.is_settled_by(answer)):
            with self._changing:
                earlier.settle_by(answer)
                self._started().wait_until_idle()
        return answer

    def _started(self) -> ToolGuard:
        with self._starting:
            self._guard = self._guard or self._start()
            return self._guard

    def _tool(self, name: str) -> Tool:
        if name not in self._tools:
            self.tools()
        if (tool := self._tools.get(name)) is None:
            raise InvalidInput("agent.call.no_such_tool")
        return tool
