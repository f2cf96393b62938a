"""Test cards, and each profile's request as a card form would send it."""

import json
from datetime import UTC, datetime
from urllib.parse import urlencode

from upay3food_domain.cards.wire import RelayRequest
from upay3food_files.profiles import BUILTIN_PROFILES

NUMBER = "4012888888881881"
CARD = {"number": NUMBER, "month": 11, "year": datetime.now(UTC).year + 8, "cvc": "737"}
MERCHANT = "https://shop.example"
ACCOUNT = "pk_shop"
TOKENIZE = (
    "mutation TokenizeCreditCard($input: TokenizeCreditCardInput!) "
    "{ tokenizeCreditCard(input: $input) { token creditCard { last4 } } }"
)


def card_request(granted, origin, *, name="João", account=ACCOUNT):
    """The request for what `authorize` returned, addressed to the processor at `origin`."""
    number, month, year, cvc = (granted["placeholder"][key] for key in ("number", "month", "year", "cvc"))
    shopify = {"number": number, "month": int(month), "year": int(year), "verification_value": cvc}
    stripe = {"card[number]": number, "card[exp_month]": month, "card[exp_year]": year[2:], "card[cvc]": cvc}
    pago = {"card_number": number, "expiration_month": month, "expiration_year": year, "security_code": cvc}
    pagarme = {"number": number, "exp_month": int(month), "exp_year": int(year[2:]), "cvv": cvc}
    braintree = {"number": number, "expirationMonth": month, "expirationYear": year, "cvv": cvc}
    token = {"cardNumber": number, "expirationDate": month + year[2:], "cardCode": cvc, "fullName": name}
    vtex = {"cardNumber": number, "dueDate": f"{month}/{year[2:]}", "validationCode": cvc, "holderName": name}
    bearer = {"authorization": f"Bearer {account}".strip()}
    query, headers, fields = {
        "shopify-card-vault": (
            "",
            {},
            {"credit_card": {**shopify, "name": name}, "payment_session_scope": account},
        ),
        "stripe": ("", {}, {**stripe, "card[name]": name, "key": account}),
        "mercado-pago": (f"?public_key={account}", {}, {**pago, "cardholder": {"name": name}}),
        "pagarme": (f"?appId={account}", {}, {"card": {**pagarme, "holder_name": name}}),
        "braintree": ("", bearer, {"query": TOKENIZE, "variables": {"input": {"creditCard": braintree}}}),
        "recurly": ("", {}, {"number": number, "month": month, "year": year, "cvv": cvc, "key": account}),
        "checkout-com": (
            "",
            {"authorization": account},
            {
                "type": "card",
                "number": number,
                "expiry_month": int(month),
                "expiry_year": int(year),
                "cvv": cvc,
            },
        ),
        "authorize-net": (
            "",
            {},
            {
                "securePaymentContainerRequest": {
                    "merchantAuthentication": {"name": account, "clientKey": "public"},
                    "data": {"type": "TOKEN", "token": token},
                }
            },
        ),
        "vtex": (
            f"?an={account}",
            {},
            [
                {
                    "value": 3298,
                    "currencyCode": "BRL",
                    "fields": vtex,
                    "transaction": {"merchantName": account},
                }
            ],
        ),
    }[granted["profile_id"]]
    profile = BUILTIN_PROFILES[granted["profile_id"]]
    is_form = profile.encoding == "form"
    media_type = "application/x-www-form-urlencoded" if is_form else "application/json"
    return RelayRequest(
        transaction_id=granted["transaction_id"],
        injection_ref=granted["injection_ref"],
        profile_id=granted["profile_id"],
        page_origin=granted["merchant"],
        method="POST",
        url=origin + profile.paths[0].format(id="A1") + query,
        headers={"content-type": media_type, **headers},
        body=urlencode(fields) if is_form else json.dumps(fields, ensure_ascii=False),
    )
