import base64
import json
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, strategies as st

from support.card_requests import ACCOUNT, CARD, NUMBER, card_request
from support.vault import TOKEN, VaultRig, profile_from
from upay3food_domain.cards.wire import Refused
from upay3food_files.profiles import BUILTIN_PROFILES

INVALID = Refused("card_fields_invalid")
SHOPIFY, STRIPE = "shopify-card-vault", "stripe"
MARCH = {**CARD, "month": 3, "year": 2040, "cvc": "007"}


def spelt(template, number):
    groups = dict(zip("ABCD", (number[at : at + 4] for at in range(0, 16, 4)), strict=True))
    for name, digits in {"N": number, **groups}.items():
        template = template.replace(f"<{name}>", digits)
    expiry = (3, 2040) if number == NUMBER else (9, 2028)
    template = template.replace("<E>", '"month":{},"year":{}'.format(*expiry))
    return template.replace("<F>", "card[exp_month]={}&card[exp_year]={}".format(*expiry))


def rig_for(profile_id, **terms):
    rig = VaultRig(card=MARCH)
    rig.authorize(profile_id, **terms)
    return rig


def send_body(rig, template, **changes):
    return rig.send(replace(rig.request(), body=spelt(template, rig.placeholder), **changes))


@pytest.mark.parametrize("profile_id", BUILTIN_PROFILES)
def test_the_processor_gets_what_the_form_would_have_sent_with_the_real_card(profile_id):
    rig = rig_for(profile_id, account=ACCOUNT)
    real = {**rig.granted, "placeholder": {"number": NUMBER, "month": "03", "year": "2040", "cvc": "007"}}
    expected = card_request(real, BUILTIN_PROFILES[profile_id].origins[0])
    assert rig.send() == TOKEN
    assert [(got.url, got.body) for got in rig.received] == [(expected.url, expected.body)]


@pytest.mark.parametrize(
    ("profile_id", "sent", "received"),
    [
        (SHOPIFY, '{ "a":1.50, "credit_card" : {"number":<N> ,<E>} }', None),
        (SHOPIFY, '{"credit\\u005fcard":{"number":"<A>\\u00a0<B>-<C> <D>","name":"Jo\\u00e3o",<E>}}', None),
        (SHOPIFY, '{"x":[{"credit_card":{"month":9}}],"month":9,"credit_card":{"number":"<N>",<E>}}', None),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>,"verification_value":""}}', None),
        (
            SHOPIFY,
            '{"credit_card":{"verification_value":123,"year":"28","month":"9","number":"<N>"}}',
            '{"credit_card":{"verification_value":"007","year":"40","month":"3","number":"<N>"}}',
        ),
        (STRIPE, "card%5Bnumber%5D=<A>+<B>%20<C>%C2%A0<D>&expand[]=a&expand[]=b&flag&<F>", None),
    ],
)
def test_types_separators_and_every_other_byte_are_kept(profile_id, sent, received):
    rig = rig_for(profile_id)
    assert send_body(rig, sent) == TOKEN
    assert rig.received[0].body == spelt(received or sent, NUMBER)


@pytest.mark.parametrize(
    ("profile_id", "body"),
    [
        (SHOPIFY, '{"credit_card":{"number":"4242424242424242","name":"<N>"}}'),
        (SHOPIFY, '{"credit_card":{"name":"<N>"}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>","name":"<A> <B> <C> <D>",<E>}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>},"<N>":1}'),
        (SHOPIFY, '{"credit_card":{"number":"<N> and more"}}'),
        (SHOPIFY, '{"credit_card":{"number":["<N>"]}}'),
        (SHOPIFY, '{"credit_card":[{"number":"<N>"}]}'),
        (SHOPIFY, '{"credit_card.number":"<N>"}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>,"number":"1"}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>,"NUMBER":"1"}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>},"credit_card":{}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>,"m\\u006fnth":2}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>","year":28,"month":{"a":1}}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>","month":1,"year":"203"}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>,"a":NaN}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>",<E>,"a":"\ud800"}}'),
        (SHOPIFY, '{"credit_card":{"number":"<N>"}'),
        pytest.param(STRIPE, "<F>&card[number]=<N>" + "&" * 10_001, id="too many fields"),
        pytest.param(SHOPIFY, "[" * 100_000, id="endless"),
        (STRIPE, "card[name]=<N>"),
        (STRIPE, "<F>&card[number]=<N>&card[name]=<A>%2520<B>%2520<C>%2520<D>"),
        (STRIPE, "<F>&card[number]=<N>&card%5Bnumber%5D=1"),
        (STRIPE, "<F>&card[number]=<N>&card[number][]=1"),
        (STRIPE, "<F>&card[number]=<N>&a=1;card[number]=1"),
        (STRIPE, "<F>&card[number]=<N>&payment_method_data[card][number]=1"),
        (STRIPE, "<F>&card[name]=x;card[number]=<N>"),
    ],
)
def test_a_misplaced_doubled_or_malformed_card_gets_nothing_substituted(profile_id, body):
    rig = rig_for(profile_id)
    assert send_body(rig, body) == INVALID
    assert rig.received == []
    assert rig.send() == TOKEN


def test_a_placeholder_in_the_address_a_header_or_base64_is_refused():
    rig = rig_for(STRIPE)
    request = rig.request()
    assert rig.send(replace(request, url=f"{request.url}?n={rig.placeholder}")) == INVALID
    assert rig.send(replace(request, headers={**request.headers, "accept": rig.placeholder})) == INVALID
    assert rig.send(rig.request(name=base64.b64encode(rig.placeholder.encode()).decode())) == INVALID
    assert rig.received == []


