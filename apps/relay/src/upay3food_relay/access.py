"""Who may come in: keys, the owner's login, and the names and sites from which her page may be used."""

import hmac
import secrets
import time
from collections.abc import Collection
from datetime import timedelta

import anyio
from fastapi import HTTPException, Request

from upay3food_domain.clock import Clock
from upay3food_domain.vault.keys import RelayKeys, Role

MAX_BODY_BYTES = 1_000_000
LOGIN_LASTS = timedelta(days=30)
FREE_GUESSES = 20
_SECONDS_A_GUESS = 1.0
_LONGEST_WAIT = 5.0
_ADDRESSES_KEPT = 10_000


class WrongKeyThrottle:
    """After a few wrong keys, an address has one checked a second. The right one waits its turn too, or a
    quick answer would tell it from the rest. Only the event loop's thread calls this.
    """

    def __init__(self) -> None:
        self._paid_until: dict[str, float] = {}

    async def take_turn(self, address: str) -> None:
        now = time.monotonic()
        until = max(now, self._paid_until.get(address, now)) + _SECONDS_A_GUESS
        wait = until - now - FREE_GUESSES * _SECONDS_A_GUESS
        if wait > _LONGEST_WAIT:
            raise HTTPException(429, "too many wrong keys have come from this address; wait a minute")
        if address not in self._paid_until and len(self._paid_until) >= _ADDRESSES_KEPT:
            del self._paid_until[next(iter(self._paid_until))]
        self._paid_until[address] = until
        if wait > 0:
            await anyio.sleep(wait)

    def forgive(self, address: str) -> None:
        if address in self._paid_until:
            self._paid_until[address] -= _SECONDS_A_GUESS


class AccessControl:
    """A login is a token that the page keeps and sends by hand. A cookie would also go to every other port of
    this host, where the agent may be listening.
    """

    def __init__(self, keys: RelayKeys, hosts: Collection[str], clock: Clock) -> None:
        self._keys, self._hosts, self._clock = keys, hosts, clock
        self._guesses = WrongKeyThrottle()

    async def admit(self, request: Request, role: Role) -> None:
        address = request.client.host if request.client else ""
        await self._guesses.take_turn(address)
        presented = self._keys.role_of(request.headers.get("x-api-key", ""))
        if presented is None:
            raise HTTPException(401, f"the key is missing or wrong; this needs the {role}'s key")
        self._guesses.forgive(address)
        if presented is not role:
            raise HTTPException(403, f"that is the {presented}'s key; this needs the {role}'s key")

    async def admit_agent(self, request: Request) -> None:
        await self.admit(request, Role.AGENT)

    async def admit_owner(self, request: Request) -> None:
        """By her key or her login."""
        self.ensure_own_site(request)
        if (token := request.headers.get("x-login")) is None:
            return await self.admit(request, Role.OWNER)
        until, _, rest = token.partition(".")
        is_ours = hmac.compare_digest(token.encode(), self._token(until, rest.partition(".")[0]).encode())
        if not is_ours or self._clock().timestamp() >= int(until):
            raise HTTPException(401, "the login has ended; log in again")
        return None

    def new_login(self) -> str:
        return self._token(str(int((self._clock() + LOGIN_LASTS).timestamp())), secrets.token_hex(16))

    def ensure_own_host(self, request: Request) -> None:
        """A foreign name that resolves to this address would make its pages our own origin."""
        if request.headers.get("host", "").lower() not in self._hosts:
            raise HTTPException(421, "the relay is not known by that name; start it with --public-url")

    def ensure_own_site(self, request: Request) -> None:
        self.ensure_own_host(request)
        origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site", "same-origin")
        if site != "same-origin" or (origin is not None and origin.partition("://")[2] not in self._hosts):
            raise HTTPException(403, "a request from another site is not taken")

    def _token(self, until: str, nonce: str) -> str:
        return f"{until}.{nonce}.{self._keys.seal('login', until, nonce)}"


async def body_of(request: Request) -> bytes:
    too_large = HTTPException(413, "the body is over 1 MB")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise too_large
    return bytes(body)
