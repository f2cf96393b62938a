"""A payment guarding a real browser: the real interceptor, relay client and SQL ledger, wired by hand."""

import contextlib
import uuid
from datetime import UTC, datetime

from support.pauses import aboard
from support.waiting import wait_until
from upay3food_cdp import Interceptor
from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.checkout.events import RequestPaused
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.checkout.total_check import Approval
from upay3food_files.profiles import BUILTIN_PROFILES
from upay3food_html import capture_script, parse_capture
from upay3food_relay_http import HttpRelay

PLACEHOLDER = "4242424242424242"
CARD = "5555555555554444"


class Guarded:
    def __init__(self, interceptor):
        self.guard = interceptor.guard
        self.interceptor = interceptor

    def waiting_for_the_relay(self):
        return aboard(self.guard)

    def outcomes(self, at_least=0):
        """The outcomes so far as `pay --json` prints them, once there are enough."""

        def so_far():
            events = self.guard.events.so_far()
            return [event.to_dict() for event in events if not isinstance(event, RequestPaused)]

        wait_until(lambda: len(so_far()) >= at_least, f"{at_least} outcome(s)")
        return so_far()

    def words(self, at_least=0):
        """Each outcome in a word: `relayed`, or its reason."""
        return [outcome.get("reason", outcome["event"]) for outcome in self.outcomes(at_least)]


@contextlib.contextmanager
def guarding(cdp_url, relay_url, ledger, injection_ref, *, timeout=55, page_timeout=45, **approval):
    payment = Payment(
        HeldPlaceholder(PLACEHOLDER, injection_ref),
        transaction_id="txn_1",
        profile_id="shopify-card-vault",
        profiles=BUILTIN_PROFILES,
        platforms=None,
        relay=HttpRelay(relay_url, api_key="test-api-key"),
        ledger=ledger,
        key_secret=b"test secret",
        clock=lambda: datetime.now(UTC),
        new_id=lambda: uuid.uuid4().hex,
        approval=Approval(**approval),
        timeout=timeout,
    )
    reading = {
        "capture_script": capture_script(),
        "parse_capture": parse_capture,
        "page_timeout": page_timeout,
    }
    with Interceptor.attach(cdp_url, payment, **reading) as interceptor:
        yield Guarded(interceptor)
    interceptor.guard.finish()


def post(page, url, body):
    """What the page's own POST comes to: the status, or `failed`."""
    start_post(page, url, body)
    return post_results(page)[-1]


def start_post(page, url, body):
    page.evaluate(
        """([url, body]) => void (window.posts ??= []).push(
            fetch(url, {method: "POST", body}).then((response) => response.status, () => "failed"))""",
        [url, body],
    )


def post_results(page):
    return page.evaluate("Promise.all(posts)")
