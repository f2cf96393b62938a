"""A guard's life at the terminal: its browser's options, its signals, and its events as lines."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any, TextIO

from upay3food.containers.paying import PayingContainer
from upay3food.output import complain, console, emit, inert
from upay3food.paying.entry import kept_profile
from upay3food.paying.sentences import sentence
from upay3food.settings import load_settings
from upay3food_domain.paying.events import ApprovalNeeded, CardRelayed, Ordered, PaymentEvent, RequestPaused
from upay3food_domain.paying.guard import Guard
from upay3food_domain.paying.orders.receipt import Verdict
from upay3food_domain.paying.origins import origin_of

if TYPE_CHECKING:
    from upay3food_domain.purchases.buying.purchase_guard import PurchaseGuard

_POLL_SECONDS = 0.05


class Terminal:
    """With no `cdp_url` it launches a browser, with the options in `launching`."""

    def __init__(self, cdp_url: str | None, launching: dict[str, Any], *, as_json: bool) -> None:
        self.container = PayingContainer(settings=load_settings())
        self._cdp_url, self._launching, self._as_json = cdp_url, launching, as_json
        self._stop = threading.Event()
        # A person sees each refusal as an event, and does not need it again as a log line.
        logging.getLogger("upay3food.paying").setLevel(logging.WARNING if as_json else logging.ERROR)
        logging.lastResort = _Warnings(logging.WARNING)

    def arm(self, guard: "Guard | PurchaseGuard") -> AbstractContextManager[object]:
        # Until now nothing is held, and a signal may end the program as usual.
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # `nohup` has set SIGHUP aside, and that stands.
            if number is not None and (name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN):
                signal.signal(number, lambda *_: self._stop.set())
        if self._cdp_url is not None:
            return self.container.interceptor(self._cdp_url, guard)
        profile = kept_profile(self.container) if self._launching.pop("keep_profile") else None
        launched = self.container.launched_browser(guard, executable=None, profile=profile, **self._launching)
        self._cdp_url = launched.cdp_url
        return launched

    def announce(self, guard: "Guard | PurchaseGuard", doing: str, **more: object) -> None:
        """Say that the guard is ready, and from then on show its events. `more` joins the JSON line."""
        address = shown_address(self._cdp_url or "")
        words = f"Ready: {doing}. The agent's browser is at {address}"
        _print({"event": "ready", "cdp_url": address, **more} if self._as_json else words, "bold")
        guard.events.subscribe(self._show)

    def wait(
        self, guard: "Guard | PurchaseGuard", done: Callable[[], object], seconds: float = float("inf")
    ) -> None:
        """Until `done`, the time is up, a signal comes or the browser goes."""
        end = time.monotonic() + seconds
        while not (self._stop.is_set() or guard.events.ended or done() or time.monotonic() >= end):
            time.sleep(_POLL_SECONDS)

    def conclude(self, guard: "Guard | PurchaseGuard", words: str, *, nothing_went: bool) -> None:
        if guard.lost_browser:
            fix = " Start it again to go on." if nothing_went else ""
            warn(f"the browser has closed or its connection was lost. {words}{fix}")
        elif not self._as_json:
            _print(words, "bold")

    def _show(self, event: PaymentEvent) -> None:
        words = sentence(event)
        _print(event.to_dict() | {"message": words} if self._as_json else words, _style(event))


class PurchasesTerminal(Terminal):
    def _show(self, event: PaymentEvent) -> None:
        from upay3food.paying import purchase_sentences

        words, line = purchase_sentences.sentence(event), event.to_dict()
        named = {"purchase_id": line.get("injection_ref") or None, **line, "message": words}
        _print(named if self._as_json else words, _style(event))


def warn(message: str) -> None:
    with _even_if_unread(sys.stderr):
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


def shown_address(cdp_url: str) -> str | None:
    """The path and the query of a hosted browser's address hold its token."""
    origin = origin_of(cdp_url)
    # Nothing answers at the bare origin of Chromium's own socket, but its discovery address does.
    return origin.replace("ws://", "http://") if origin and "/devtools/browser/" in cdp_url else origin


def _print(line: dict[str, Any] | str, style: str | None) -> None:
    with _even_if_unread(sys.stdout):
        if isinstance(line, dict):
            emit(line)
        elif sys.stdout.isatty():
            console().print(inert(line), style=style, soft_wrap=True)
        else:
            print(inert(line), flush=True)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


@contextmanager
def _even_if_unread(stream: TextIO) -> Iterator[None]:
    """A reader that has left must neither end the payment nor change its exit status."""
    try:
        yield
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
