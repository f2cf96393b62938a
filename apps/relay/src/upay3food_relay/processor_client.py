"""The `Processor` port over HTTP: the only code that puts the real card on a wire."""

import contextlib
import contextvars
import logging
import socket
import ssl
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property
from typing import Any

import httpx

from upay3food_domain.cards.wire import NoAnswer, NotSent, Relayed
from upay3food_domain.vault.processor import Overdue, ProcessorRequest
from upay3food_messages import say
from upay3food_relay.processor_answer import read_answer

ANSWER_SECONDS = 45.0
"""Less than a page's request waits for the relay, so that the page hears `unknown` and not silence."""

_LATE_SECONDS = 255.0
_CONNECT_SECONDS = 8.0

Outcome = Relayed | NotSent | NoAnswer

# At DEBUG, httpcore logs an answer's headers and the text of errors, before anything is masked.
_may_log = contextvars.ContextVar("no_card_in_flight", default=True)
for _logger in ("httpcore.connection", "httpcore.http11"):
    logging.getLogger(_logger).addFilter(lambda _record: _may_log.get())


class HttpProcessor:
    """Uses a bare transport: unlike a client it has no redirects, cookies, proxies or log of URLs.

    Each call has its own connection, as a kept one is found dead only after the card is written to it. A call
    returns within `answer_seconds`, and its answer is listened for during `late_seconds` more.
    """

    def __init__(self, answer_seconds: float = ANSWER_SECONDS, late_seconds: float = _LATE_SECONDS) -> None:
        self._answer_seconds, self._late_seconds = answer_seconds, late_seconds
        self._trusts_nobody = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        # Loading the authorities and httpcore takes longer than a call. A fault is told when a call meets it.
        with contextlib.suppress(OSError):
            httpx.HTTPTransport(verify=self._trusted).close()

    @cached_property
    def _trusted(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def call(self, request: ProcessorRequest) -> Outcome:
        try:
            prepared = _prepared(request, self._answer_seconds + self._late_seconds)
            trust = self._trusted if prepared.url.scheme == "https" else self._trusts_nobody
            exchange = _Exchange(httpx.HTTPTransport(verify=trust), prepared)
        except (httpx.InvalidURL, ValueError, OSError, RuntimeError) as error:
            return NotSent(say("processor.call_not_prepared", cause=type(error).__name__))
        try:
            return exchange.outcome.result(self._answer_seconds)
        except TimeoutError:
            return exchange.overdue(self._late_seconds)


class _Exchange:
    """One call, on a thread of its own: httpx limits each read, and a processor can drip for ever."""

    def __init__(self, transport: httpx.HTTPTransport, request: httpx.Request) -> None:
        self.outcome: Future[Outcome] = Future()
        self._may_begin = threading.Lock()
        self._link: socket.socket | None = None
        self._was_cut = False
        request.extensions["trace"] = self._trace
        threading.Thread(target=self._run, args=(transport, request), name="processor", daemon=True).start()

    def overdue(self, late_seconds: float) -> NotSent | Overdue:
        if self._may_begin.acquire(blocking=False):
            self._cut()
            return NotSent(say("processor.no_connection_in_time"))
        cutter = threading.Timer(late_seconds, self._cut)
        cutter.daemon = True
        cutter.start()
        self.outcome.add_done_callback(lambda _: cutter.cancel())
        return Overdue(say("processor.no_answer_in_time"), if_answered=self._if_answered)

    def _if_answered(self, take: Callable[[Relayed], None]) -> None:
        def hand_over(done: Future[Outcome]) -> None:
            if isinstance(answer := done.result(), Relayed):
                take(answer)

        self.outcome.add_done_callback(hand_over)

    def _run(self, transport: httpx.HTTPTransport, request: httpx.Request) -> None:
        _may_log.set(False)
        try:
            with transport:
                outcome: Outcome = read_answer(transport.handle_request(request))
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            outcome = NotSent(say("processor.not_trusted") if untrusted else say("processor.no_connection"))
        except Exception as error:
            outcome = NoAnswer(say("processor.no_answer", cause=type(error).__name__))
        if self._link is not None:
            self._link.close()
        # An answer with no stated length seems whole when its connection is cut.
        self.outcome.set_result(NoAnswer(say("processor.never_finished")) if self._was_cut else outcome)

    def _trace(self, event: str, info: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            # TLS takes the socket over, so a copy is kept to cut it by.
            self._link = info["return_value"].get_extra_info("socket").dup()
        elif event == "http11.send_request_headers.started" and not self._may_begin.acquire(blocking=False):
            raise TimeoutError

    def _cut(self) -> None:
        self._was_cut = True
        if self._link is not None:
            with contextlib.suppress(OSError):
                self._link.shutdown(socket.SHUT_RDWR)


def _prepared(request: ProcessorRequest, seconds: float) -> httpx.Request:
    url = httpx.URL(request.url)
    headers = {
        "host": url.netloc.decode(),
        "user-agent": "upay3food-relay",
        "accept-encoding": "identity",
        **request.headers,
    }
    timeout = httpx.Timeout(seconds, connect=_CONNECT_SECONDS)
    extensions = {"timeout": timeout.as_dict(), "sni_hostname": url.host}
    # A browser never asks DNS about these names, and a resolver must not get to send the card elsewhere.
    if url.host.removesuffix(".").endswith(".localhost"):
        url = url.copy_with(host="127.0.0.1")
    return httpx.Request(
        request.method, url, headers=headers, content=request.body.encode(), extensions=extensions
    )
