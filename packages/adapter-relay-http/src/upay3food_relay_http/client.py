"""The `Relay` port over HTTP."""

import contextvars
import logging
import re
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

import httpx

from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, RelayOutcome, RelayRequest
from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.origins import is_loopback, origin_of
from upay3food_messages import say
from upay3food_relay_http.wire_models import (
    OWN_RELAY_HEADER,
    RELAY_PATH,
    STANDING_PATH,
    RelayCall,
    parse_answer,
)

# Only these prove that nothing was sent, and only with redirects off. Every other error can follow delivery.
_NOTHING_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.UnsupportedProtocol)
_CONNECT_SECONDS = 10.0
_CHECK_SECONDS = 5.0
_GATEWAY_ERRORS = (502, 503, 504)
_MAX_ANSWER_BYTES = 32 * 2**20

_in_a_call = contextvars.ContextVar("in_a_relay_call", default=False)


def _outside_our_calls(record: logging.LogRecord) -> bool:
    return not _in_a_call.get()


# These loggers write whole URLs, headers and the text of errors. Other users of httpx keep their records.
for _name in ("httpx", "httpcore.connection", "httpcore.http11", "httpcore.proxy"):
    logging.getLogger(_name).addFilter(_outside_our_calls)


class HttpRelay:
    """Calls a relay at `base_url`, which is https, or http on loopback. It never retries and never redirects.

    `read_timeout` is how long a call may take to be answered. `tls` replaces the usual
    trust in certificates, for a relay with a private authority.
    """

    def __init__(
        self, base_url: str, *, api_key: str, read_timeout: float = 120.0, tls: ssl.SSLContext | None = None
    ) -> None:
        self._base = relay_address(base_url)
        self._api_key = api_key.strip()
        if not re.fullmatch(r"[ -~]+", self._api_key):
            raise InvalidInput("relay.bad_api_key")
        self._origin = origin_of(self._base)
        self._timeout = httpx.Timeout(read_timeout, connect=min(_CONNECT_SECONDS, read_timeout))
        self._local = is_loopback(httpx.URL(self._base).host)
        self._tls = tls

    def __repr__(self) -> str:
        return f"HttpRelay({self._origin})"

    def send(self, request: RelayRequest) -> RelayOutcome:
        try:
            url = self._base + RELAY_PATH.format(transaction_id=quote(request.transaction_id, safe=""))
            body = RelayCall.of(request).to_json()
            client = self._client()
        except (ValueError, OSError, ImportError) as error:
            return NotSent(
                say("relay.call_not_prepared", relay=self._origin, cause=type(error).__name__), lasting=True
            )
        try:
            with unlogged(), client:
                return self._post(client, url, body)
        # An error's text can quote a header, so only its type is told.
        except _NOTHING_SENT as error:
            return NotSent(say("relay.no_connection", relay=self._origin, cause=kind_of(error)))
        except Exception as error:
            return NoAnswer(say("relay.no_answer", relay=self._origin, cause=kind_of(error)))

    def refusal_of(self, transaction_id: str, injection_ref: str) -> str | None:
        """Ask, by a GET, why our own relay would refuse every call for this injection.

        None if it would not, if it is another relay, or if it does not answer. A wrong key is `InvalidInput`.
        """
        try:
            url = self._base + STANDING_PATH.format(transaction_id=quote(transaction_id, safe=""))
            query, headers = {"injectionRef": injection_ref}, {"x-api-key": self._api_key}
            with unlogged(), self._client() as client:
                response = client.get(url, params=query, headers=headers, timeout=_CHECK_SECONDS)
        except (httpx.HTTPError, ValueError, OSError, ImportError):
            return None
        if is_wrong_key(response):
            raise self._wrong_key()
        answer = parse_answer(response.content) if OWN_RELAY_HEADER in response.headers else None
        return answer.reason if isinstance(answer, Refused) else None

    def _wrong_key(self) -> InvalidInput:
        return InvalidInput("relay.wrong_api_key", relay=self._origin)

    def _client(self) -> httpx.Client:
        # A connection of its own for each call: one that was kept alive can be found dead only after
        # writing to it, which would turn "not sent" into "maybe".
        verify = self._tls = self._tls or httpx.create_ssl_context(verify=self._base.startswith("https:"))
        # Naming a transport keeps a loopback call away from any proxy in the environment.
        transport = httpx.HTTPTransport(verify=verify) if self._local else None
        return httpx.Client(timeout=self._timeout, follow_redirects=False, verify=verify, transport=transport)

    def _post(self, client: httpx.Client, url: str, body: bytes) -> RelayOutcome:
        headers = {
            "accept": "application/json",
            "content-type": "application/json",
            "x-api-key": self._api_key,
        }
        deadline = time.monotonic() + (self._timeout.read or 0)
        with client.stream("POST", url, content=body, headers=headers) as response:
            status = response.status_code
            if is_wrong_key(response):
                return NotSent(say("relay.no_access_wrong_key", relay=self._origin), lasting=True)
            if status == 429 and OWN_RELAY_HEADER in response.headers:
                return NotSent(say("relay.no_access_throttled", relay=self._origin))
            if not response.is_success:
                code = "relay.http_status_check_key" if status in (401, 403) else "relay.http_status"
                return NoAnswer(say(code, relay=self._origin, status=status), status not in _GATEWAY_ERRORS)
            data = bytearray()
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _MAX_ANSWER_BYTES:
                    return NoAnswer(say("relay.answer_too_large", relay=self._origin), lasting=True)
                if time.monotonic() > deadline:
                    return NoAnswer(say("relay.answer_unfinished", relay=self._origin))
        return parse_answer(bytes(data)) or NoAnswer(
            say("relay.answer_not_an_outcome", relay=self._origin), lasting=True
        )


def relay_address(base_url: str) -> str:
    """A relay's base URL with no final slash, if it is one that a key and a request may be sent to."""
    try:
        url = httpx.URL(base_url.strip())
    except (httpx.InvalidURL, ValueError):
        url = httpx.URL()
    if url.scheme not in ("http", "https") or origin_of(str(url)) is None:
        raise InvalidInput("relay.address_not_a_url")
    if url.userinfo or url.query or url.fragment:
        raise InvalidInput("relay.address_has_extras")
    if url.scheme == "http" and not is_loopback(url.host):
        raise InvalidInput("relay.address_not_https")
    return str(url.copy_with(query=None, fragment=None)).rstrip("/")


@contextmanager
def unlogged() -> Iterator[None]:
    call = _in_a_call.set(True)
    try:
        yield
    finally:
        _in_a_call.reset(call)


def is_wrong_key(response: httpx.Response) -> bool:
    return response.status_code in (401, 403) and OWN_RELAY_HEADER in response.headers


def kind_of(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    return type(error).__name__ if cause is None else say("relay.certificate_not_trusted")
