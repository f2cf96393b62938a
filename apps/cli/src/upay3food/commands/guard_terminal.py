"""Runs a guard at the terminal: handles signals, and prints each event as a line."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TextIO

from upay3food.browser_choice import BrowserChoice, shown_address
from upay3food.container import Container
from upay3food.output import complain, console, emit
from upay3food.sentences.events import sentence
from upay3food_domain.checkout.events import ApprovalNeeded, CardRelayed, Ordered, PaymentEvent, RequestPaused
from upay3food_domain.printable import printable
from upay3food_domain.purchases.receipt import Verdict
from upay3food_messages import in_language, say
from upay3food_runtime.guard import Guard
from upay3food_runtime.guard_setup import guarding

_POLL_SECONDS = 0.05


class GuardTerminal:
    """What `guard` and `pay` print while they run."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._cdp_url = ""
        self._stop = threading.Event()
        # A person sees each refusal as an event, and does not need it again as a log line.
        logging.getLogger("upay3food.paying").setLevel(logging.WARNING if as_json else logging.ERROR)
        logging.lastResort = _WarningsAsLines(logging.WARNING)

    @contextmanager
    def guarding(self, container: Container, choice: BrowserChoice, guard: Guard) -> Iterator[None]:
        # Until now nothing is held, and a signal may end the program as usual.
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # Under `nohup`, SIGHUP stays ignored.
            if number is not None and (name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN):
                signal.signal(number, lambda *_: self._stop.set())
        with guarding(guard, partial(container.browser, choice)) as browser:
            self._cdp_url = browser.cdp_url
            yield

    def announce(self, guard: Guard, doing: str, **more: object) -> None:
        """Say that the guard is ready, and from then on show its events. `more` joins the JSON line."""
        address = shown_address(self._cdp_url)
        words = say("guard.ready", doing=doing, address=address)
        _print({"event": "ready", "cdp_url": address, **more} if self._as_json else words, "bold")
        guard.events.subscribe(partial(self._show, has_an_owner=guard.payment.approver is not None))

    def wait(self, guard: Guard, done: Callable[[], object], seconds: float = float("inf")) -> None:
        """Wait until `done`, the time is up, a signal comes or the browser closes."""
        end = time.monotonic() + seconds
        while not (self._stop.is_set() or guard.events.ended or done() or time.monotonic() >= end):
            time.sleep(_POLL_SECONDS)

    def conclude(self, guard: Guard, words: str, *, nothing_went: bool) -> None:
        if guard.lost_browser:
            fix = f" {say('guard.start_again')}" if nothing_went else ""
            warn(say("guard.browser_lost", status=words) + fix)
        elif not self._as_json:
            _print(words, "bold")

    def _show(self, event: PaymentEvent, *, has_an_owner: bool) -> None:
        if not self._as_json:
            _print(sentence(event, has_an_owner=has_an_owner), _style(event))
            return
        # A program or a model reads these lines, so they are the same in every locale.
        with in_language("en"):
            line = event.to_dict() | {"message": sentence(event, has_an_owner=has_an_owner)}
        named = {"purchase_id": line.get("injection_ref") or None} if has_an_owner else {}
        _print(named | line, None)


def warn(message: str) -> None:
    with _ignoring_a_closed_pipe(sys.stderr):
        complain(message)


def _style(event: PaymentEvent) -> str | None:
    match event:
        case RequestPaused():
            return None
        case ApprovalNeeded():
            return "yellow"
        case Ordered(receipt=receipt) if not receipt.total_differs:
            return "green" if receipt.verdict is Verdict.ACCEPTED else "yellow"
        case CardRelayed() if not event.declined:
            return "green"
    return "red"


def _print(line: dict[str, Any] | str, style: str | None) -> None:
    with _ignoring_a_closed_pipe(sys.stdout):
        if isinstance(line, dict):
            emit(line)
        elif sys.stdout.isatty():
            console().print(printable(line), style=style, soft_wrap=True)
        else:
            print(printable(line), flush=True)


class _WarningsAsLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


@contextmanager
def _ignoring_a_closed_pipe(stream: TextIO) -> Iterator[None]:
    """Discard output whose reader has gone, without ending the payment or changing the exit status."""
    try:
        yield
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
