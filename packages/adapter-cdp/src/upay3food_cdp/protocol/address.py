"""A browser's CDP address. Its path, query and credentials may hold a token, so only its origin is shown."""

import base64
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import SplitResult, unquote, urlsplit

from upay3food_cdp.protocol.debugging_switch import socket_path
from upay3food_domain.errors import BrowserError
from upay3food_domain.web.origins import is_loopback

_DISCOVERY_PATH = "/json/version"


@dataclass(frozen=True, repr=False)
class CdpAddress:
    """An http(s) discovery address or a ws(s) address of a whole browser.

    With `asks_its_user`, the browser shows its user a prompt before it accepts a connection.
    """

    parts: SplitResult
    asks_its_user: bool = False

    @classmethod
    def parse(cls, cdp_url: str) -> "CdpAddress":
        try:
            parts = urlsplit(cdp_url.strip())
            usable = parts.scheme in ("http", "https", "ws", "wss") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise BrowserError("cdp.not_an_address")
        if parts.path.startswith("/devtools/page/"):
            raise BrowserError("cdp.address_of_a_tab")
        return cls(parts)

    def __repr__(self) -> str:
        return f"{self.parts.scheme}://{self._host_and_port}"

    @property
    def url(self) -> str:
        """The address without its credentials, which travel in `headers`."""
        return self.parts._replace(netloc=self._host_and_port, fragment="").geturl()

    @property
    def headers(self) -> dict[str, str]:
        credentials, at, _ = self.parts.netloc.rpartition("@")
        if not at:
            return {}
        user, _, password = credentials.partition(":")
        pair = f"{unquote(user)}:{unquote(password)}".encode()
        return {"Authorization": f"Basic {base64.b64encode(pair).decode()}"}

    @property
    def is_local(self) -> bool:
        """A browser on this machine is never reached through the environment's proxy."""
        return is_loopback(self.parts.hostname or "")

    def socket_address(self, timeout: float) -> "CdpAddress":
        """The ws(s) address: this one, or the one that this discovery address names."""
        if self.parts.scheme in ("ws", "wss"):
            return self
        if (named := self._discover(timeout)) is None:
            return CdpAddress(self.parts._replace(scheme="ws", path=socket_path(self.parts.port)), True)
        found = CdpAddress.parse(named).parts
        if found.hostname == self.parts.hostname:
            # Hosted browsers want on the socket the token they were given for discovery.
            credentials, at, _ = self.parts.netloc.rpartition("@")
            netloc = found.netloc if "@" in found.netloc else f"{credentials}{at}{found.netloc}"
            found = found._replace(netloc=netloc, query=found.query or self.parts.query)
            if self.parts.scheme == "https":
                # Behind a TLS front a browser still names itself ws://, where the token would go in clear.
                found = found._replace(scheme="wss")
        return CdpAddress(found)

    def unreachable(self) -> BrowserError:
        return BrowserError("cdp.not_allowed" if self.asks_its_user else "cdp.unreachable", address=self)

    def refused(self, status: int) -> BrowserError:
        if self.asks_its_user:
            return self.unreachable()
        return BrowserError("cdp.refused", address=self, status=status)

    @property
    def _host_and_port(self) -> str:
        return self.parts.netloc.rpartition("@")[2]

    def _discover(self, timeout: float) -> str | None:
        """The socket's address. None for a local browser that serves a socket but no discovery."""
        # httpx is slow to import, and a browser that we launch needs no discovery.
        from upay3food_cdp.protocol.discovery import ask_for_the_socket

        path = self.parts.path.rstrip("/").removesuffix(_DISCOVERY_PATH) + _DISCOVERY_PATH
        url = urlsplit(self.url)._replace(path=path).geturl()
        status, socket_url = ask_for_the_socket(url, self.headers, timeout, use_proxy=not self.is_local)
        if status is None:
            raise self.unreachable()
        if status == HTTPStatus.NOT_FOUND and self.is_local and self.parts.scheme == "http":
            return None
        if status != HTTPStatus.OK:
            raise self.refused(status)
        if socket_url is None:
            raise BrowserError("cdp.not_a_browser", address=self)
        return socket_url
