import base64
import gzip
import hashlib
import json

import pytest
from hypothesis import given, strategies as st

from support.card_requests import CARD, NUMBER
from upay3food_domain.cards.card import Card
from upay3food_domain.cards.number_forms import holds_number
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.vault.masking import masked
from upay3food_files.profiles import BUILTIN_PROFILES
from upay3food_relay.card_input import card_from

STARS = "************1881"
OTHER_CARD = Card("5555555555554444", 1, 2099, "999")
GROUPS = [NUMBER[at : at + 4] for at in range(0, 16, 4)]
FORMS = [
    *(gap.join(GROUPS) for gap in ("", " ", "-", ".", "\u00a0", "+", "%20", "%252D", "\\u00a0")),
    "".join(f"%3{digit}" for digit in NUMBER),
    "".join(f"\\u003{digit}" for digit in NUMBER),
    *(base64.b64encode(f"{'x' * shift}{NUMBER}".encode()).decode() for shift in range(3)),
    base64.b64encode(gzip.compress(NUMBER.encode(), mtime=0)).decode(),
]


def mask(answer, profile_id="stripe"):
    return masked(answer, card_from(CARD), BUILTIN_PROFILES[profile_id])


def mask_body(body, profile_id="stripe"):
    return mask(Relayed(200, {}, body), profile_id).body


@pytest.mark.parametrize("form", FORMS)
def test_the_number_is_masked_in_every_form_and_place(form):
    def answer(number):
        return Relayed(402, {"x-card": f"n: {number}"}, f'{{"id": 1, "n": "{number}"}}', (f"n={number}; a",))

    assert holds_number(form, NUMBER)
    assert mask(answer(form)) == answer(STARS)


def test_json_stays_json_when_the_number_was_an_integer():
    body = json.dumps({"a": int(NUMBER), "b": [int(NUMBER)], "c": f"card: {NUMBER}, declined"})
    assert json.loads(mask_body(body)) == {"a": STARS, "b": [STARS], "c": f"card: {STARS}, declined"}


def test_what_cannot_be_masked_is_withheld():
    answer = Relayed(200, {f"x-{NUMBER}": "1", "x-id": "2"}, "\0".join(NUMBER), ("\0".join(NUMBER), "a=b"))
    assert mask(answer) == Relayed(200, {"x-id": "2"}, "", ("a=b",))


@pytest.mark.parametrize(
    ("echoed", "shown"),
    [
        (
            '{"card":{"exp_month": 11,"exp_year":2034,"cvc":"737"}}',
            '{"card":{"exp_month": 0,"exp_year":0,"cvc":"***"}}',
        ),
        ('{"echo":"{\\"cvc\\": \\"737\\"}"}', '{"echo":"{\\"cvc\\": \\"***\\"}"}'),
        ("card[cvc]=737&card%5Bexp_month%5D=11", "card[cvc]=***&card%5Bexp_month%5D=**"),
        ("next=card%255Bcvc%255D%3D737", "next=card%255Bcvc%255D%3D***"),
        ("<cvc>737</cvc>", "<cvc>***</cvc>"),
        ('{"card[cvc]": ["737"], "exp_year": [34]}', '{"card[cvc]": ["***"], "exp_year": [0]}'),
        ('{"cvc"=>"737"}', '{"cvc"=>"***"}'),
        ('<input name="card[cvc]" value="737">', '<input name="card[cvc]" value="***">'),
        ('{"field": "cvc", "value": 737}', '{"field": "cvc", "value": 0}'),
        (r'"a\u0026cvc\u003d737"', r'"a\u0026cvc\u003d***"'),
        (r'"{\u0022cvc\u0022:\u0022737\u0022}"', r'"{\u0022cvc\u0022:\u0022***\u0022}"'),
        (r'"got\ncvc:\n\t737"', r'"got\ncvc:\n\t0"'),
        ("{&#x27;cvc&#x27;: &#x27;737&#x27;}", "{&#x27;cvc&#x27;: &#x27;***&#x27;}"),
        ('{"a":{"cvc":"736"},"b":{"cvc":"737"}}', '{"a":{"cvc":"***"},"b":{"cvc":"***"}}'),
    ],
)
def test_the_expiry_and_cvc_are_masked_in_the_profiles_fields(echoed, shown):
    assert mask(Relayed(200, {"x-echo": echoed}, echoed, (echoed,))) == Relayed(
        200, {"x-echo": shown}, shown, (shown,)
    )


