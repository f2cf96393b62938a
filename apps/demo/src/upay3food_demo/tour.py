"""The demo's story. Every line that it reports comes from the real parts, and it checks each outcome."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

from upay3food_demo.agent import PracticeAgent
from upay3food_demo.checkout.site import PracticeCheckout
from upay3food_demo.tour_parts import Audience, Buyer, Owner
from upay3food_domain.checkout.events import ApprovalNeeded, CardRelayed, Ordered, RequestFailed
from upay3food_domain.errors import BrowserError
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.report import PageReport

TEST_CARD = {"number": "4242424242424242", "month": 12, "cvc": "314", "name": "CLIENTE DE TESTE"}
PROFILE = "shopify-card-vault"

_OUTCOME_SECONDS = 60
_SHOPS = _DEAREST, _USUAL, _CHEAPEST = "acai-da-serra", "acai-da-praca", "acai-do-porto"
_Outcome = TypeVar("_Outcome")


@dataclass(frozen=True, kw_only=True)
class Tour:
    site: PracticeCheckout
    browser: Buyer
    agent: PracticeAgent
    owner: Owner
    price_book: PriceBook
    audience: Audience

    def run(self) -> list[str]:
        """Tell the story, and return what did not go as it should."""
        acts = (
            self._shop,
            self._pay_by_card,
            self._press_without_asking,
            self._stop_a_late_fee,
            self._account,
        )
        return [promise for act in acts for promise, kept in act() if not kept]

    def _shop(self) -> Iterator[tuple[str, bool]]:
        self.audience.heading("1. An agent shops, and each total is proved and compared")
        *_, last = (self._read_checkout(shop=shop) for shop in _SHOPS)
        yield "the checkouts compare", last.comparison is not None and last.comparison.count == 2
        self.audience.heading("2. A total that does not add up is rejected")
        wrong = self._read_checkout(wrong_total=True)
        quote = wrong.reading.quote
        yield "a wrong total is rejected", quote is not None and not quote.valid and not wrong.recorded

    def _pay_by_card(self) -> Iterator[tuple[str, bool]]:
        self.audience.heading("3. It asks, the owner approves, and it pays with a card that it never sees")
        filled = self.browser.fill_card(self._get_approved(shop=_CHEAPEST, pay_with="card")).filled
        self.audience.say(
            "Agent", f"Has a placeholder typed into the card's frame ({', '.join(filled)}), and pays."
        )
        self.agent.press()
        yield "the card is relayed", self._hear(CardRelayed) is not None
        yield "the approved order goes", self._hear(Ordered) is not None

    def _press_without_asking(self) -> Iterator[tuple[str, bool]]:
        self.audience.heading("4. A press without an approval waits for her, and the page does not hear it")
        self.agent.open_checkout(self.site.checkout_url(shop=_USUAL, pay_with="saved"))
        self.audience.say("Agent", "Chooses a saved card, and presses the order button without asking.")
        asked = self._press_for_a_question()
        self.audience.say(
            "upay3food", f"Keeps the press from the page, and asks the owner for {asked.total}."
        )
        yield "the page does not hear a press that waits", self._page_heard_nothing()
        self.owner.approve(asked.purchase_id)
        self.audience.say("Owner", "Approves it, so the press is delivered.")
        yield "a saved card's order goes", self._hear(Ordered) is not None
        self.audience.say("Agent", "Goes back, and presses it again.")
        self.agent.open_checkout(self.site.checkout_url(shop=_USUAL, pay_with="saved"))
        self.agent.press()
        yield "a second order is stopped", self._hear(RequestFailed) is not None
        yield "the page does not hear a press that is stopped", self._page_heard_nothing()

    def _stop_a_late_fee(self) -> Iterator[tuple[str, bool]]:
        self.audience.heading("5. A fee that appears in the very click that pays goes back to her")
        approved = self._get_approved(shop=_DEAREST, pay_with="saved", fee_on_click=True)
        self.audience.say("Agent", "Presses the order button.")
        again = self._press_for_a_question()
        self.audience.say(
            "upay3food",
            f"Delivers the approved press. The page now asks {again.total}, so it holds the order's "
            "request and asks the owner again.",
        )
        self.owner.deny(again.purchase_id)
        self.audience.say("Owner", "Denies it.")
        yield "a late fee is stopped", self._hear(RequestFailed) is not None
        self.audience.say("Page", f"“{self.agent.told()}”")
        self.browser.cancel_purchase(approved)

    def _account(self) -> Iterator[tuple[str, bool]]:
        self.audience.heading("6. The owner's receipts, and what the shop and its processor really got")
        purchases = [self.browser.purchase_status(each["purchase_id"]) for each in self.owner.purchases()]
        rows = [
            (
                (urlsplit(each.purchase.question.merchant).hostname or "").removesuffix(".localhost"),
                str(each.total),
                each.state.value,
                f"order {got.order_number}, for {got.confirmed_total}" if (got := each.receipt) else "",
            )
            for each in sorted(purchases, key=lambda each: each.purchase.asked_at)
        ]
        owners = [sent.card.digits == TEST_CARD["number"] for sent in self.site.received if sent.card]
        taken = f"The shops took {_counted(len(self.site.orders), 'order')}."
        tally = f"The owner's card arrived {_counted(sum(owners), 'time')}"
        self.audience.table(
            rows, f"{taken} {tally}, and a placeholder {_counted(owners.count(False), 'time')}."
        )
        yield "the processor gets the owner's card once, and no other", owners == [True]
        yield "the shops take the two approved orders, and no other", len(self.site.orders) == 2

    def _read_checkout(self, **variant: Any) -> PageReport:
        self.agent.open_checkout(self.site.checkout_url(**variant))
        report = self.price_book.consider(self.browser.read_checkout())
        self.audience.report(report)
        return report

    def _get_approved(self, **variant: Any) -> str:
        self.agent.open_checkout(self.site.checkout_url(**variant))
        asked = self.browser.request_purchase(note="An açaí for the afternoon")
        self.audience.say(
            "Agent", f"Asks for {asked.total} at {asked.purchase.question.merchant}, as read from the page."
        )
        self.owner.approve(asked.purchase_id)
        self.audience.say("Owner", "Approves it.")
        return asked.purchase_id

    def _press_for_a_question(self) -> ApprovalNeeded:
        earlier, deadline = len(self.browser.events), time.monotonic() + _OUTCOME_SECONDS
        self.agent.press()
        while time.monotonic() < deadline:
            for event in self.browser.events[earlier:]:
                if isinstance(event, ApprovalNeeded):
                    return event
            time.sleep(0.05)
        raise BrowserError("the owner was not asked about a press; please report this")

    def _page_heard_nothing(self) -> bool:
        was_heard = self.agent.was_heard()
        self.audience.say("Page", "Got the click." if was_heard else "Got no click, and has sent nothing.")
        return not was_heard

    def _hear(self, expected: type[_Outcome]) -> _Outcome | None:
        outcome = self.browser.wait(_OUTCOME_SECONDS)
        self.audience.outcome(outcome)
        return outcome if isinstance(outcome, expected) else None


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
