"""A shop's own tools, with its words marked as its own, and the purchase verbs beside them."""

import json
import threading
from collections.abc import Sequence
from typing import Any

from upay3food_domain.checkout.events import RequestFailed
from upay3food_domain.checkout.tool_calls import free_calls
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolAnswer, ToolCall
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.purchases.purchase import PurchaseState
from upay3food_mcp import answers, shop_steps
from upay3food_mcp.purchase_tools import LONGEST_WAIT, described
from upay3food_messages import say
from upay3food_runtime.following import PurchaseStatus
from upay3food_runtime.news import News
from upay3food_runtime.tool_shop import ToolShop

_LONGEST_DESCRIPTION = 4000


class ShopTools:
    def __init__(self, shop: ToolShop) -> None:
        self._shop = shop

    def tools(self) -> Sequence[Tool]:
        return list(map(_marked, self._shop.tools()))

    def call(self, call: ToolCall, given_up: threading.Event) -> ToolAnswer:
        """A client shows the model either the blocks or the structured part, so both end with our words."""
        answer, news = self._shop.call(call, given_up)
        silence = "agent.shop.not_reached" if news and news.was_kept_back else "agent.shop.no_answer"
        ours = {
            "upay3food": say("agent.shop.its_words" if answer else silence),
            **(self._told(news) if news else {}),
        }
        block = {"type": "text", "text": json.dumps(ours, ensure_ascii=False)}
        if answer is None:
            return ToolAnswer([block], is_error=True)
        structured = answer.structured
        if structured is not None:
            structured = structured if isinstance(structured, dict) else {"result": structured}
            structured = {**structured, "upay3food": ours if news else ours["upay3food"]}
        return ToolAnswer([*answer.content, block], structured, answer.is_error)

    def request(self, note: str, budget: str | None) -> answers.Purchase:
        return _answer(self._shop.request_purchase(note, budget))

    def status(self, purchase_id: str, wait_seconds: float) -> answers.Purchase:
        return _answer(self._shop.following().purchase_status(purchase_id, min(wait_seconds, LONGEST_WAIT)))

    def cancel(self, purchase_id: str) -> answers.Purchase:
        return _answer(self._shop.following().cancel_purchase(purchase_id))

    def _told(self, news: News) -> dict[str, Any]:
        """An order may have gone, so a relay that does not answer must not hide the shop's answer."""
        failure = news.failure
        cause = news.problem or (failure.cause if isinstance(failure, RequestFailed) else None)
        told: dict[str, Any] = {
            "next": shop_steps.after_a_stop(news.reason, cause),
            "purchase_id": news.purchase_id,
            "state": None,
            "last_failure": failure and {"reason": failure.reason},
        }
        try:
            status = self._shop.following().purchase_status(news.purchase_id) if news.purchase_id else None
        except Upay3foodError:
            status = None
        if status is None:
            return told
        is_stopped = failure and failure.reason != "not_approved" and status.state is not PurchaseState.DENIED
        return _answer(status).model_dump(exclude={"page_words"}) | (
            {"next": told["next"]} if is_stopped else {}
        )


def _answer(status: PurchaseStatus) -> answers.Purchase:
    return described(status, shop_steps.after(status))


def _marked(tool: Tool) -> Tool:
    lock = "" if free_calls.is_free(tool, ToolCall(tool.name)) else f"{say('agent.shop.locked')} "
    words = json.dumps(tool.description[:_LONGEST_DESCRIPTION], ensure_ascii=False)
    return Tool(
        tool.name, lock + say("agent.shop.description", words=words), tool.schema, free_calls.only_reads(tool)
    )