def test_base64_in_several_lines_is_masked_whole():
    wrapped = base64.encodebytes(f"card[number]={NUMBER}&{'x' * 60}&card[cvc]=737".encode()).decode().strip()
    assert "\n" in wrapped
    assert (mask_body(wrapped), mask_body(json.dumps([wrapped]))) == (STARS, f'["{STARS}"]')


@pytest.mark.parametrize("name", ["ETag", "content-md5", "repr-digest", "x-amz-checksum-sha256"])
def test_a_digest_of_the_unmasked_body_is_withheld(name):
    def headers(body):
        return mask(Relayed(200, {name: "5d41402a", "x-id": "2"}, body)).headers

    assert headers(NUMBER) == headers("cvc=737") == headers("") == {"x-id": "2"}
    assert name in headers("tok_1")


@pytest.mark.parametrize("name", ["md5", "sha1", "sha256"])
def test_an_unkeyed_fingerprint_of_the_number_is_masked(name):
    ours, other = (hashlib.new(name, number.encode()).hexdigest()[:16] for number in (NUMBER, "4242"))
    assert mask_body(f'["{ours}", "{other}"]') == f'["{"*" * 16}", "{other}"]'


def test_a_header_named_after_a_field_is_masked():
    answer = mask(Relayed(200, {"x-card-cvc": "737", "x-exp-month": "11", "x-retries": "737"}))
    assert answer.headers == {"x-card-cvc": "***", "x-exp-month": "**", "x-retries": "737"}


def test_the_rest_of_an_answer_is_untouched():
    body = '{"id":"tok_737", "amount":737, "last4":"1881", "bin":"401288", "cvc_check":"pass", "no_cvc":1}'
    assert mask_body(body) == body


@given(st.lists(st.sampled_from([*FORMS, *GROUPS, '"', "\\", "%", "cvc=", "A", "=", "\n"]), max_size=6))
def test_no_answer_keeps_the_number(pieces):
    assert not holds_number(mask_body("".join(pieces)), NUMBER)


SCATTERED = {
    **{
        gap: gap.join(GROUPS)
        for gap in (
            *(
                "&#160;",
                "&#xA0;",
                "&amp;#160;",
                "\n",
                "\r\n",
                "\\n",
                "\ufffd",
                "/",
                "_",
                "%0A",
                "\\u200b",
                "</b><b>",
            ),
            *('</td><td class="c1" width="25" style="margin:0 2px 4px 1px">', '","part2":"', "=C2=A0 "),
        )
    },
    "three fields": json.dumps({"first": NUMBER[:6], "middle": NUMBER[6:12], "last": NUMBER[12:]}),
    "a tag a digit": "".join(f"<h1>{digit}</h1>" for digit in NUMBER),
    "entities": "".join(f"&#{ord(digit)};" for digit in NUMBER),
    "wide digits": "".join(chr(0xFF10 + int(digit)) for digit in NUMBER),
    "hex": NUMBER.encode().hex(),
    "hex after a letter": "a" + " ".join(GROUPS).encode().hex().upper(),
    "a hex dump": NUMBER.encode().hex(" "),
    "hex bytes": ", ".join(map(hex, NUMBER.encode())),
    "hex escapes": "".join(f"\\x3{digit}" for digit in NUMBER),
    "a hex integer": hex(int(NUMBER)),
    "base64 of lines": base64.b64encode("\n".join(GROUPS).encode()).decode(),
    "base64 of hex": base64.b64encode(NUMBER.encode().hex().encode()).decode(),
}


@pytest.mark.parametrize("form", SCATTERED.values(), ids=SCATTERED)
def test_whatever_still_holds_the_digits_is_starred_or_withheld(form):
    text = f"card: {form} (declined)"
    answer = mask(Relayed(402, {"x-card": text, "x-id": "7"}, text, (text,)))
    assert {answer.body, answer.headers["x-card"], *answer.set_cookies} <= {"", f"card: {STARS} (declined)"}
    assert (answer.status, answer.headers["x-id"]) == (402, "7")
    assert masked(Relayed(402, {}, text), OTHER_CARD, BUILTIN_PROFILES["stripe"]).body == text


