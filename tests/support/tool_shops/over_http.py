"""A shop on loopback, and an OAuth server that logs in whoever opens its page."""

import contextlib
import secrets
import socket
import threading
import time

import uvicorn
from mcp.server.auth.provider import AccessToken, AuthorizationCode, RefreshToken, construct_redirect_uri
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.shared.auth import OAuthToken

from support.requirements import slow
from support.waiting import wait_until


class Logins:
    """The `mcp` package's provider. Its routes check the redirect address and PKCE."""

    def __init__(self):
        self.clients, self.codes, self.access, self.refresh, self.count = {}, {}, {}, {}, 0

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client, params):
        self.count += 1
        asked = params.model_dump(
            include={"code_challenge", "redirect_uri", "redirect_uri_provided_explicitly"}
        )
        code = secrets.token_hex()
        self.codes[code] = AuthorizationCode(
            code=code, scopes=[], expires_at=time.time() + 300, client_id=client.client_id, **asked
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client, authorization_code):
        return self.codes.pop(authorization_code, None)

    async def load_refresh_token(self, client, refresh_token):
        return self.refresh.pop(refresh_token, None)

    async def load_access_token(self, token):
        return self.access.get(token)

    async def exchange_authorization_code(self, client, *_):
        access, refresh, holder = secrets.token_hex(), secrets.token_hex(), {"client_id": client.client_id}
        self.access[access] = AccessToken(token=access, scopes=[], **holder)
        self.refresh[refresh] = RefreshToken(token=refresh, scopes=[], **holder)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=3600)

    exchange_refresh_token = exchange_authorization_code


@contextlib.contextmanager
def over_http(make_shop, logins=None):
    """Gives the address of `make_shop(**options)`."""
    slow("a server")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        auth = AuthSettings(
            issuer_url=origin,
            resource_server_url=f"{origin}/mcp",
            validate_token_resource=False,
            client_registration_options=ClientRegistrationOptions(enabled=True),
        )
        shop = make_shop(auth=auth, auth_server_provider=logins) if logins else make_shop()
        config = uvicorn.Config(shop.streamable_http_app(), log_config=None, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        wait_until(lambda: server.started, "the shop")
        try:
            yield f"{origin}/mcp"
        finally:
            server.should_exit = True
            thread.join()
