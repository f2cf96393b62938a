"""Who may come in: keys, the owner's login, and the names and sites from which her page may be used."""

import time
from collections.abc import Collection

import anyio
from anyio.to_thread import run_sync
from fastapi import Request

from upay3food_domain.purchases.owner_controls import OwnerControls
from upay3food_domain.vault.keys import RelayKeys, Role
from upay3food_relay.http_error import HttpError

MAX_BODY_BYTES = 1_000_000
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
            raise HttpError(429, "relay.too_many_wrong_keys")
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

    def __init__(self, keys: RelayKeys, hosts: Collection[str], controls: OwnerControls) -> None:
        self._keys, self._hosts, self._controls = keys, hosts, controls
        # A flood of the agent's requests must leave the owner her threads.
        self._threads = anyio.CapacityLimiter(4)
        self._guesses = WrongKeyThrottle()

    async def admit(self, request: Request, role: Role) -> None:
        address = request.client.host if request.client else ""
        await self._guesses.take_turn(address)
        key = request.headers.get("x-api-key", "")
        if presented := self._keys.role_of(key):
            self._guesses.forgive(address)
        if presented is not Role.OWNER:
            # She may have replaced the agent's key, at any instance.
            self._keys = await run_sync(self._controls.keys, limiter=self._threads)
            presented = self._keys.role_of(key)
        if presented is None:
            raise HttpError(401, "relay.key_missing_or_wrong", needed=role.key_name)
        if presented is not role:
            raise HttpError(403, "relay.key_of_other_role", given=presented.key_name, needed=role.key_name)

    async def admit_agent(self, request: Request) -> None:
        await self.admit(request, Role.AGENT)

    async def admit_owner(self, request: Request) -> None:
        """By her key or her login."""
        self.ensure_own_site(request)
        if (token := request.headers.get("x-login")) is None:
            await self.admit(request, Role.OWNER)
        elif not await run_sync(self._controls.is_logged_in, token):
            raise HttpError(401, "relay.login_ended")

    def ensure_own_host(self, request: Request) -> None:
        """A foreign name that resolves to this address would make its pages our own origin."""
        if request.headers.get("host", "").lower() not in self._hosts:
            raise HttpError(421, "relay.unknown_host")

    def ensure_own_site(self, request: Request) -> None:
        self.ensure_own_host(request)
        origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site", "same-origin")
        if site != "same-origin" or (origin is not None and origin.partition("://")[2] not in self._hosts):
            raise HttpError(403, "relay.other_site")


async def body_of(request: Request) -> bytes:
    too_large = HttpError(413, "relay.body_too_large")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise too_large
    return bytes(body)
