"""Purchases as the owner is shown them. The relay says how each stands, so her page and terminal agree."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import segno

from upay3food_domain.currencies import minor_digits
from upay3food_domain.money import Money
from upay3food_domain.purchases.corrections import can_withdraw
from upay3food_domain.purchases.documents import public_document
from upay3food_domain.purchases.owner_queries import Overview
from upay3food_domain.purchases.purchase import SPENT, Purchase
from upay3food_domain.purchases.standing import standing_of
from upay3food_domain.result import plain

_MINUTE = timedelta(minutes=1)


def for_the_owner(purchase: Purchase, now: datetime) -> dict[str, Any]:
    return public_document(purchase) | {
        "standing": standing_of(purchase, now).value,
        "spent": _amount(purchase.counted),
        "can_withdraw": can_withdraw(purchase, now),
        "can_undo": purchase.undo is not None,
    }


def for_the_page(seen: Overview) -> dict[str, Any]:
    def whole(purchase: Purchase) -> dict[str, Any]:
        confirmed = _amount(purchase.receipt.confirmed_total if purchase.receipt else None)
        return for_the_owner(purchase, seen.now) | {"pix": _pix(purchase), "confirmed": confirmed}

    offset = seen.now.astimezone(seen.rules.zone).utcoffset() or timedelta(0)
    return {
        "revision": seen.revision,
        "now": seen.now.isoformat(),
        "paused": seen.controls.is_paused,
        "purchases": list(map(whole, seen.purchases)),
        "earlier": [for_the_owner(purchase, seen.now) for purchase in seen.earlier],
        "has_more": seen.has_more,
        "rules": plain(seen.rules)
        | {"minor_digits": minor_digits(seen.rules.currency), "utc_offset_minutes": offset // _MINUTE},
        "spent": plain(seen.spent),
    }


def _amount(money: Money | None) -> dict[str, Any] | None:
    return {**plain(money), "minor_digits": minor_digits(money.currency)} if money else None


def _pix(purchase: Purchase) -> dict[str, Any] | None:
    if (pix := purchase.pix) is None or purchase.state not in SPENT or purchase.said_paid:
        return None
    return {**plain(pix), "qr": pix.code and _qr(pix.code)}


@lru_cache(maxsize=64)
def _qr(code: str) -> str:
    return segno.make_qr(code, error="m", encoding="utf-8").png_data_uri(scale=6)
