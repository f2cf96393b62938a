import random

import pytest

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.fields import CardFormRefused, Field, Part
from upay3food_domain.cards.forms.filling import fill_card
from upay3food_domain.cards.forms.form import find_form

CARD = Card("4242424242424242", 7, 2031, "123")
MONTHS = (("", "--"), *((str(month), f"{month:02d}") for month in range(1, 13)))
YEARS = tuple((str(year)[2:], str(year)) for year in range(2026, 2037))


def page(*fields):
    """A string is a label."""
    return [Field(ref=ref, **({"label": it} if isinstance(it, str) else it)) for ref, it in enumerate(fields)]


def found(*fields):
    return {part.value: field.ref for part, field in find_form(page(*fields)).items()}


def refusal(work, *arguments):
    with pytest.raises(CardFormRefused) as refused:
        work(*arguments)
    return refused.value.reason


class Tab:
    def __init__(self, *fields):
        self.fields = lambda: page(*fields)
        self.values = {}

    def enter(self, field, text, *, by_key=False):
        self.values[field.ref] = text[: field.max_length]

    def value_of(self, field):
        return self.values[field.ref]


@pytest.mark.parametrize(
    "labels",
    [
        "Card number|Expiration date|Security code|Name on card",
        "NÚMERO DO CARTÃO *|Validade|Cód. de segurança|Nome impresso no cartão",
        "Número de tarjeta|Fecha de caducidad|CVV|Titular de la tarjeta",
        "Numéro de carte|Date d’expiration|Cryptogramme visuel|Titulaire",
        "Kreditkartennummer|Gültig bis|Kartenprüfnummer|Karteninhaber",
        "Numer karty|Data ważności|Kod CVV2/CVC2|Imię i nazwisko na karcie",
        "Αριθμός Κάρτας|Ημερομηνία λήξης|CVC|Όνομα κατόχου",
        "クレジットカード番号|有効期限|セキュリティコード|カード名義人",
        "رقم البطاقة|تاريخ الانتهاء|رمز الأمان|اسم حامل البطاقة",
    ],
)
def test_a_form_is_found_by_its_labels(labels):
    assert found(*labels.split("|")) == {"number": 0, "expiry": 1, "cvc": 2, "name": 3}


def test_an_id_that_a_framework_made_of_the_name_is_no_identity_card():
    names = ("card_number", "card_expiry", "card_ccv")
    assert found(*({"names": f"{name} id_{name}"} for name in names)) == {"number": 0, "expiry": 1, "cvc": 2}
    assert refusal(found, {"names": "id_card_number"}, "Expiry") == "no_card_form"


@pytest.mark.parametrize(
    ("key", "texts"),
    [
        ("autocomplete", ["billing cc-number", "cc-exp-month", "cc-exp-year", "cc-csc"]),
        ("names", ["pay[cardNumber]", "pay[cardExpMonth]", "pay[cardExpYear]", "pay[cardNumberCvv]"]),
        ("placeholder", ["number", "exp_month", "exp_year", "cvc"]),
        ("placeholder", ["0000 0000 0000 0000", "MM", "AA", "CVV"]),
        ("nearby", ["Card number", "Expiry", "Expiry", "CVC"]),
        ("frame", ["Secure card number", "Expiration month", "Expiration year", "CVV"]),
    ],
)
def test_or_by_anything_else_that_names_its_fields(key, texts):
    assert found(*({key: text} for text in texts)) == {"number": 0, "month": 1, "year": 2, "cvc": 3}


def test_fields_that_sleep_count_only_where_no_other_takes_the_expiry():
    asleep = [{"label": label, "usable": False, "dormant": True} for label in ("Expiry", "CVV")]
    assert found("Card number", *asleep) == {"number": 0, "expiry": 1, "cvc": 2}
    assert found("Card number", *asleep, "MM/YY") == {"number": 0, "expiry": 3}


def test_a_credit_cards_form_is_chosen_over_the_shops_own_card():
    assert found("Card number", "Expiry", "CVC", "Credit card number", "Expiry", "CVC") == {
        "number": 3,
        "expiry": 4,
        "cvc": 5,
    }


