import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from support.prices import HOUR, Buyer, page, pix_code, quote, shop
from support.requirements import cases, outside_data
from upay3food_domain.money import Money
from upay3food_domain.prices.pix_check import check_pix
from upay3food_domain.prices.pix_code import BrokenPixCode, decode_pix

CODE = pix_code("32.98")
NORTE, SUL = shop("Açaí Norte"), shop("Açaí Sul")


@pytest.fixture(scope="module")
def real_codes():
    rows = [json.loads(line) for line in outside_data("pix.jsonl").read_text("utf-8").splitlines()]
    assert len(rows) > 20
    return rows


def test_real_codes_decode_as_recorded_however_they_are_pasted(real_codes):
    same_name = ["kind", "crc_ok", "point_of_initiation", "key", "url", "info", "recurrence_url"]
    same_name += ["amount_cents", "currency", "city", "txid"]
    for row in real_codes:
        payload = row["payload"]
        wrapped = "\r\n".join(payload[at : at + 40] for at in range(0, len(payload), 40))
        for pasted in (payload, f"  {payload} \n", f"\n\u00a0{payload}\t", wrapped):
            code = decode_pix(pasted)
            assert {name: getattr(code, name) for name in same_name} == {
                name: row[name] for name in same_name
            }
            assert (code.payee, code.recurring) == (row["name"], row["recurrence_url"] is not None)
            assert check_pix(pasted).valid == (row["crc_ok"] and row["kind"] != "not_pix")


def test_one_changed_character_anywhere_in_a_real_code_is_caught(real_codes):
    for payload in (row["payload"] for row in real_codes):
        for at, character in enumerate(payload):
            assert not check_pix(payload[:at] + ("1" if character != "1" else "7") + payload[at + 1 :]).valid


@settings(max_examples=cases(400))
@given(st.integers(0, len(CODE) - 1), st.characters(min_codepoint=32, max_codepoint=126) | st.just(""))
def test_any_changed_or_lost_character_is_caught(at, character):
    changed = CODE[:at] + character + CODE[at + 1 :]
    if changed not in (CODE, CODE[:-4] + CODE[-4:].lower()):
        assert not check_pix(changed).valid


@pytest.mark.parametrize(
    "pasted",
    [CODE.replace("Loja de", "Loja\nde"), CODE.replace("Loja de", "Loja \nde"), f"{CODE[:9]}\n   {CODE[9:]}"],
)
def test_a_code_wrapped_at_a_space_or_indented_still_decodes(pasted):
    assert decode_pix(pasted) == decode_pix(CODE)


@pytest.mark.parametrize(
    ("code", "expected", "verdict", "difference"),
    [
        (CODE, Money(3298), "same", 0),
        (CODE, Money(3297), "different", 1),
        (CODE, Money(3298, "USD"), "different", None),
        (CODE, None, "no_checkout", None),
        (pix_code(), Money(3298), "not_stated", None),
        (pix_code("0.00"), Money(3298), "not_stated", None),
        (pix_code("33"), Money(3300), "same", 0),
        (CODE.replace("Teste", "Tesle"), Money(3298), "invalid", None),
    ],
)
def test_the_amount_is_the_same_different_or_not_stated(code, expected, verdict, difference):
    check = check_pix(code, expected)
    assert (check.verdict, check.difference_cents) == (verdict, difference)
    assert check.passed == (verdict not in ("different", "invalid"))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("", "not_a_code"),
        ("https://example.com/pix", "not_a_code"),
        (CODE * 100, "not_a_code"),
        (CODE[:-9], "malformed"),
        (CODE[:-8], "malformed"),
        (CODE + CODE, "malformed"),
        (pix_code("1e3"), "malformed"),
        (pix_code("-1.00"), "malformed"),
        (CODE.replace("32.98", "92.98"), "bad_checksum"),
        (pix_code("32.98", currency="840"), "not_pix"),
    ],
)
def test_an_invalid_code_says_why(code, reason):
    assert (check_pix(code).valid, check_pix(code).reason) == (False, reason)


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("recurring", [False, True])
def test_a_code_that_authorizes_later_charges_does_not_pass_on_its_amount(dynamic, recurring):
    check = check_pix(pix_code("32.98", dynamic=dynamic, recurring=recurring), Money(3298))
    assert (check.valid, check.to_dict()["recurring"], check.passed) == (True, recurring, not recurring)


FIELDS = st.tuples(st.sampled_from([1, 26, 53, 54, 62, 80]), st.text("0123456789.br", max_size=20))
FRAMED = st.lists(FIELDS).map(lambda found: "".join(f"{n:02d}{len(value):02d}{value}" for n, value in found))


@settings(max_examples=cases(300))
@given(st.text() | FRAMED)
def test_any_text_gives_a_code_or_the_decoders_own_error(text):
    for attempt in (text, f"000201{text}63040000"):
        with suppress(BrokenPixCode):
            decode_pix(attempt)
        assert check_pix(attempt).verdict == "invalid"


class TestAgainstTheCheckout:
    def on_the_pix_page(self, buyer, minute):
        return buyer.sees(page("PIX_PAYMENT", None, minute, pix_code=CODE))

    def test_the_pix_page_is_checked_against_the_checkout_and_not_a_later_bag(self):
        buyer = Buyer()
        buyer.checkout(NORTE, quote(3199, service=99))
        buyer.bag(SUL, quote(1000), 1)
        check = self.on_the_pix_page(buyer, 2).pix
        assert (check.verdict, check.payee, check.checkout.merchant) == ("same", "Loja de Teste", NORTE)
        assert buyer.book.check_pix(CODE) == check
        assert buyer.book.check_pix(CODE, Money(1)).verdict == "different"

    def test_an_old_checkout_or_one_of_another_site_proves_nothing(self):
        buyer = Buyer()
        buyer.checkout(NORTE, quote(3298))
        buyer.sees(page("CHECKOUT", SUL, HOUR, source="other.example", quote=quote(3298)))
        assert self.on_the_pix_page(buyer, HOUR).pix.verdict == "no_checkout"

    def test_the_code_is_neither_stored_nor_reported(self):
        buyer = Buyer()
        buyer.checkout(NORTE, quote(3298))
        before = list(buyer.book.history())
        report = self.on_the_pix_page(buyer, 1)
        assert "loja@example.com" in CODE
        assert "loja@example.com" not in f"{report.to_dict()} {report!r} {decode_pix(CODE)!r}"
        assert list(buyer.book.history()) == before
