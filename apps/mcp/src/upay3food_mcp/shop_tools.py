"""Offers a shop's own tools, with the shop's text marked as such, and our purchase tools for them."""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress

from upay3food_domain.checkout.events import RequestFailed
from upay3food_domain.checkout.tool_calls import free_calls
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolAnswer, ToolCall
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.purchases.purchase import PurchaseState
from upay3food_mcp import answers, shop_next_steps
from upay3food_mcp.purchase_tools import LONGEST_WAIT, purchase_answer
from upay3food_messages import say
from upay3food_runtime.action_result import ActionResult
from upay3food_runtime.purchase_tracker import PurchaseStatus
from upay3food_runtime.tool_shop import ToolShop

_LONGEST_DESCRIPTION = 4000


class ShopTools:
    """A shop's own tools behind the guard, and our purchase tools beside them."""

    def __init__(self, shop: ToolShop) -> None:
        self._shop = shop

    def tools(self) -> Sequence[Tool]:
        return list(map(_with_quoted_description, self._shop.tools()))

    def call(self, call: ToolCall, given_up: threading.Event) -> ToolAnswer:
        """Forward a call.

        A client shows either the content or the structured result, so our part is added to both.
        """
        answer, result = self._shop.call(call, given_up)
        silence = "agent.shop.not_reached" if result and result.was_stopped_unsent else "agent.shop.no_answer"
        ours = {
            "upay3food": say("agent.shop.its_words" if answer else silence),
            **(self._decision(result).model_dump(exclude={"page_words"}) if result else {}),
        }
        block = {"type": "text", "text": json.dumps(ours, ensure_ascii=False)}
        if answer is None:
            return ToolAnswer([block], is_error=True)
        structured = answer.structured
        if structured is not None:
            structured = structured if isinstance(structured, dict) else {"result": structured}
            structured = {**structured, "upay3food": ours if result else ours["upay3food"]}
        return ToolAnswer([*answer.content, block], structured, answer.is_error)

    def request(self, note: str, budget: str | None) -> answers.Purchase:
        return _answer(self._shop.request_purchase(note, budget))

    def status(self, purchase_id: str, wait_seconds: float) -> answers.Purchase:
        return _answer(self._shop.tracker().purchase_status(purchase_id, min(wait_seconds, LONGEST_WAIT)))

    def cancel(self, purchase_id: str) -> answers.Purchase:
        return _answer(self._shop.tracker().cancel_purchase(purchase_id))

    def _decision(self, result: ActionResult) -> answers.Purchase | answers.Decision:
        """What to tell the model. It never raises, since an order may have been sent."""
        failure, status = result.failure, None
        cause = result.problem or (failure.cause if isinstance(failure, RequestFailed) else None)
        advice = shop_next_steps.after_a_stop(result.reason, cause)
        if result.purchase_id:
            with suppress(Upay3foodError):
                status = self._shop.tracker().purchase_status(result.purchase_id)
        if status is None:
            return answers.decision(result.purchase_id, result.reason, advice)
        is_stopped = failure and failure.reason != "not_approved" and status.state is not PurchaseState.DENIED
        return purchase_answer(status, advice) if is_stopped else _answer(status)


def _answer(status: PurchaseStatus) -> answers.Purchase:
    return purchase_answer(status, shop_next_steps.after(status))


def _with_quoted_description(tool: Tool) -> Tool:
    lock = "" if free_calls.is_free(tool, ToolCall(tool.name)) else f"{say('agent.shop.locked')} "
    words = json.dumps(tool.description[:_LONGEST_DESCRIPTION], ensure_ascii=False)
    return Tool(
        tool.name, lock + say("agent.shop.description", words=words), tool.schema, free_calls.only_reads(tool)
    )
