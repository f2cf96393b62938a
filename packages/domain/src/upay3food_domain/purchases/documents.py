"""The JSON documents of a question and a purchase, as they are sent, shown and stored.

A document is flatter than its dataclass. The `…_document` functions flatten. The `…_fields` functions
regroup, so that an adapter can validate the result straight into the dataclass.
"""

from collections.abc import Mapping
from typing import Any

from upay3food_domain.currencies import minor_digits
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import Question
from upay3food_domain.reading.quote import OrderQuote, Proof
from upay3food_domain.result import plain

Document = Mapping[str, Any]

# The fields of a purchase that keep their names. Only the first list ever leaves the relay.
_PUBLIC = (
    *("receipt", "waits_because", "earlier_id", "changes", "approved_by", "new_account", "card_status"),
    *("bank_is_waiting", "has_picture", "has_pix", "is_withdrawn", "is_replaced", "said_paid"),
    *("asked_at", "changed_at", "expires_at"),
)
_PRIVATE = (
    *("counted_on", "keys_seal", "order_claim", "awaits_report", "card_call", "authorization"),
    *("value", "cost", "pix", "undo", "told", "awaits_order"),
)


def question_document(question: Question) -> dict[str, Any]:
    document: dict[str, Any] = plain(question)
    return document | {"terms": question.terms.texts, "chosen": dict(question.terms.chosen)}


def public_document(purchase: Purchase) -> dict[str, Any]:
    """What both the agent and the owner may see of a purchase."""
    total = purchase.total
    return {
        "purchase_id": purchase.id,
        "kind": purchase.kind.value,
        "state": purchase.state.value,
        "total_cents": total and total.cents,
        "currency": total and total.currency,
        "minor_digits": total and minor_digits(total.currency),
        **question_document(purchase.question),
        "currency_seen": purchase.question.currency_seen,
        "order_sent": purchase.order.value,
        "card_sent": purchase.card.value,
        **{name: plain(getattr(purchase, name)) for name in _PUBLIC},
    }


def stored_document(purchase: Purchase) -> dict[str, Any]:
    return public_document(purchase) | {name: plain(getattr(purchase, name)) for name in _PRIVATE}


def question_fields(document: Document) -> dict[str, Any]:
    quote, terms = document.get("quote"), document.get("terms") or {}
    return {
        **document,
        "quote": None if quote is None else OrderQuote.from_dict(quote),
        "terms": terms | {"chosen": document.get("chosen") or {}} if isinstance(terms, dict) else terms,
    }


def purchase_fields(document: Document) -> dict[str, Any]:
    """Takes a public or a stored document. A missing state is a KeyError, never a default."""
    ceiling = _money_fields(document, "total_cents", "currency") if document["proof"] == Proof.NONE else None
    receipt = document["receipt"]
    return {
        **document,
        "id": document["purchase_id"],
        "state": document["state"],
        "order": document["order_sent"],
        "card": document["card_sent"],
        "question": question_fields(document),
        "ceiling": ceiling,
        "receipt": receipt and receipt_fields(receipt) | {"ceiling": ceiling},
    }


def receipt_fields(document: Document) -> dict[str, Any]:
    return {
        **document,
        "approved_total": _money_fields(document, "approved_total_cents", "currency"),
        "confirmed_total": _money_fields(document, "confirmed_total_cents", "confirmed_currency"),
    }


def _money_fields(document: Document, cents: str, currency: str) -> dict[str, Any] | None:
    return None if document[cents] is None else {"cents": document[cents], "currency": document[currency]}
