"""The steps of `upay3food demo`. They drive the real product, and check each outcome."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

from upay3food_demo.agent import PracticeAgent
from upay3food_demo.checkout.site import PracticeCheckout
from upay3food_demo.tour_ports import Buyer, Narrator, Owner
from upay3food_domain.checkout.events import ApprovalNeeded, CardRelayed, Ordered, RequestFailed
from upay3food_domain.errors import BrowserError
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.report import PageReport
from upay3food_messages import say

TEST_CARD = {"number": "4242424242424242", "month": 12, "cvc": "314", "name": "CLIENTE DE TESTE"}
PROFILE = "shopify-card-vault"

_OUTCOME_SECONDS = 60
_SHOPS = _DEAREST, _USUAL, _CHEAPEST = "acai-da-serra", "acai-da-praca", "acai-do-porto"
# The name of each check, and whether it passed.
_Checks = Iterator[tuple[str, bool]]
_Outcome = TypeVar("_Outcome")


@dataclass(frozen=True, kw_only=True)
class Tour:
    """The steps of `upay3food demo`."""

    site: PracticeCheckout
    browser: Buyer
    agent: PracticeAgent
    owner: Owner
    price_book: PriceBook
    narrator: Narrator

    def run(self) -> list[str]:
        """Runs each part, and returns the names of the checks that failed."""
        parts = (
            self._shop,
            self._pay_by_card,
            self._press_without_asking,
            self._stop_a_late_fee,
            self._show_receipts,
        )
        return [check for part in parts for check, passed in part() if not passed]

    def _shop(self) -> _Checks:
        self.narrator.heading(say("demo.part.shopping"))
        *_, last = (self._read_checkout(shop=shop) for shop in _SHOPS)
        yield "checkouts_compared", last.comparison is not None and last.comparison.count == 2
        self.narrator.heading(say("demo.part.wrong_total"))
        wrong = self._read_checkout(wrong_total=True)
        quote = wrong.reading.quote
        yield "wrong_total_rejected", quote is not None and not quote.valid and not wrong.recorded

    def _pay_by_card(self) -> _Checks:
        self.narrator.heading(say("demo.part.card"))
        filled = self.browser.fill_card(self._get_approved(shop=_CHEAPEST, pay_with="card")).filled
        self.narrator.step("agent", say("demo.pays", fields=", ".join(filled)))
        self.agent.press()
        yield "card_relayed", self._expect(CardRelayed) is not None
        yield "approved_order_sent", self._expect(Ordered) is not None

    def _press_without_asking(self) -> _Checks:
        self.narrator.heading(say("demo.part.unapproved"))
        self.agent.open_checkout(self.site.checkout_url(shop=_USUAL, pay_with="saved"))
        self.narrator.step("agent", say("demo.presses_unasked"))
        asked = self._press_until_owner_is_asked()
        self.narrator.step("upay3food", say("demo.holds_press", total=asked.total))
        yield "waiting_press_held", self._page_got_no_click()
        self.owner.approve(asked.purchase_id)
        self.narrator.step("owner", say("demo.approves_press"))
        yield "saved_card_order_sent", self._expect(Ordered) is not None
        self.narrator.step("agent", say("demo.presses_again"))
        self.agent.open_checkout(self.site.checkout_url(shop=_USUAL, pay_with="saved"))
        self.agent.press()
        yield "second_order_stopped", self._expect(RequestFailed) is not None
        yield "stopped_press_held", self._page_got_no_click()

    def _stop_a_late_fee(self) -> _Checks:
        self.narrator.heading(say("demo.part.late_fee"))
        approved = self._get_approved(shop=_DEAREST, pay_with="saved", fee_on_click=True)
        self.narrator.step("agent", say("demo.presses"))
        again = self._press_until_owner_is_asked()
        self.narrator.step("upay3food", say("demo.asks_again", total=again.total))
        self.owner.deny(again.purchase_id)
        self.narrator.step("owner", say("demo.denies"))
        yield "late_fee_stopped", self._expect(RequestFailed) is not None
        self.narrator.step("page", f"“{self.agent.outcome()}”")
        self.browser.cancel_purchase(approved)

    def _show_receipts(self) -> _Checks:
        self.narrator.heading(say("demo.part.receipts"))
        purchases = [self.browser.purchase_status(each["purchase_id"]) for each in self.owner.purchases()]
        rows = [
            (
                (urlsplit(each.purchase.question.merchant).hostname or "").removesuffix(".localhost"),
                str(each.total),
                each.state.value,
                say("demo.receipt", number=got.order_number, total=got.confirmed_total)
                if (got := each.receipt)
                else "",
            )
            for each in sorted(purchases, key=lambda each: each.purchase.asked_at)
        ]
        real = [sent.card.digits == TEST_CARD["number"] for sent in self.site.received if sent.card]
        tally = [
            say("demo.orders_taken", count=len(self.site.orders)),
            say(
                "demo.cards_received",
                count=sum(real),
                placeholders=say("count.times", count=real.count(False)),
            ),
        ]
        self.narrator.table(rows, " ".join(tally))
        yield "real_card_sent_once", real == [True]
        yield "only_approved_orders_taken", len(self.site.orders) == 2

    def _read_checkout(self, **variant: Any) -> PageReport:
        self.agent.open_checkout(self.site.checkout_url(**variant))
        report = self.price_book.consider(self.browser.read_checkout())
        self.narrator.report(report)
        return report

    def _get_approved(self, **variant: Any) -> str:
        self.agent.open_checkout(self.site.checkout_url(**variant))
        asked = self.browser.request_purchase(note=say("demo.note"))
        self.narrator.step(
            "agent", say("demo.asks", total=asked.total, shop=asked.purchase.question.merchant)
        )
        self.owner.approve(asked.purchase_id)
        self.narrator.step("owner", say("demo.approves"))
        return asked.purchase_id

    def _press_until_owner_is_asked(self) -> ApprovalNeeded:
        earlier, deadline = len(self.browser.events), time.monotonic() + _OUTCOME_SECONDS
        self.agent.press()
        while time.monotonic() < deadline:
            for event in self.browser.events[earlier:]:
                if isinstance(event, ApprovalNeeded):
                    return event
            time.sleep(0.05)
        raise BrowserError("demo.check_failed", check="owner_asked")

    def _page_got_no_click(self) -> bool:
        got_click = self.agent.got_click()
        self.narrator.step("page", say("demo.got_click") if got_click else say("demo.got_no_click"))
        return not got_click

    def _expect(self, expected: type[_Outcome]) -> _Outcome | None:
        outcome = self.browser.wait(_OUTCOME_SECONDS)
        self.narrator.outcome(outcome)
        return outcome if isinstance(outcome, expected) else None