def test_no_field_is_borrowed_from_the_other_form():
    fields = ("Card number", "Expiry", "CVC", "Credit card number", "Expiry")
    assert found(*fields) == found("", "", "", *fields[3:], *fields[:3]) == {"number": 3, "expiry": 4}


def test_the_number_goes_into_no_other_field_wherever_the_others_stand():
    others = [
        "Gift card number",
        "Loyalty card number",
        "Número",
        "Phone number",
        "CPF",
        {"label": "Número do cartão presente", "autocomplete": "cc-number"},
        {"autocomplete": "cc-number", "usable": False},
        {"label": "Card number", "nearby": "Pay with a gift card"},
        {"names": "number", "label": "House"},
    ]
    chance = random.Random(15)
    for _ in range(300):
        fields = ["Card number", "Expiry", {"label": "CVV", "autocomplete": "cc-number"}]
        for other in chance.sample(others, 4):
            fields.insert(chance.randrange(len(fields) + 1), other)
        assert found(*fields)["number"] == fields.index("Card number")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (["Rua", {"names": "number"}, "CEP", "Mês", "Ano"], "no_card_form"),
        (["Card number", "PIN"], "no_card_form"),
        (["Card number", "Expiry", "CVC"] * 2, "several_forms"),
        ([{"label": "Card number", "max_length": 4}] * 4 + ["Expiry"], "not_understood"),
        (["Card number", "CVC"], "not_understood"),
        ([{"kind": "frame", "marks": "data-cse encryptedCardNumber"}], "encrypted_checkout"),
        ([{"label": "Card number", "marks": "data-encrypted-name number"}, "Expiry"], "encrypted_checkout"),
        (
            ["Card number", {"kind": "list", "options": MONTHS}, {"kind": "list", "options": YEARS[:5]}],
            "not_understood",
        ),
    ],
)
def test_nothing_is_typed_into_a_form_that_is_not_understood(fields, reason):
    tab = Tab(*fields)
    assert (refusal(fill_card, tab, CARD, {}), tab.values) == (reason, {})


NAMED_MONTHS = tuple((str(place), name) for place, name in enumerate("JFMAMJJASOND"))


@pytest.mark.parametrize(
    ("expiry", "typed"),
    [
        (["Validade"], ["07/31"]),
        ([{"placeholder": "MM/AAAA"}], ["07/2031"]),
        ([{"label": "Expiry", "max_length": 4}], ["0731"]),
        (["Month", {"label": "Year", "max_length": 4}], ["07", "2031"]),
        ([{"kind": "list", "options": MONTHS}, {"kind": "list", "options": YEARS}], ["7", "31"]),
        ([{"kind": "list", "label": "Month", "options": NAMED_MONTHS}, "Year"], ["6", "31"]),
    ],
)
def test_the_expiry_is_written_as_its_fields_ask(expiry, typed):
    tab = Tab("Card number", *expiry)
    fill_card(tab, CARD, {})
    assert list(tab.values.values()) == [CARD.number, *typed]


def test_the_holders_details_fill_only_the_cards_own_empty_fields():
    buyer, kept = ["Nome", "CPF", "CEP"], {"label": "CEP de cobrança", "empty": False}
    tab = Tab(*buyer, "Card number", "Expiry", "Titular", "CPF do titular", "CEP de entrega", kept)
    done = fill_card(tab, CARD, {"name": "Cliente de Teste", "postcode": "01310-100"})
    assert tab.values == {3: CARD.number, 4: "07/31", 5: "Cliente de Teste"}
    assert (done.filled, done.left_empty) == ((Part.NUMBER, Part.EXPIRY, Part.NAME), (Part.CPF,))


def test_a_number_that_is_cut_short_is_taken_out_again():
    tab = Tab({"label": "Card number", "max_length": 15}, "Expiry")
    assert (refusal(fill_card, tab, CARD, {}), tab.values) == ("not_kept", {0: ""})
