"""The user's OAuth login at a shop. It happens in her own browser, which the agent does not drive."""

import hashlib
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import anyio
from mcp.client.auth import OAuthClientProvider
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata

from upay3food_domain.checkout.tool_calls.tool_server import NotCalled
from upay3food_domain.message import Message
from upay3food_domain.printable import printable
from upay3food_domain.web.origins import is_https_or_loopback
from upay3food_mcp_client.token_file import TokenFile

_LOGIN_SECONDS = 600.0
_POLL_SECONDS = 0.05


class Login:
    """The OAuth flow for one shop, whose tokens are kept in a file in `folder`."""

    def __init__(self, url: str, folder: Path) -> None:
        self._url = url
        self._file = TokenFile(folder / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.json")
        self._port, self._page, self.is_waiting = 0, "", False

    def auth(self) -> OAuthClientProvider:
        """The library's OAuth provider.

        It reuses the registered port, since the shop redirects to no other.
        """
        self._port = self._file.registered_port() or _free_port()
        metadata = {
            "client_name": "upay3food",
            "redirect_uris": [f"http://127.0.0.1:{self._port}/callback"],
            "token_endpoint_auth_method": "none",
        }
        return OAuthClientProvider(
            self._url,
            OAuthClientMetadata.model_validate(metadata),
            self._file,
            self._note_login_page,
            self._log_in,
        )

    def redacted(self, text: str) -> str:
        for secret in self._file.secrets:
            text = text.replace(secret, "[token]")
        return text

    async def _note_login_page(self, address: str) -> None:
        if not is_https_or_loopback(address):
            raise NotCalled("agent.server.login_not_https")
        self._page = address

    async def _log_in(self) -> AuthorizationCodeResult:
        try:
            listener = _CallbackServer(
                self._port, dict(parse_qsl(urlsplit(self._page).query)).get("state", "")
            )
        except OSError:
            raise NotCalled("agent.server.login_port", port=self._port) from None
        threading.Thread(target=listener.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        self.is_waiting = True
        try:
            _open_in_the_users_browser(self._page)
            with anyio.move_on_after(_LOGIN_SECONDS):
                while listener.result is None:
                    await anyio.sleep(_POLL_SECONDS)
        finally:
            self.is_waiting = False
            listener.shutdown()
            listener.server_close()
        if "code" not in (result := listener.result or {}):
            raise NotCalled("agent.server.login_declined")
        return AuthorizationCodeResult.model_validate(result)


class _CallbackServer(ThreadingHTTPServer):
    def __init__(self, port: int, state: str) -> None:
        super().__init__(("127.0.0.1", port), _CallbackHandler)
        self.state = state
        self.result: dict[str, str] | None = None


class _CallbackHandler(BaseHTTPRequestHandler):
    server: _CallbackServer

    def do_GET(self) -> None:
        query = dict(parse_qsl(urlsplit(self.path).query))
        is_ours = query.get("state") == self.server.state
        self.send_response(200 if is_ours else 404)
        self.send_header("content-type", "text/plain; charset=utf-8")
        self.end_headers()
        if is_ours:
            self.wfile.write(str(Message("mcp.logged_in")).encode())
            self.server.result = query

    def log_message(self, *_: object) -> None:
        """Log nothing, since the URL holds the authorization code."""


def _open_in_the_users_browser(address: str) -> None:
    """Open a URL from a separate process, so that the browser cannot touch the protocol's streams."""
    print(Message("mcp.log_in", address=printable(address)), file=sys.stderr, flush=True)
    none = subprocess.DEVNULL
    opener = [sys.executable, "-m", "webbrowser", address]
    process = subprocess.Popen(opener, stdin=none, stdout=none, stderr=none, start_new_session=True)
    threading.Thread(target=process.wait, daemon=True).start()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
