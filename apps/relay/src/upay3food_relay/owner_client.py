"""The owner's side of a running relay."""

import ssl
from datetime import timedelta
from typing import Any
from urllib.parse import quote

import httpx

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import APPROVED_FOR
from upay3food_domain.vault.keys import Role, checked_key
from upay3food_domain.web.origins import is_loopback
from upay3food_relay.owner_wire import AUTHORIZATIONS_PATH, MAX_LISTED, PURCHASES_PATH, RULES_PATH
from upay3food_relay_http import relay_address


class RelayError(Upay3foodError):
    """The relay said no to its owner, with this HTTP `status`, or could not be reached."""

    def __init__(self, message: str, status: int | None = None, reason: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.reason = reason


class OwnerClient:
    """`tls` replaces the usual trust in certificates, for a relay with a private authority."""

    def __init__(self, base_url: str, *, owner_key: str, tls: ssl.SSLContext | None = None) -> None:
        self._base = relay_address(base_url)
        self._key = checked_key(Role.OWNER, owner_key)
        self._tls = tls

    def authorize(
        self,
        *,
        profile_id: str,
        merchant: str,
        max_total: Money | None,
        account: str | None = None,
        keep_bin: bool = False,
        lifetime: timedelta = APPROVED_FOR,
    ) -> dict[str, Any]:
        """Allow one payment, and return what the agent needs for it. `max_total=None` waives the check."""
        terms = {
            "profile_id": profile_id,
            "merchant": merchant,
            "max_total_cents": max_total.cents if max_total else None,
            "currency": max_total.currency if max_total else "BRL",
            "account": account,
            "keep_bin": keep_bin,
            "expires_in_seconds": lifetime.total_seconds(),
        }
        return {"relay_url": self._base, **self._ask("POST", AUTHORIZATIONS_PATH, "placeholder", terms)}

    def cancel(self, injection_ref: str) -> dict[str, Any]:
        """Withdraw an unused authorization. For a used one, the error's status is 409."""
        return self._ask("POST", f"{AUTHORIZATIONS_PATH}/{_quoted(injection_ref)}/cancel", "state")

    def purchases(self, limit: int = MAX_LISTED) -> list[dict[str, Any]]:
        """The last purchases, newest first."""
        return [*self._ask("GET", f"{PURCHASES_PATH}?limit={limit}", "purchases")["purchases"]]

    def approve(
        self, purchase_id: str, *, account: str | None = None, total: Money | None = None
    ) -> dict[str, Any]:
        """`total` is the most that you allow, where none was read. A limit gives status 409.

        `account` is the `digest` of its `new_account`, and accepts that.
        """
        ceiling = {"total_cents": total.cents, "currency": total.currency} if total else {}
        return self._decide(purchase_id, "approve", account=account, **ceiling)

    def deny(self, purchase_id: str) -> dict[str, Any]:
        return self._decide(purchase_id, "deny")

    def resolve(self, purchase_id: str, *, paid: bool) -> dict[str, Any]:
        """Say whether an order that is in doubt was placed."""
        return self._decide(purchase_id, "resolve", paid=paid)

    def rules(self) -> dict[str, Any]:
        return self._ask("GET", RULES_PATH, "shops")

    def set_rules(self, **changes: object) -> dict[str, Any]:
        """Change some of what `rules` gives."""
        return self._ask("PUT", RULES_PATH, "shops", self.rules() | changes)

    def _decide(self, purchase_id: str, verb: str, **body: object) -> dict[str, Any]:
        return self._ask("POST", f"{PURCHASES_PATH}/{_quoted(purchase_id)}/{verb}", "state", body)

    def list(self) -> list[dict[str, Any]]:
        """The last thousand authorizations, newest first."""
        return [*self._ask("GET", AUTHORIZATIONS_PATH, "authorizations")["authorizations"]]

    def _ask(self, method: str, path: str, expected_key: str, terms: object = None) -> dict[str, Any]:
        url, verify = httpx.URL(self._base + path), self._base.startswith("https:")
        try:
            # On loopback the key must not pass through a proxy that the environment names.
            direct = httpx.HTTPTransport(verify=self._tls or verify) if is_loopback(url.host) else None
            with httpx.Client(verify=self._tls or verify, transport=direct, timeout=30) as client:
                response = client.request(method, url, json=terms, headers={"x-api-key": self._key})
        except (httpx.HTTPError, OSError, ValueError, ImportError) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise RelayError(
                    f"{self._base} is not trusted; name its authority in SSL_CERT_FILE"
                ) from None
            trouble = f"no answer from {self._base} ({type(error).__name__})"
            raise RelayError(f"{trouble}; check the address, and that `relay serve` is running") from None
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if isinstance(answer, dict) and response.is_success and expected_key in answer:
            return answer
        if isinstance(answer, dict) and isinstance(answer.get("error"), str):
            raise RelayError(answer["error"][:300], response.status_code, answer.get("reason"))
        raise RelayError(f"{self._base} does not answer as a upay3food relay; check the address")


def _quoted(name: str) -> str:
    return quote(name, safe="", errors="replace")
