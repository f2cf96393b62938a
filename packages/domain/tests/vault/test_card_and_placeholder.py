from contextlib import suppress
from datetime import date
from random import Random

import pytest
from hypothesis import given, strategies as st

from upay3food_domain.cards.brands import brand_of
from upay3food_domain.cards.card import Card
from upay3food_domain.errors import InvalidInput
from upay3food_domain.vault.keys import RelayKeys, Role, key_hash
from upay3food_domain.vault.placeholders import make_placeholder
from upay3food_relay.card_input import card_from

TYPED = {"number": "4242424242424242", "month": "03", "year": "2029", "cvc": "012"}
TODAY = date(2026, 12, 31)
BRANDS = {
    "4242424242424242": "visa",
    "4222222222222": "visa",
    "5105105105105100": "mastercard",
    "2223003122003222": "mastercard",
    "371449635398431": "amex",
    "36227206271667": "diners",
    "6011000990139424": "discover",
    "3566002020360505": "jcb",
    "6205500000000000004": "unionpay",
    "5066991111111118": "elo",
    "4389351648020055": "elo",
    "6062826786276634": "hipercard",
    "135410014004955": "other",
}


@pytest.mark.parametrize(
    "typed",
    [
        TYPED,
        {**TYPED, "number": " 4242 4242\u00a04242-4242\n"},
        {**TYPED, "number": 4242424242424242, "month": 3, "year": 29},
        *({"number": TYPED["number"], "cvc": "012", "expiry": e} for e in ("03/29", "3 / 2029", "0329")),
        {"number": TYPED["number"], "cvc": "012", "month": "03/29"},
    ],
)
def test_a_card_is_understood_as_people_type_it(typed):
    assert card_from(typed).to_dict() == TYPED


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"number": "4242424242424241"}, "check digit"),
        ({"number": "4242"}, "12 to 19"),
        ({"number": "٤٢" * 8}, "12 to 19"),
        ({"number": 4242424242424242.0}, "number is not valid"),
        ({"month": 13}, "expiry"),
        ({"month": True}, "month is not valid"),
        ({"year": "202"}, "expiry"),
        ({"cvc": 12}, "cvc"),
        ({"cvc": None}, "cvc is not valid"),
    ],
)
def test_a_bad_card_is_refused_by_its_field_and_not_repeated(change, named):
    with pytest.raises(InvalidInput, match=named) as error:
        card_from({**TYPED, **change})
    assert "4242" not in f"{error.value} {error.value!r} {error.value.message!r}"
    assert error.value.__context__ is None


def test_a_card_is_good_through_the_last_day_of_its_month():
    card = card_from(TYPED)
    card.ensure_current(date(2029, 3, 31))
    with pytest.raises(InvalidInput, match="expired"):
        card.ensure_current(date(2029, 4, 1))


@given(st.dictionaries(st.sampled_from([*TYPED, "expiry"]), st.text() | st.integers() | st.none()))
def test_any_entry_is_a_card_or_invalid_input(changes):
    with suppress(InvalidInput):
        assert repr(card_from({**TYPED, **changes})) == "Card(...)"


def passes_luhn(number):
    digits = [int(digit) for digit in number[::-1]]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


@given(st.sampled_from(sorted(BRANDS)), st.integers(), st.booleans())
def test_a_placeholder_passes_for_the_card_and_shares_no_secret_with_it(number, seed, keep_bin):
    card = Card(number, 3, 2029, "123")
    placeholder = make_placeholder(
        card, keep_bin=keep_bin, today=TODAY, random=Random(seed), cvc_seed=str(seed), expiry_seed=str(seed)
    )
    brand = brand_of(placeholder.number)
    assert (brand.name, len(placeholder.number)) == (BRANDS[number], len(number))
    assert placeholder.number.startswith(number[:8] if keep_bin else brand.test_prefix)
    assert passes_luhn(placeholder.number)
    assert len(placeholder.cvc) == (4 if brand.name == "amex" else 3)
    assert placeholder.year > TODAY.year
    assert placeholder.number[-4:] != number[-4:]
    assert {placeholder.month, placeholder.year, placeholder.cvc}.isdisjoint({3, 2029, "123"})


def test_each_key_has_one_role_and_a_hash_is_no_key():
    keys = RelayKeys(key_hash("a"), key_hash("o"))
    presented = ("a", "o", "", "A", "é\ud800", keys.owner)
    assert [keys.role_of(key) for key in presented] == [Role.AGENT, Role.OWNER, None, None, None, None]
    with pytest.raises(InvalidInput, match="the same"):
        RelayKeys(key_hash("a"), key_hash("a"))
