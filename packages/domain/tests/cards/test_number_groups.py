"""A placeholder that was typed into several boxes."""

import json
import random
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, strategies as st

from upay3food_domain.cards.matching import HeldPlaceholder, Match
from upay3food_domain.web.requests import BrowserRequest

VISA, REPEATING = "4000 0566 5566 5556", "4242 4242 4242 4242"
NUMBERS = [
    VISA,
    REPEATING,
    "4111 1111 1111 1111",
    "4000 0000 0000 0002",
    "3782 822463 10005",
    "3782 8224 6310 005",
    "3056 930902 5904",
    "6205 5000 0000 0000 004",
    "40000566 55665556",
]


def match(number, body="", query=""):
    request = BrowserRequest("POST", f"https://shop.example/pay?{query}", {}, body.encode())
    return HeldPlaceholder(number, "inj_1").match(request)


def multipart(fields):
    part = '--a1B2\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    return "".join(part.format(*field) for field in fields) + "--a1B2--\r\n"


WAYS = {
    "an address": lambda fields: {"query": urlencode(fields)},
    "a form": lambda fields: {"body": urlencode([(f"pay[{name}]", value) for name, value in fields])},
    "multipart": lambda fields: {"body": multipart(fields)},
    "json": lambda fields: {"body": json.dumps({"pay": dict(fields)}, indent=2)},
    "json in json": lambda fields: {"body": json.dumps({"data": json.dumps(dict(fields))})},
    "json in a form": lambda fields: {"body": f"data={quote(json.dumps(dict(fields)))}"},
    "named values": lambda fields: {"body": json.dumps([{"name": n, "value": v} for n, v in fields])},
}


@pytest.mark.parametrize("send", WAYS.values(), ids=WAYS)
@given(st.data(), st.sampled_from(NUMBERS), st.integers(0, 5000))
def test_groups_in_neighbouring_fields_are_the_number_in_any_order(send, data, number, padding):
    boxes = [(f"n{at}", group) for at, group in enumerate(number.split())]
    others = [("holder", "Ana Lima"), ("month", "07"), ("year", "2031"), ("cvc", "123")]
    fields = [("note", "n " * padding), *data.draw(st.permutations(boxes + others))]
    assert match(number, **send(fields)) is Match.PACKED
    fields.remove(data.draw(st.sampled_from(boxes)))
    assert match(number, **send(fields)) is Match.NOTHING


@pytest.mark.parametrize("number", NUMBERS)
def test_groups_in_a_list_are_the_number(number):
    groups = number.split()
    assert match(number, json.dumps({"n": groups})) is Match.PACKED
    assert match(number, urlencode([("n[]", group) for group in groups])) is Match.PACKED
    assert match(number, urlencode({"n": ",".join(groups)})) is Match.PACKED


def test_groups_sent_as_integers_are_the_number():
    assert match(REPEATING, json.dumps(dict.fromkeys("abcd", 4242))) is Match.PACKED


def test_boxes_are_found_beside_a_price_that_equals_them():
    assert match(REPEATING, "total=4242&price=4242&a=4242&b=4242&c=4242&d=4242") is Match.PACKED


@pytest.mark.parametrize(
    ("number", "body"),
    [
        (REPEATING, {"price": 4242, "subtotal": 4242, "total": 4242, "amount": 4242}),
        (REPEATING, [{"shop": 4242, "item": item} for item in range(4)]),
        (REPEATING, [4242] * 200_000),
        (REPEATING, {"a": 14242, "b": 42420, "c": 4242.5, "d": "4242 Main St", "e": 4242}),
        ("4000 2024 2025 2026", {"price": 4000, "years": [2024, 2025, 2026]}),
        (VISA, ["4000", "0566", *range(50), "5566", "5556"]),
        (VISA, [f"{value:04}" for value in range(10_000)]),
    ],
    ids=["prices", "a column", "one value", "parts of values", "years", "far apart", "every group"],
)
def test_ordinary_numbers_are_not_the_number(number, body):
    assert match(number, json.dumps(body)) is Match.NOTHING


def test_a_large_body_of_four_digit_numbers_holds_no_number():
    chance = random.Random(1)
    body = json.dumps([f"{chance.randrange(10_000):04}" for _ in range(100_000)])
    assert {match(number, body) for number in NUMBERS} == {Match.NOTHING}