@pytest.mark.parametrize(
    ("headers", "answer"),
    [
        ({"Content-Type": 'Application/JSON; charset="UTF-8"'}, TOKEN),
        ({"content-type": "text/plain;charset=utf-8"}, TOKEN),
        ({"content-type": "application/json; charset=utf-16"}, INVALID),
        ({"content-type": "application/json; charset=utf-8; charset=iso-8859-1"}, INVALID),
        ({"content-type": "application/x-www-form-urlencoded"}, INVALID),
        ({"content-type": "application/json", "Content-Type": "text/plain"}, INVALID),
        ({"accept": "a\r\nhost: evil.example"}, INVALID),
    ],
)
def test_the_processor_must_read_the_body_as_the_relay_did(headers, answer):
    rig = rig_for(SHOPIFY)
    assert rig.send(replace(rig.request(), headers=headers)) == answer


@pytest.mark.parametrize(("profile_id", "names"), [(SHOPIFY, []), (STRIPE, ["origin"])])
def test_only_the_profiles_headers_reach_the_processor(profile_id, names):
    rig = rig_for(profile_id)
    headers = dict.fromkeys(["Origin", "host", "cookie", "authorization", "x-http-method-override"], "x")
    rig.send(replace(rig.request(), headers=headers))
    assert sorted(rig.received[0].headers) == ["content-type", *names]


@pytest.mark.parametrize("profile_id", BUILTIN_PROFILES)
@pytest.mark.parametrize("other", ["pk_other", f"{ACCOUNT}2", ""])
def test_another_account_is_refused_only_when_one_is_pinned(profile_id, other):
    rig = rig_for(profile_id, account=ACCOUNT)
    assert rig.send(rig.request(account=other)) == Refused("merchant_mismatch")
    rig.authorize(profile_id)
    assert rig.send(rig.request(account=other)) == TOKEN


@pytest.mark.parametrize("profile_id", [SHOPIFY, STRIPE, "mercado-pago", "pagarme", "recurly"])
def test_the_query_and_the_body_cannot_name_different_accounts(profile_id):
    rig = rig_for(profile_id, account=ACCOUNT)
    request, name = rig.request(), BUILTIN_PROFILES[profile_id].account[0]
    if "?" in request.url:
        other = replace(request, body=json.dumps({**json.loads(request.body), name: "pk_other"}))
    else:
        other = replace(request, url=f"{request.url}?{name}=pk_other")
    assert [rig.send(other), rig.send(request)] == [Refused("merchant_mismatch"), TOKEN]


@pytest.mark.parametrize("more", ["&key=b", "&a=1;key=b", "&key[]=b", "&_stripe_account=acct_b"])
def test_a_second_account_beside_the_pinned_one_is_refused(more):
    rig = rig_for(STRIPE, account=ACCOUNT)
    request = rig.request()
    assert isinstance(rig.send(replace(request, body=request.body + more)), Refused)
    assert rig.received == []


def test_an_owners_profile_can_carry_the_card_in_a_query_and_the_account_in_a_header():
    fields = {"number": "data[number]", "month": "data[month]", "year": "data[year]", "cvc": "data[cvv]"}
    profile = {"id": "own", "origins": ["https://pay.example"], "paths": ["/token"], "encoding": "query"}
    profile |= {"cards": [fields], "extra_headers": ["authorization"], "account": ["header:Authorization"]}
    rig = VaultRig(profiles=[profile_from(profile)])
    granted = rig.authorize("own", account=ACCOUNT)
    request = replace(card_request({**granted, "profile_id": STRIPE}, ""), profile_id="own", method="GET")
    url = "https://pay.example/token?data[number]={}&data[cvv]={}&data[month]={}&data[year]={}"
    request = replace(request, url=url.format(rig.placeholder, 123, "01", 2030), body="")
    assert rig.send(request) == Refused("merchant_mismatch")
    assert rig.send(replace(request, headers={"authorization": f"Bearer {ACCOUNT}"})) == TOKEN
    assert rig.received[0].url == url.format(NUMBER, CARD["cvc"], 11, CARD["year"])


JSON_VALUES = st.recursive(
    st.none() | st.integers() | st.text('ab"\\{}[],: é', max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["number", '"', ""]), inner),
    max_leaves=8,
)


@given(JSON_VALUES, JSON_VALUES, st.booleans())
def test_whatever_surrounds_the_number_in_json_is_untouched(before, inside, indented):
    def body(number):
        fields = {
            "a": before,
            "credit_card": {"b": inside, "number": number, "month": 3, "year": 2040},
            "z": before,
        }
        return json.dumps(fields, indent=indented or None)

    rig = rig_for(SHOPIFY)
    assert send_body(rig, body("<N>")) == TOKEN
    assert rig.received[0].body == body(NUMBER)


@given(st.sampled_from([SHOPIFY, STRIPE]), st.integers(0, 200), st.text('"\\{}[],:&=;%+ 0ea²', max_size=5))
def test_any_damage_to_a_body_is_refused_or_leaves_the_card_in_its_own_field(profile_id, at, damage):
    rig = rig_for(profile_id)
    body = rig.request().body
    if send_body(rig, body[:at] + damage + body[at:]) != INVALID:
        got = rig.received[0].body
        fields = json.loads(got)["credit_card"] if profile_id == SHOPIFY else dict(parse_qsl(got))
        number = fields.pop("number" if profile_id == SHOPIFY else "card[number]")
        assert "".join(filter(str.isdecimal, number)) == NUMBER
        assert NUMBER not in urlencode(fields)
