"""The `Processor` port over HTTP: the only code that puts the real card on a wire."""

import contextvars
import logging
import re
import ssl
import time
from functools import cached_property

import httpx

from upay3food_domain.paying.vault.processor import ProcessorRequest
from upay3food_domain.paying.wire import NoAnswer, NotSent, Relayed

ANSWER_SECONDS = 45.0
"""Less than a page's request waits for the relay, so that the page hears `unknown` and not silence."""

_CONNECT_SECONDS = 8.0
_MAX_ANSWER_BYTES = 1_000_000
_DECODED = {"", "identity", "gzip", "deflate"}
_NOT_PASSED_ON = {"set-cookie", "connection", "content-encoding", "content-length", "transfer-encoding"}

# At DEBUG, httpcore logs an answer's headers and the text of errors, before anything is masked.
_may_log = contextvars.ContextVar("no_card_in_flight", default=True)
for _logger in ("httpcore.connection", "httpcore.http11"):
    logging.getLogger(_logger).addFilter(lambda _record: _may_log.get())


class HttpProcessor:
    """Uses a bare transport: unlike a client it has no redirects, cookies, proxies or log of URLs.

    Each call has its own connection, as a kept one is found dead only after the card is written to it.
    """

    def __init__(self, answer_seconds: float = ANSWER_SECONDS) -> None:
        self._answer_seconds = answer_seconds

    @cached_property
    def _trusted(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def call(self, request: ProcessorRequest) -> Relayed | NotSent | NoAnswer:
        try:
            prepared = self._prepared(request)
            transport = httpx.HTTPTransport(verify=self._trusted if prepared.url.scheme == "https" else False)
        except (httpx.InvalidURL, ValueError, OSError) as error:
            return NotSent(f"the call could not be prepared ({type(error).__name__})")
        deadline, quiet = time.monotonic() + self._answer_seconds, _may_log.set(False)
        try:
            with transport:
                return _read(transport.handle_request(prepared), deadline)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            return NotSent("the processor's certificate is not trusted" if untrusted else "no connection")
        except Exception as error:
            return NoAnswer(f"the processor did not answer ({type(error).__name__})")
        finally:
            _may_log.reset(quiet)

    def _prepared(self, request: ProcessorRequest) -> httpx.Request:
        url = httpx.URL(request.url)
        headers = {
            "host": url.netloc.decode(),
            "user-agent": "upay3food-relay",
            "accept-encoding": "identity",
            **request.headers,
        }
        timeout = httpx.Timeout(self._answer_seconds, connect=_CONNECT_SECONDS)
        extensions = {"timeout": timeout.as_dict(), "sni_hostname": url.host}
        # A browser never asks DNS about these names, and a resolver must not get to send the card elsewhere.
        if url.host.removesuffix(".").endswith(".localhost"):
            url = url.copy_with(host="127.0.0.1")
        return httpx.Request(
            request.method, url, headers=headers, content=request.body.encode(), extensions=extensions
        )


def _read(response: httpx.Response, deadline: float) -> Relayed | NoAnswer:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > _MAX_ANSWER_BYTES or time.monotonic() > deadline:
            return NoAnswer("the processor's answer was too large or too slow")
    headers = {name: value for name, value in response.headers.items() if name not in _NOT_PASSED_ON}
    # What cannot be read cannot be masked, so it is not passed on.
    readable = response.headers.get("content-encoding", "").lower() in _DECODED
    text = body.decode(response.encoding or "utf-8", "replace") if readable else ""
    if response.charset_encoding not in (None, "utf-8"):
        headers["content-type"] = re.sub(r"(?i)charset=[^;]*", "charset=utf-8", headers["content-type"])
    return Relayed(response.status_code, headers, text, tuple(response.headers.get_list("set-cookie")))
