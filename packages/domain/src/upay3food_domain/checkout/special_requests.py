"""Recognises requests to the owner's relay and to a bank's 3-D Secure challenge."""

import re
from collections.abc import Collection

from upay3food_domain.web.origins import is_loopback, origin_of
from upay3food_domain.web.requests import BrowserRequest

# EMV 3-D Secure posts `creq` to the bank, and the first version `PaReq`.
_CHALLENGE = re.compile(rb"(?:^|&)(?:creq|pareq)=[^&]", re.IGNORECASE)
_HOST = re.compile(r"(?P<name>.*?)(?P<port>:\d+)?")


def is_to_the_relay(request: BrowserRequest, hosts: Collection[str]) -> bool:
    """Whether the request goes to one of the relay's `hosts`. The relay refuses any other host name."""
    return is_at_host(request.url, hosts)


def is_at_host(url: str, hosts: Collection[str]) -> bool:
    """Whether the URL's host is among `hosts`. All loopback names with one port count as the same host."""
    host = (origin_of(url) or "").partition("://")[2]
    return host in hosts or (_port_on_loopback(host) or "") in map(_port_on_loopback, hosts)


def is_a_banks_challenge(request: BrowserRequest) -> bool:
    return request.is_navigation and _CHALLENGE.search(request.body or b"") is not None


def _port_on_loopback(host: str) -> str | None:
    parts = _HOST.fullmatch(host)
    return parts["port"] if parts and parts["port"] and is_loopback(parts["name"]) else None
