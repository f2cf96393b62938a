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
from upay3food_messages import language
from upay3food_relay.owner_wire import (
    AUTHORIZATIONS_PATH,
    LOGINS_PATH,
    MAX_LISTED,
    PAUSE_PATH,
    PURCHASES_PATH,
    RESUME_PATH,
    RULES_PATH,
    TABLE_PATH,
)
from upay3food_relay_http.client import relay_address


class RelayError(Upay3foodError):
    """The relay said no to its owner, with this HTTP `status`, or could not be reached."""

    def __init__(
        self, code: str, /, *, status: int | None = None, reason: str | None = None, **figures: object
    ) -> None:
        super().__init__(code, **figures)
        self.status = status
        self.reason = reason


class OwnerClient:
    """Calls a relay with the owner's key.

    `tls` replaces the usual trust in certificates, for a relay with a private authority.
    """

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
        value: Money | None = None,
        account: str | None = None,
        keep_bin: bool = False,
        lifetime: timedelta = APPROVED_FOR,
    ) -> dict[str, Any]:
        """Allow one payment, and return what the agent needs for it. `max_total=None` waives the check.

        While a limit is set, `value` is what it counts as, if it has no maximum in your currency.
        """
        terms = {
            "profile_id": profile_id,
            "merchant": merchant,
            "max_total_cents": max_total.cents if max_total else None,
            "currency": max_total.currency if max_total else "BRL",
            "account": account,
            "keep_bin": keep_bin,
            "expires_in_seconds": lifetime.total_seconds(),
            **_value(value),
        }
        return {"relay_url": self._base, **self._ask("POST", AUTHORIZATIONS_PATH, "placeholder", terms)}

    def cancel(self, injection_ref: str) -> dict[str, Any]:
        """Withdraw an unused authorization. For a used one, the error's status is 409."""
        return self._ask("POST", f"{AUTHORIZATIONS_PATH}/{_quoted(injection_ref)}/cancel", "state")

    def purchases(self, limit: int = MAX_LISTED) -> list[dict[str, Any]]:
        """The last purchases, newest first."""
        return [*self._ask("GET", f"{PURCHASES_PATH}?limit={limit}", "purchases")["purchases"]]

    def approve(
        self,
        purchase_id: str,
        *,
        account: str | None = None,
        total: Money | None = None,
        value: Money | None = None,
    ) -> dict[str, Any]:
        """`total` is the most that you allow, where none was read. A limit gives status 409.

        `account` is the `digest` of its `new_account`, and accepts that. While a limit is set, another
        currency needs its `value` in yours.
        """
        return self._decide(purchase_id, "approve", account=account, **_total(total), **_value(value))

    def deny(self, purchase_id: str) -> dict[str, Any]:
        return self._decide(purchase_id, "deny")

    def resolve(self, purchase_id: str, *, paid: bool, total: Money | None = None) -> dict[str, Any]:
        """Settle a doubt, or correct a receipt. `total` is what it really cost."""
        return self._decide(purchase_id, "resolve", paid=paid, **_total(total))

    def purchases_csv(self) -> bytes:
        """Every purchase, in UTF-8."""
        response = self._request("GET", TABLE_PATH)
        if not response.headers.get("content-type", "").startswith("text/csv"):
            raise self._error_in(response)
        return response.content

    def pause(self) -> None:
        """Once this returns, no order or card is let go until `resume`."""
        self._ask("POST", PAUSE_PATH, "paused")

    def resume(self) -> bool:
        """False if an order that went with no approval still pauses the relay."""
        return not self._ask("POST", RESUME_PATH, "paused")["paused"]

    def end_logins(self) -> int:
        """End every login to your page, and say how many there were."""
        return int(self._ask("DELETE", LOGINS_PATH, "ended")["ended"])

    def rules(self) -> dict[str, Any]:
        return self._ask("GET", RULES_PATH, "shops")

    def set_rules(self, **changes: object) -> dict[str, Any]:
        """Change some of what `rules` gives."""
        if "utc_offset_minutes" in changes:
            changes.setdefault("time_zone", None)
        return self._ask("PUT", RULES_PATH, "shops", self.rules() | changes)

    def _decide(self, purchase_id: str, verb: str, **body: object) -> dict[str, Any]:
        return self._ask("POST", f"{PURCHASES_PATH}/{_quoted(purchase_id)}/{verb}", "state", body)

    def list(self) -> list[dict[str, Any]]:
        """The last thousand authorizations, newest first."""
        return [*self._ask("GET", AUTHORIZATIONS_PATH, "authorizations")["authorizations"]]

    def _ask(self, method: str, path: str, expected_key: str, terms: object = None) -> dict[str, Any]:
        response = self._request(method, path, terms)
        if response.is_success and expected_key in (answer := _object_in(response)):
            return answer
        raise self._error_in(response)

    def _error_in(self, response: httpx.Response) -> RelayError:
        if isinstance(error := (answer := _object_in(response)).get("error"), str):
            return RelayError(
                "relay.own_words", text=error[:300], status=response.status_code, reason=answer.get("reason")
            )
        return RelayError("relay.not_a_relay", relay=self._base)

    def _request(self, method: str, path: str, terms: object = None) -> httpx.Response:
        url, verify = httpx.URL(self._base + path), self._base.startswith("https:")
        try:
            # On loopback the key must not pass through a proxy that the environment names.
            direct = httpx.HTTPTransport(verify=self._tls or verify) if is_loopback(url.host) else None
            with httpx.Client(verify=self._tls or verify, transport=direct, timeout=30) as client:
                headers = {"x-api-key": self._key, "accept-language": language()}
                return client.request(method, url, json=terms, headers=headers)
        except (httpx.HTTPError, OSError, ValueError, ImportError) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise RelayError("relay.not_trusted", relay=self._base) from None
            raise RelayError("relay.unreachable", relay=self._base, cause=type(error).__name__) from None


def _object_in(response: httpx.Response) -> dict[str, Any]:
    try:
        return answer if isinstance(answer := response.json(), dict) else {}
    except ValueError:
        return {}


def _total(total: Money | None) -> dict[str, Any]:
    return {"total_cents": total.cents, "currency": total.currency} if total else {}


def _value(value: Money | None) -> dict[str, Any]:
    return {"value_cents": value.cents, "value_currency": value.currency} if value else {}


def _quoted(name: str) -> str:
    return quote(name, safe="", errors="replace")
