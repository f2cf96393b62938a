"""`upay3food pay` as a process of its own, and a tab that pays on the practice shop."""

import contextlib
import json
import os
import signal
import subprocess
import threading

from support.command import COMMAND
from support.pauses import PLACEHOLDER, brief
from support.practice_shop import open_checkout, payment_state, type_card
from support.waiting import wait_until

API_KEY = "the-agents-own-key"
SECRETS = {"UPAY3FOOD_PLACEHOLDER": PLACEHOLDER, "UPAY3FOOD_RELAY_API_KEY": API_KEY}


def through(relay_url, ref="inj_1"):
    return [
        "--relay",
        relay_url,
        "--transaction=txn_1",
        f"--injection-ref={ref}",
        "--profile=shopify-card-vault",
    ]


class RunningPay:
    def __init__(self, process):
        self.process = process
        self.lines = []
        self.stderr = None
        self._reader = threading.Thread(target=lambda: self.lines.extend(process.stdout), daemon=True)
        self._reader.start()

    @property
    def events(self):
        return [json.loads(line) for line in self.lines]

    def outcomes(self, count=0):
        """Each as `(event, reason or status, card_sent)`, once there are at least `count`."""
        wait_until(lambda: sum("card_sent" in event for event in self.events) >= count, f"{count} outcome(s)")
        return [brief(event) for event in self.events if "card_sent" in event]

    def card_outcomes(self, count=0):
        """The same, without those of presses and orders."""

        def so_far():
            return [
                brief(event) for event in self.events if "card_sent" in event and "order_sent" not in event
            ]

        wait_until(lambda: len(so_far()) >= count, f"{count} outcome(s) of a card")
        return so_far()

    def wait_for(self, words):
        wait_until(lambda: any(words in line for line in self.lines), words)

    def status(self):
        """Wait for the end."""
        self.stderr = self.process.stderr.read()
        self._reader.join()
        assert "Traceback" not in self.stderr, self.stderr
        return self.process.wait()

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.status()


@contextlib.contextmanager
def running_pay(*arguments, env=None, command=COMMAND, verb="pay"):
    """Yields once it has printed its first line."""
    with subprocess.Popen(
        [*command, verb, *map(str, arguments)],
        env={**os.environ, **SECRETS, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        pay = RunningPay(process)
        try:
            wait_until(lambda: pay.lines or process.poll() is not None, "pay to be ready")
            assert pay.lines, process.stderr.read()
            yield pay
        finally:
            process.terminate()
            process.wait()


def click_pay(page, url, number=PLACEHOLDER, **card):
    open_checkout(page, url)
    type_card(page, number, **card)
    page.click("#pay")


def resend_card(page, site):
    """Has the card's frame send what is typed in it, as a page's own retry does: with no press."""
    request = {"processor": site.processor_origin, "profile": "shopify-card-vault"}
    page.evaluate("request => frames[0].postMessage(request, '*')", request)


def pay_on(page, url, number=PLACEHOLDER, **card):
    """`paid` or `failed`, as the page sees it."""
    click_pay(page, url, number, **card)
    return payment_state(page)
