"""Origins: all that an event, a log line or the ledger may say of a URL."""

import ipaddress
import re
from urllib.parse import urlsplit

from upay3food_domain.errors import InvalidInput

_DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443}
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")


def origin_of(url: str) -> str | None:
    """`scheme://host[:port]` as a browser writes it, or None for a URL that has no host."""
    try:
        # A browser reads a backslash as a slash, so `https://a\@b` is at a.
        parts = urlsplit(url.strip().removeprefix("blob:").replace("\\", "/"))
        host, port = parts.hostname or "", parts.port
        if not host.isascii():
            host = host.encode("idna").decode()
    except ValueError:
        return None
    if not parts.scheme or not _HOST.fullmatch(host):
        return None
    if ":" in host:
        host = f"[{host}]"
    if port is None or port == _DEFAULT_PORTS.get(parts.scheme):
        return f"{parts.scheme}://{host}"
    return f"{parts.scheme}://{host}:{port}"


def merchant_origin(typed: str) -> str:
    """The origin of a shop as a person names it: a bare host means https, and a path is dropped."""
    origin = origin_of(typed if "://" in typed else f"https://{typed.strip()}")
    if origin is None or not origin.startswith(("https://", "http://")):
        raise InvalidInput("merchant.not_an_address")
    return origin


def is_loopback(host: str) -> bool:
    """Whether a host names this machine, with no look-up."""
    host = host.lower().removesuffix(".").removeprefix("[").removesuffix("]")
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def is_https_or_loopback(url: str) -> bool:
    """Whether nobody on the network could read what is sent there."""
    parts = urlsplit(origin_of(url) or "")
    return parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname or ""))


def is_same_site(url: str, other: str) -> bool:
    """Whether two hosts end in the same two labels. Shops under one suffix such as `com.br` count too."""
    hosts = (re.sub(r"^\w+://|:\d+$", "", origin_of(each) or "") for each in (url, other))
    return len({tuple(host.split(".")[-2:]) for host in hosts}) == 1
