"""One shop's tokens and our registration with it, in a file that only the user can read."""

import os
import tempfile
from pathlib import Path

from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import BaseModel, ValidationError

from upay3food_domain.checkout.tool_calls.tool_server import NotCalled

_SHORTEST_SECRET = 8


class _Stored(BaseModel):
    tokens: OAuthToken | None = None
    client: OAuthClientInformationFull | None = None


class TokenFile:
    """The `mcp` package's `TokenStorage`. `secrets` holds every secret that it has read or written."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.secrets: frozenset[str] = frozenset()

    def registered_port(self) -> int | None:
        client = self._read().client
        return client.redirect_uris[0].port if client and client.redirect_uris else None

    async def get_tokens(self) -> OAuthToken | None:
        return self._read().tokens

    async def set_tokens(self, tokens: OAuthToken) -> None:
        self._write(_Stored(tokens=tokens, client=self._read().client))

    async def get_client_info(self) -> OAuthClientInformationFull | None:
        return self._read().client

    async def set_client_info(self, client_info: OAuthClientInformationFull) -> None:
        self._write(_Stored(tokens=self._read().tokens, client=client_info))

    def _read(self) -> _Stored:
        """The file's content. A damaged file reads as empty, so the user logs in again."""
        try:
            return self._noting_secrets(_Stored.model_validate_json(self._path.read_bytes()))
        except (FileNotFoundError, ValidationError):
            return _Stored()
        except OSError as error:
            raise NotCalled("agent.server.tokens_unreadable", path=self._path, cause=error.strerror) from None

    def _write(self, stored: _Stored) -> None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=self._path.parent)
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(self._noting_secrets(stored).model_dump_json(exclude_none=True))
            Path(draft).replace(self._path)
        except OSError as error:
            raise NotCalled("agent.server.tokens_unwritable", path=self._path, cause=error.strerror) from None

    def _noting_secrets(self, stored: _Stored) -> _Stored:
        tokens = (stored.tokens.access_token, stored.tokens.refresh_token) if stored.tokens else ()
        secrets = (*tokens, stored.client.client_secret if stored.client else None)
        self.secrets |= {secret for secret in secrets if secret and len(secret) >= _SHORTEST_SECRET}
        return stored
