"""The demo's story. Every line that it reports comes from the real parts, and it checks each outcome."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType

from upay3food.containers.reading import ReadingContainer
from upay3food.output import console, show
from upay3food.paying.entry import GuardedBrowser
from upay3food.paying.open_payment import OpenPayment
from upay3food.paying.sentences import sentence
from upay3food.showing.page import page as page_view
from upay3food.showing.phrases import counted, line, table
from upay3food_demo import PracticeAgent, PracticeCheckout
from upay3food_domain.paying.events import CardRelayed, PaymentOutcome, RelayRefused, RequestFailed
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.prices.report import PageReport
from upay3food_domain.reading.reader import read_page
from upay3food_relay import OwnerClient

TEST_CARD = {"number": "4242424242424242", "month": 12, "cvc": "314"}
PROFILE = "shopify-card-vault"

_OUTCOME_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Tour:
    site: PracticeCheckout
    browser: GuardedBrowser
    agent: PracticeAgent
    owner: OwnerClient
    api_key: str
    reading: ReadingContainer

    def run(self) -> list[str]:
        """Tell the story, and return what did not go as it should."""
        checks = [*self._read(), *self._pay(), *self._stop_a_late_fee(), *self._ask_the_processor()]
        return [promise for promise, kept in checks if not kept]

    def _read(self) -> Iterator[tuple[str, bool]]:
        _heading("1. Read checkouts in the browser, and compare their totals")
        *_, last = (
            self._read_checkout(shop=shop) for shop in ("acai-da-serra", "acai-do-porto", "acai-da-praca")
        )
        yield "the checkouts compare", last.comparison is not None and last.comparison.count == 2
        _heading("2. Reject a total that does not add up")
        wrong = self._read_checkout(wrong_total=True)
        quote = wrong.reading.quote
        yield "a wrong total is rejected", quote is not None and not quote.valid and not wrong.recorded

    def _pay(self) -> Iterator[tuple[str, bool]]:
        _heading("3. An agent pays with a placeholder, through the owner's relay")
        authorization = self._authorize()
        with self.browser.pay(authorization=authorization, api_key=self.api_key) as payment:
            self.agent.open_checkout(self.site.checkout_url())
            first = self._attempt(payment, authorization, holder="CLIENTE DE TESTE")
            yield "the approved total is paid", isinstance(first, CardRelayed)
            _heading("4. A second, different request is refused")
            second = self._attempt(payment, authorization, holder="OUTRO NOME")
            yield "a second request is refused", isinstance(second, RelayRefused)

    def _stop_a_late_fee(self) -> Iterator[tuple[str, bool]]:
        _heading("5. A shop that adds a fee in the very click that pays is stopped")
        authorization = self._authorize()
        with self.browser.pay(authorization=authorization, api_key=self.api_key) as payment:
            self.agent.open_checkout(self.site.checkout_url(fee_on_click=True))
            outcome = self._attempt(payment, authorization, holder="CLIENTE DE TESTE")
        stopped = isinstance(outcome, RequestFailed) and outcome.reason is FailureReason.TOTAL_CHANGED
        yield "a late fee is stopped", stopped

    def _ask_the_processor(self) -> Iterator[tuple[str, bool]]:
        _heading("6. What the practice processor really received")
        cards = [(request, request.card.digits) for request in self.site.received if request.card]
        owners = [digits == TEST_CARD["number"] for _, digits in cards]
        rows = [
            (
                f"{request.method} {request.path}",
                f"card ending {digits[-4:]}",
                "the owner's" if own else "another",
            )
            for (request, digits), own in zip(cards, owners, strict=True)
        ]
        tally = f"The owner's card arrived {counted(sum(owners), 'time')}"
        show(
            [table("lll", rows), line(f"{tally}, and a placeholder {counted(owners.count(False), 'time')}.")]
        )
        yield "the processor gets the owner's card once, and no other", owners == [True]

    def _read_checkout(self, **variant: Any) -> PageReport:
        self.agent.open_checkout(self.site.checkout_url(**variant))
        [page] = self.reading.tabs(self.browser.cdp_url, watch=False)
        report: PageReport = self.reading.price_book().consider(read_page(page))
        show(["", *page_view("", report)])
        return report

    def _authorize(self) -> dict[str, Any]:
        site = self.site
        authorization = self.owner.authorize(
            profile_id=PROFILE, merchant=site.shop_origin, max_total=site.total
        )
        show([_step("Owner", f"Authorizes one payment of at most {site.total} at {site.shop_origin}.")])
        return authorization

    def _attempt(self, payment: OpenPayment, authorization: dict[str, Any], *, holder: str) -> PaymentOutcome:
        show([_step("Agent", f"Types the placeholder into the card frame, as {holder}, and pays.")])
        self.agent.type_card(authorization["placeholder"], holder=holder)
        told = self.agent.pay()
        outcome = payment.wait(_OUTCOME_SECONDS)
        show([_step("upay3food", sentence(outcome)), _step("Page", f"“{told}”")])
        return outcome


def _heading(text: str) -> None:
    console().print()
    console().rule(line(text, "bold"), align="left", style="dim")


def _step(who: str, what: str) -> RenderableType:
    return table("lw", [(line(f"{who:9}", "cyan"), what)])
