"""Where the owner's page is, and every name under which it answers."""

import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.origins import is_loopback, origin_of

_EVERY_ADDRESS = ("0.0.0.0", "::")
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True, slots=True)
class PageAddress:
    """The address of the owner's page. `hosts` are as a browser writes them in `Host`."""

    url: str
    hosts: tuple[str, ...]

    @classmethod
    def of(cls, listening_url: str, public_url: str | None) -> "PageAddress":
        bound = urlsplit(listening_url)
        is_everywhere = bound.hostname in _EVERY_ADDRESS
        names = [socket.gethostname()] if is_everywhere else []
        urls = [_checked(public_url)] if public_url else []
        urls += [f"{bound.scheme}://{name}:{bound.port}" for name in names] + [listening_url]
        if is_everywhere or is_loopback(bound.hostname or ""):
            urls += [f"{bound.scheme}://{name}:{bound.port}" for name in _LOOPBACK_NAMES]
        origins = list(filter(None, map(origin_of, urls)))
        return cls(origins[0], tuple(dict.fromkeys(origin.partition("://")[2] for origin in origins)))


def _checked(public_url: str) -> str:
    if (origin := origin_of(public_url)) is None or urlsplit(public_url.strip()).path.strip("/"):
        raise InvalidInput("relay.public_url_not_an_origin")
    if not origin.startswith("https:") and not is_loopback(urlsplit(origin).hostname or ""):
        raise InvalidInput("relay.public_url_not_https")
    return origin