@given(st.lists(st.text(st.characters(exclude_categories=["N"]), max_size=8), min_size=15, max_size=15))
def test_no_separator_hides_the_number(gaps):
    text = "".join(digit + gap for digit, gap in zip(NUMBER, [*gaps, ""], strict=True))
    assert NUMBER not in "".join(filter(str.isdigit, mask_body(text)))


@pytest.mark.parametrize("number", ["4242424242424242", "4111111111111111", "5555555555554444", NUMBER])
def test_a_number_that_repeats_itself_is_not_made_out_of_its_shown_ends(number):
    def seen(body):
        return masked(Relayed(200, {}, body), Card(number, 3, 2040, "737"), BUILTIN_PROFILES["stripe"]).body

    first, last = number[:6], number[-4:]
    shown = {"bin": first, "last4": last, "masked": f"{first}******{last}", "iin": number[:8]}
    body = json.dumps({**shown, "last_four": last, "label": f"ending in {last}", "n": 11})
    assert seen(body) == body
    assert seen("&#160;".join(number[at : at + 4] for at in range(0, 16, 4))) == ""


@given(st.randoms(use_true_random=False))
def test_an_answer_full_of_ids_with_the_bin_and_last_four_is_untouched(random):
    ids = [[random.randbytes(16).hex(), random.randrange(10**10), random.randrange(10)] for _ in range(20)]
    body = json.dumps({"bin": NUMBER[:8], "last4": NUMBER[-4:], "shown": "401288******1881", "ids": ids})
    assert mask_body(body) == body


@pytest.mark.parametrize(
    ("echoed", "shown"),
    [
        (
            '{"field":"cvv","rejectedValue":"737","status":422}',
            '{"field":"cvv","rejectedValue":"***","status":422}',
        ),
        ('{"rejected": 737, "path": "card.securityCode"}', '{"rejected": 0, "path": "card.securityCode"}'),
        ('{"cardCvv2":"737","codigo_seguranca":737}', '{"cardCvv2":"***","codigo_seguranca":0}'),
        ('{"message":"The security code 737 is wrong."}', '{"message":"The security code *** is wrong."}'),
        ('{"cvv":["737 is not valid"]}', '{"cvv":["*** is not valid"]}'),
        ('{"x":"737","door":"120"}', '{"x":"***","door":"120"}'),
        ('{"expirationMonth":"11","expiry_year":2034}', '{"expirationMonth":"**","expiry_year":0}'),
        ('{"validade":"11\\/34","dueDate":"112034"}', '{"validade":"**\\/**","dueDate":"******"}'),
        ('{"param":"exp_year","got":2034,"code":402}', '{"param":"exp_year","got":0,"code":402}'),
        ("Visa, good through 11/2034. Pay 1/2.", "Visa, good through **/****. Pay 1/2."),
        ("e=11%2F34&until=2034-11", "e=**%2F**&until=****-**"),
    ],
)
def test_the_expiry_and_cvc_are_masked_under_other_names(echoed, shown):
    answer = Relayed(200, {}, echoed)
    assert masked(answer, Card(NUMBER, 11, 2034, "737"), BUILTIN_PROFILES["stripe"]).body == shown


@pytest.mark.parametrize(
    "body",
    [
        '{"expires_in":3600,"exp":1798761600,"expiration":"2034-11-05T11:34:00Z","due_date":"05/11/2034"}',
        '{"expiry":900,"expiration":{"kind":"soon"},"installments":3,"card_value":5000}',
        '{"total":"737.00","fee":"7,37","id":"a-737b"}',
        '<p style="width:737px" data-n="737">Obrigado</p>',
    ],
)
def test_dates_amounts_and_markup_that_only_look_alike_are_untouched(body):
    assert mask_body(body) == body


@pytest.mark.parametrize("guess", ['"{}"', '"cvv {}"'])
def test_an_echoed_list_of_guesses_does_not_show_which_is_the_cvc(guess):
    body = f"[{','.join(guess.format(cvc) for cvc in range(700, 800))}]"
    assert set(json.loads(mask_body(body))) == {json.loads(guess.format("***"))}


@pytest.mark.parametrize("unit", ["4 0 ", "<", "\\", "cvv ", '"', "&#1", "34", "1/"])
def test_a_large_answer_of_near_misses_is_masked_to_its_end(unit):
    assert NUMBER not in mask_body(unit * (2**16 // len(unit)) + f" {NUMBER}")
