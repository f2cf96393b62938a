"""Offers the tools of Playwright's MCP server, which runs as a child process."""

import json
import re
import threading
from collections.abc import Sequence

from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolAnswer, ToolCall, ToolServer
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.message import Message
from upay3food_mcp import answers, browsing_rules, next_steps
from upay3food_mcp.purchase_tools import PurchaseTools
from upay3food_mcp.session import NoRelay, Session
from upay3food_mcp.visited_pages import VisitedPages
from upay3food_messages import say
from upay3food_messages.catalogue import sentence_of
from upay3food_runtime.action_result import ActionResult

_OUTCOME_SECONDS = 20.0
_LINE_NAMING_A_FILE = re.compile(
    r"^- (?:New console entries: .*|\[Screenshot of .*\]\(.*\))\n?", re.MULTILINE
)
_EMPTY_HEADING = re.compile(r"^### \w+\n?(?=###|\Z)", re.MULTILINE)


class Browsing:
    """Forwards the allowed browsing calls, and adds to each answer what the guard did."""

    def __init__(
        self,
        session: Session,
        purchases: PurchaseTools,
        visited: VisitedPages,
        child: ToolServer,
        cdp_url: str,
    ) -> None:
        self._session, self._child, self._cdp_url, self._visited = session, child, cdp_url, visited
        self._purchases = purchases
        self._one_at_a_time = threading.Lock()

    def tools(self) -> Sequence[Tool]:
        return list(filter(None, map(browsing_rules.offered, self._child.tools())))

    def call(self, call: ToolCall, given_up: threading.Event) -> ToolAnswer:
        call = browsing_rules.checked(call, self._cdp_url)
        with self._one_at_a_time:
            if given_up.is_set():
                return ToolAnswer()
            browser = self._session.browser(restart="url" in call.arguments)
            answer = self._child.call(call)
            if "### Modal state\n- [File chooser]" in answer.text:
                # Until it is closed, every other tool would be refused.
                self._child.call(ToolCall("browser_file_upload"))
                answer = ToolAnswer.of(say("agent.browsing.no_file"), is_error=True)
            self._visited.note(answer.text)
            result = browser.action_results.take(_OUTCOME_SECONDS)
        text = _EMPTY_HEADING.sub("", _LINE_NAMING_A_FILE.sub("", answer.text))
        text = text or say("agent.browsing.see_ours" if result else "agent.browsing.done")
        ours = {
            "upay3food": say("agent.browsing.page_words"),
            **(self._decision(result).model_dump(exclude={"page_words"}) if result else {}),
        }
        pictures = [block for block in answer.content if block["type"] != "text"]
        blocks = [{"type": "text", "text": text}, *pictures]
        blocks.append({"type": "text", "text": json.dumps(ours, ensure_ascii=False)})
        return ToolAnswer(blocks, is_error=answer.is_error)

    def _decision(self, result: ActionResult) -> answers.Purchase | answers.Decision:
        """What to tell the model. It never raises, since the action has been done."""
        try:
            if not self._session.has_relay:
                raise NoRelay
            if result.purchase_id:
                status = self._purchases.status(result.purchase_id, 0)
                if result.was_stopped_unsent:
                    status.next = sentence_of(Message(f"agent.next.repeat.{result.reason}")) or status.next
                return status
        except Upay3foodError as error:
            advice = next_steps.refusal(error) if result.failure else say("agent.next.relay_is_down")
        else:
            advice = next_steps.without_a_purchase("paused" if result.is_paused else result.reason)
        return answers.decision(
            result.purchase_id if self._session.has_relay else None, result.reason, advice
        )
