"""A purchase as a plain dict: shown, sent and stored."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from upay3food_domain.currencies import minor_digits
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.purchases.accounts import Account
from upay3food_domain.purchases.purchase import CardCall, PixToPay, Purchase, PurchaseState, Undo
from upay3food_domain.purchases.question import MAX_CENTS, Question
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.purchases.terms import Change
from upay3food_domain.sent import CardSent
from upay3food_domain.vault.authorization import Authorization

_MAX_ORDER_NUMBER = 100


def shown(purchase: Purchase) -> dict[str, Any]:
    """What either key may see."""
    total = purchase.total
    return {
        "purchase_id": purchase.id,
        "kind": purchase.kind.value,
        "state": purchase.state.value,
        "total_cents": total and total.cents,
        "currency": total and total.currency,
        "minor_digits": total and minor_digits(total.currency),
        **purchase.question.to_dict(),
        "currency_seen": purchase.question.currency_seen,
        "receipt": purchase.receipt and purchase.receipt.to_dict(),
        "waits_because": list(purchase.waits_because),
        "earlier_id": purchase.earlier_id,
        "changes": [asdict(change) for change in purchase.changes],
        "approved_by": purchase.approved_by,
        "new_account": purchase.new_account and asdict(purchase.new_account),
        "order_sent": purchase.order.value,
        "card_sent": purchase.card.value,
        "card_status": purchase.card_status,
        "bank_is_waiting": purchase.bank_is_waiting,
        "has_picture": purchase.has_picture,
        "has_pix": purchase.has_pix,
        "is_withdrawn": purchase.is_withdrawn,
        "is_replaced": purchase.is_replaced,
        "said_paid": purchase.said_paid,
        "asked_at": purchase.asked_at.isoformat(),
        "changed_at": purchase.changed_at.isoformat(),
        "expires_at": purchase.expires_at.isoformat(),
    }


def stored(purchase: Purchase) -> dict[str, Any]:
    call, pix, undo = purchase.card_call, purchase.pix, purchase.undo
    return shown(purchase) | {
        "counted_on": purchase.counted_on and purchase.counted_on.isoformat(),
        "keys_seal": purchase.keys_seal,
        "order_claim": purchase.order_claim,
        "awaits_report": purchase.awaits_report,
        "card_call": call and {"id": call.id, "lease_until": call.lease_until.isoformat()},
        "authorization": purchase.authorization and asdict(purchase.authorization),
        "value": purchase.value and asdict(purchase.value),
        "cost": purchase.cost and asdict(purchase.cost),
        "pix": pix and asdict(pix) | {"until": pix.until.isoformat()},
        "undo": undo and asdict(undo) | {"until": undo.until.isoformat()},
        "told": list(purchase.told),
        "awaits_order": purchase.awaits_order,
    }


def read_purchase(data: Mapping[str, Any]) -> Purchase:
    """From either form. Any fault is a ValueError or a TypeError."""
    fields, question = Fields(data), Question.from_dict(data)
    ceiling = None if question.total else read_money(fields, "total_cents", "currency")
    receipt, call = read_receipt(fields), fields.nested("card_call") if data.get("card_call") else None
    pix, undo = data.get("pix"), data.get("undo")
    return Purchase(
        id=fields.text("purchase_id"),
        state=PurchaseState(fields.text("state")),
        question=question,
        ceiling=ceiling,
        receipt=receipt and replace(receipt, ceiling=ceiling),
        changes=tuple(Change(**change) for change in data.get("changes", ())),
        waits_because=fields.texts("waits_because"),
        earlier_id=fields.text_or_none("earlier_id"),
        approved_by=fields.text_or_none("approved_by"),
        new_account=Account(**data["new_account"]) if fields.value("new_account") else None,
        order=CardSent(fields.text("order_sent")),
        card=CardSent(fields.text("card_sent")),
        card_status=fields.integer_or_none("card_status"),
        bank_is_waiting=fields.flag("bank_is_waiting"),
        has_picture=fields.flag("has_picture"),
        has_pix=fields.flag("has_pix"),
        asked_at=fields.time("asked_at"),
        changed_at=fields.time("changed_at"),
        expires_at=fields.time("expires_at"),
        counted_on=date.fromisoformat(data["counted_on"]) if data.get("counted_on") else None,
        keys_seal=data.get("keys_seal"),
        order_claim=data.get("order_claim"),
        awaits_report=data.get("awaits_report", False),
        card_call=CardCall(call.text("id"), call.time("lease_until")) if call else None,
        authorization=Authorization(**data["authorization"]) if data.get("authorization") else None,
        value=_kept_money(data.get("value")),
        cost=_kept_money(data.get("cost")),
        pix=PixToPay(**pix | {"until": fields.nested("pix").time("until")}) if pix else None,
        undo=_read_undo(fields.nested("undo"), undo) if undo else None,
        told=tuple(data.get("told", ())),
        said_paid=data.get("said_paid"),
        is_withdrawn=data.get("is_withdrawn", False),
        is_replaced=data.get("is_replaced", False),
        awaits_order=data.get("awaits_order", False),
    )


def _read_undo(fields: Fields, data: Mapping[str, Any]) -> Undo:
    state, until = PurchaseState(fields.text("state")), fields.time("until")
    return Undo(state, until, data.get("said_paid"), _kept_money(data.get("cost")))


def _kept_money(data: Mapping[str, Any] | None) -> Money | None:
    return Money(**data) if data else None


def read_receipt(holder: Fields) -> Receipt | None:
    """The `receipt` of a dict, which may be null."""
    if holder.value("receipt") is None:
        return None
    fields = holder.nested("receipt")
    if fields.text("verdict") not in tuple(Verdict):
        raise fields.error("verdict", "must be accepted, rejected or not_seen")
    if len(fields.text_or_none("order_number") or "") > _MAX_ORDER_NUMBER:
        raise fields.error("order_number", f"is over {_MAX_ORDER_NUMBER} characters")
    return Receipt(
        verdict=Verdict(fields.text("verdict")),
        status=fields.integer_or_none("status"),
        order_number=fields.text_or_none("order_number"),
        approved_total=read_money(fields, "approved_total_cents", "currency"),
        confirmed_total=read_money(fields, "confirmed_total_cents", "confirmed_currency"),
    )


def read_money(fields: Fields, amount: str, currency: str) -> Money | None:
    if (cents := fields.integer_or_none(amount)) is None:
        return None
    if abs(cents) >= MAX_CENTS:
        raise fields.error(amount, "is not an amount that a shop could ask")
    return Money(cents, fields.text(currency))
