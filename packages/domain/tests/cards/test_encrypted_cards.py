import base64
import json
from random import Random
from urllib.parse import quote, urlencode

import pytest

from upay3food_domain.cards.matching import HeldPlaceholder, Match
from upay3food_domain.web.requests import BrowserRequest

HELD = HeldPlaceholder("4000056655665556", "inj_1")
RSA = base64.b64encode(Random(1).randbytes(256)).decode()


def jose(header, *sizes):
    parts = [json.dumps(header).encode(), *map(Random(2).randbytes, sizes)]
    return ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)


ADYEN = jose({"alg": "RSA-OAEP", "enc": "A256CBC-HS512", "version": "1"}, 256, 16, 80, 32)
FLEX = jose({"kid": "08x", "alg": "RSA-OAEP", "enc": "A256GCM"}, 256, 12, 1500, 16)
ENVELOPES = {
    "json": lambda name, value: json.dumps({"a": 1, name: value, "z": "x"}),
    "json from PHP": lambda name, value: json.dumps({name: value}).replace("/", "\\/"),
    "json from .NET": lambda name, value: json.dumps({name: value}).replace("+", "\\u002B"),
    "json in json": lambda name, value: json.dumps({"state": json.dumps({name: value})}),
    "form": lambda name, value: urlencode({"a": 1, f"payment[{name}]": value, "z": "x"}),
    "json in a form": lambda name, value: "state=" + quote(json.dumps({name: value, "z": "x"})),
    "multipart": lambda name, value: (
        f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n--b--'
    ),
}


def match(body, url="https://shop.example/order"):
    return HELD.match(BrowserRequest("POST", url, {}, body.encode()))


@pytest.mark.parametrize("wrap", ENVELOPES.values(), ids=ENVELOPES)
def test_a_card_is_known_by_its_name_or_its_shape(wrap):
    cards = [
        *(
            (name, "V++53ir0")
            for name in ("pagbank_credit_card-encrypted-card", "pagbank_debit_card-encrypted-card")
        ),
        *(
            (name, "V++53ir0")
            for name in ("rm-pagbank-card-encrypted", "cc_number_encrypted", "cardEncrypted")
        ),
        *((name, RSA) for name in ("cc_number_token", "card", "dadosCartao")),
        *((name, f"1234567_{RSA}") for name in ("card_hash", "h")),
        *((name, f"adyenjs_0_1_19${RSA}$abc") for name in ("adyen-encrypted-data", "blob")),
        *((name, ADYEN) for name in ("number", "token", "x")),
        ("cardData", FLEX),
    ]
    assert [name for name, value in cards if match(wrap(name, value)) is not Match.ENCRYPTED] == []


@pytest.mark.parametrize("wrap", ENVELOPES.values(), ids=ENVELOPES)
def test_a_login_a_saved_card_or_a_bin_look_up_is_not_a_card(wrap):
    others = [
        ("id_token", jose({"alg": "RS256", "typ": "JWT"}, 300, 256)),
        ("card_session", jose({"alg": "RS256", "typ": "JWT"}, 300, 256)),
        ("session", jose({"alg": "dir", "enc": "A256GCM"}, 0, 12, 300, 16)),
        ("id_token_hint", jose({"alg": "RSA-OAEP", "enc": "A256GCM", "cty": "JWT"}, 256, 12, 900, 16)),
        ("access_token", FLEX),
        ("password", RSA),
        ("encryptedPassword", RSA),
        ("encryptedBin", ADYEN),
        ("cc_number_token", "CARD_3F2A-77"),
        ("card_hash", "9f86d081884c7d659a2feaa0c55ad015"),
        ("card_encrypted", "1"),
        ("card_picture", base64.b64encode(Random(3).randbytes(3000)).decode()),
    ]
    assert [name for name, value in others if match(wrap(name, value)) is not Match.NOTHING] == []


@pytest.mark.parametrize(
    ("url", "body"),
    [
        ("https://tokenizer.sejaefi.com.br/card", json.dumps({"data": RSA})),
        ("https://flex.cybersource.com/flex/v2/tokens", FLEX),
        ("https://flex.cybersource.com/flex/v2/tokens", json.dumps({"keyId": "08x", "data": FLEX})),
    ],
    ids=["Efí", "Cybersource", "Cybersource in JSON"],
)
def test_a_nameless_ciphertext_is_a_card_where_the_address_takes_cards(url, body):
    assert (match(body, url), match(body, "https://id.example/oauth/token")) == (
        Match.ENCRYPTED,
        Match.NOTHING,
    )


def test_a_ciphertext_in_the_address_is_a_card_too():
    assert match("", f"https://shop.example/pay?{urlencode({'h': f'77_{RSA}'})}") is Match.ENCRYPTED


@pytest.mark.parametrize("unit", ["eyJ", "eyJhbGciOiJSU0EifQ.", "adyenjs_", "ncrypted", "A" * 171 + "%20"])
def test_a_large_body_of_near_misses_is_searched_to_its_end(unit):
    body = unit * (2**18 // len(unit))
    assert (match(body), match(f"{body}&card={quote(RSA)}")) == (Match.NOTHING, Match.ENCRYPTED)
