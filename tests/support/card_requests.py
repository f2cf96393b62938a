"""Test cards, and each profile's request as a card form would send it."""

import json
from datetime import UTC, datetime
from urllib.parse import urlencode

from upay3food_domain.paying.profiles import BUILTIN_PROFILES
from upay3food_domain.paying.wire import RelayRequest

NUMBER = "4012888888881881"
CARD = {"number": NUMBER, "month": 11, "year": datetime.now(UTC).year + 8, "cvc": "737"}
MERCHANT = "https://shop.example"
ACCOUNT = "pk_shop"


def card_request(granted, origin, *, name="João", account=ACCOUNT):
    """The request for what `authorize` returned, addressed to the processor at `origin`."""
    number, month, year, cvc = (granted["placeholder"][key] for key in ("number", "month", "year", "cvc"))
    shopify = {"number": number, "month": int(month), "year": int(year), "verification_value": cvc}
    stripe = {"card[number]": number, "card[exp_month]": month, "card[exp_year]": year[2:], "card[cvc]": cvc}
    pago = {"card_number": number, "expiration_month": month, "expiration_year": year, "security_code": cvc}
    pagarme = {"number": number, "exp_month": int(month), "exp_year": int(year[2:]), "cvv": cvc}
    query, fields = {
        "shopify-card-vault": (
            "",
            {"credit_card": {**shopify, "name": name}, "payment_session_scope": account},
        ),
        "stripe": ("", {**stripe, "card[name]": name, "key": account}),
        "mercado-pago": (f"?public_key={account}", {**pago, "cardholder": {"name": name}}),
        "pagarme": (f"?appId={account}", {"card": {**pagarme, "holder_name": name}}),
    }[granted["profile_id"]]
    is_form = granted["profile_id"] == "stripe"
    return RelayRequest(
        transaction_id=granted["transaction_id"],
        injection_ref=granted["injection_ref"],
        profile_id=granted["profile_id"],
        page_origin=granted["merchant"],
        method="POST",
        url=origin + BUILTIN_PROFILES[granted["profile_id"]].paths[0] + query,
        headers={"content-type": "application/x-www-form-urlencoded" if is_form else "application/json"},
        body=urlencode(fields) if is_form else json.dumps(fields, ensure_ascii=False),
    )
