"""The `Approver` port over HTTP."""

import base64
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter

from upay3food_domain.cards.holder import holder_of
from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.approver import RelayInfo, RelayUnreachable
from upay3food_domain.purchases.documents import purchase_fields, question_document
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.purchases.register import NoSuchPurchase, PurchaseRefused
from upay3food_domain.sent import CardSent
from upay3food_messages import language
from upay3food_relay_http.client import HttpRelay, is_wrong_key, kind_of, unlogged
from upay3food_relay_http.wire_models import AGENT_PATH, OWN_RELAY_HEADER, PURCHASES_PATH, UNAPPROVED_PATH

_ANSWER_SECONDS = 10.0
_Value = TypeVar("_Value")
_PURCHASE = TypeAdapter(Purchase)
_RELAY_INFO = TypeAdapter(RelayInfo)


class HttpApprovals(HttpRelay):
    """Our own relay, which takes questions as well as cards."""

    def relay_info(self) -> RelayInfo:
        return self._call(_relay_info, AGENT_PATH)

    def ask(self, question: Question, picture: bytes | None = None, *, anew: bool = False) -> Purchase:
        return self._call(_purchase, PURCHASES_PATH, _with_picture(question, picture) | {"anew": anew})

    def find(self, purchase_id: str, *, unless: PurchaseState | None = None, wait: float = 0) -> Purchase:
        query = f"?unless={unless}&wait={wait:.3f}" if unless and wait > 0 else ""
        return self._call(_purchase, _path(purchase_id) + query, wait=wait)

    def cancel(self, purchase_id: str) -> Purchase:
        return self._change(purchase_id, "cancel")

    def claim(self, purchase_id: str, claim: str) -> Purchase:
        return self._change(purchase_id, "claim", claim=claim)

    def report(self, purchase_id: str, claim: str, sent: CardSent, receipt: Receipt | None) -> Purchase:
        told = receipt and receipt.to_dict()
        return self._change(purchase_id, "receipt", claim=claim, sent=sent.value, receipt=told)

    def report_unapproved(
        self, question: Question, picture: bytes | None, receipt: Receipt | None
    ) -> Purchase:
        body = _with_picture(question, picture) | {"receipt": receipt and receipt.to_dict()}
        return self._call(_purchase, UNAPPROVED_PATH, body)

    def bank_is_waiting(self, purchase_id: str) -> Purchase:
        return self._change(purchase_id, "challenge")

    def offer_pix(self, purchase_id: str, code: str) -> Purchase:
        return self._change(purchase_id, "pix", code=code)

    def _change(self, purchase_id: str, verb: str, **body: object) -> Purchase:
        return self._call(_purchase, f"{_path(purchase_id)}/{verb}", body)

    def _call(
        self, read: Callable[[Mapping[str, Any]], _Value], path: str, body: object = None, wait: float = 0
    ) -> _Value:
        try:
            with unlogged(), self._client() as client:
                response = client.request(
                    "GET" if body is None else "POST",
                    self._base + path,
                    content=None if body is None else json.dumps(body),
                    headers={
                        "x-api-key": self._api_key,
                        "content-type": "application/json",
                        "accept-language": language(),
                    },
                    timeout=_ANSWER_SECONDS + max(wait, 0),
                )
        except (httpx.HTTPError, ValueError, OSError, ImportError) as error:
            raise RelayUnreachable("relay.unreachable", relay=self._origin, cause=kind_of(error)) from None
        if is_wrong_key(response):
            raise self._wrong_key()
        try:
            answer = response.json() if OWN_RELAY_HEADER in response.headers else {}
            if response.is_success:
                return read(answer)
            message, reason = str(answer["error"])[:300], answer.get("reason")
        except (ValueError, TypeError, LookupError):
            message, reason = "", None
        if reason:
            raise PurchaseRefused(str(reason), "relay.own_words", text=message)
        if message and response.status_code in (400, 413):
            raise InvalidInput("relay.own_words", text=message)
        if message and response.status_code != 404:
            raise RelayUnreachable("relay.says", relay=self._origin, text=message)
        raise RelayUnreachable("relay.takes_no_purchases", relay=self._origin)


def _purchase(document: Mapping[str, Any]) -> Purchase:
    return _PURCHASE.validate_python(purchase_fields(document))


def _relay_info(document: Mapping[str, Any]) -> RelayInfo:
    info = _RELAY_INFO.validate_python(document)
    return replace(info, holder=holder_of(info.holder))


def _with_picture(question: Question, picture: bytes | None) -> dict[str, Any]:
    return question_document(question) | {"picture": base64.b64encode(picture).decode() if picture else None}


def _path(purchase_id: str) -> str:
    if not purchase_id.replace("_", "").isalnum() or len(purchase_id) > 100:
        raise NoSuchPurchase
    return f"{PURCHASES_PATH}/{quote(purchase_id, safe='')}"
