"""A browser's CDP address. Its path, query and credentials may hold a token, so only its origin is shown."""

import base64
import http.client
import json
import urllib.error
import urllib.request
from dataclasses import dataclass
from urllib.parse import SplitResult, unquote, urlsplit

from upay3food_cdp.debugging_switch import socket_path
from upay3food_domain.errors import BrowserError
from upay3food_domain.web.origins import is_loopback

_DISCOVERY_PATH = "/json/version"
_MAX_DISCOVERY_BYTES = 65_536
_HOW_TO_START = (
    "check the address, or start the browser with --remote-debugging-port and a --user-data-dir of its own "
    "(Chrome 136 and later ignore the port without one), or in Chrome 144 and later turn on "
    "chrome://inspect/#remote-debugging"
)
_HOW_TO_ALLOW = (
    "if this is chrome://inspect/#remote-debugging, choose Allow when the browser asks, or give "
    "ws://127.0.0.1:PORT/PATH from the two lines of DevToolsActivePort in its user data folder"
)


@dataclass(frozen=True, repr=False)
class CdpAddress:
    """An http(s) discovery address or a ws(s) address of a whole browser."""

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
            raise BrowserError("that is not a CDP address; write it like http://127.0.0.1:9222 or wss://…")
        if parts.path.startswith("/devtools/page/"):
            raise BrowserError(
                "that CDP address names one tab; give the browser's, as in http://127.0.0.1:9222"
            )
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
        if self.asks_its_user:
            return BrowserError(f"{self} did not let us in; {_HOW_TO_ALLOW}")
        return BrowserError(f"no browser answers at {self}; {_HOW_TO_START}")

    def refused(self, status: int) -> BrowserError:
        advice = _HOW_TO_ALLOW if self.asks_its_user else "check the address and its token"
        return BrowserError(f"{self} answered {status} instead of a CDP connection; {advice}")

    @property
    def _host_and_port(self) -> str:
        return self.parts.netloc.rpartition("@")[2]

    def _discover(self, timeout: float) -> str | None:
        """None where a browser on this machine may serve its socket alone."""
        path = self.parts.path.rstrip("/").removesuffix(_DISCOVERY_PATH) + _DISCOVERY_PATH
        request = urllib.request.Request(urlsplit(self.url)._replace(path=path).geturl())
        for name, value in self.headers.items():
            request.add_unredirected_header(name, value)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if self.is_local else None))
        # A library's error may quote the URL, so none is chained to ours.
        try:
            with opener.open(request, timeout=timeout) as answer:
                body = answer.read(_MAX_DISCOVERY_BYTES)
        except urllib.error.HTTPError as error:
            error.close()
            if error.code == http.HTTPStatus.NOT_FOUND and self.is_local and self.parts.scheme == "http":
                return None
            raise self.refused(error.code) from None
        except (OSError, ValueError, http.client.HTTPException):
            raise self.unreachable() from None
        try:
            socket_url = json.loads(body)["webSocketDebuggerUrl"]
        except (ValueError, LookupError, TypeError, RecursionError):
            socket_url = None
        if not isinstance(socket_url, str) or not socket_url.startswith(("ws://", "wss://")):
            raise BrowserError(f"what answers at {self} is not a browser; {_HOW_TO_START}")
        return socket_url
