"""A currency is read or unknown, and amounts are in its minor units."""

import pytest

from support.pages import checkout, quote_of, verdict

SHOP = "https://shop.example/checkout"


def priced(form, *, beside="", extra=(), **page):
    subtotal, shipping, total = (form.format(number) for number in (350, 50, 400))
    rows = [("Subtotal", subtotal), ("Shipping", shipping), *extra, ("Total", f"{beside} {total}")]
    return checkout(*rows, price=subtotal, **page)


@pytest.mark.parametrize(
    ("form", "currency", "cents"),
    [
        ("E£{}.00", "EGP", 40000),
        ("<b>{}.00</b> €", "EUR", 40000),
        ("£{}", "GBP", 40000),
        ("CA${}", "CAD", 40000),
        ("Can ${}.00", "CAD", 40000),
        ("NT${}", "TWD", 40000),
        ("₹{}", "INR", 40000),
        ("{},00 zł", "PLN", 40000),
        ("₩{}", "KRW", 400),
        ("KWD {}.000", "KWD", 400000),
        ("{} CHF", "CHF", 40000),
    ],
)
def test_a_sign_that_one_currency_has_needs_no_other_evidence(form, currency, cents):
    assert verdict(priced(form)) == ("itemised", currency, cents)
    assert "currency" not in quote_of(priced(form))["assumed"]


@pytest.mark.parametrize(
    ("markup", "url", "currency"),
    [
        (priced("${}", beside="<abbr>CAD</abbr>"), SHOP, "CAD"),
        (priced("${}", after="<p>All prices are in Australian dollars.</p>"), SHOP, "AUD"),
        (priced("${}", before='<meta itemprop="priceCurrency" content="NZD">'), SHOP, "NZD"),
        (priced("${}", lang="en-CA"), SHOP, "CAD"),
        (priced("${}", lang="en-US"), "https://shop.com.au/checkout", "AUD"),
        (priced("${}"), "https://shop.example/en_ca/checkout", "CAD"),
        (priced("${}", lang="en-CA", beside="USD"), "https://shop.ca/checkout", "USD"),
        (priced("¥{}", lang="ja"), SHOP, "JPY"),
        (priced("¥{}"), "https://shop.cn/checkout", "CNY"),
        (priced("{} kr"), "https://shop.se/checkout", "SEK"),
        (priced("£{}", lang="en-EG"), SHOP, "EGP"),
    ],
)
def test_the_page_settles_a_sign_that_several_share(markup, url, currency):
    quote = quote_of(markup, url)
    assert (quote["valid"], quote["currency"], "currency" in quote["assumed"]) == (True, currency, False)


@pytest.mark.parametrize(
    ("markup", "url", "currency"),
    [
        (priced("${}"), SHOP, "USD"),
        (priced("${}", lang="en-US"), SHOP, "USD"),
        (priced("${}"), "https://shop.co/checkout", "USD"),
        (priced("${}", extra=[("HST", "$0")]), SHOP, "CAD"),
        (priced("$ {},00"), "https://loja.com.br/checkout", "BRL"),
        (priced("$ {}.00"), "https://loja.com.br/checkout", "USD"),
    ],
)
def test_with_no_evidence_a_dollar_is_marked_as_assumed(markup, url, currency):
    quote = quote_of(markup, url)
    assert (quote["valid"], quote["currency"], "currency" in quote["assumed"]) == (True, currency, True)


@pytest.mark.parametrize(
    ("markup", "url", "reason"),
    [
        (
            priced("${}", beside="<abbr>USD</abbr>", after="<p>Prices are in CAD</p>"),
            SHOP,
            "ambiguous_currency",
        ),
        (priced("${}", lang="en-CA"), "https://shop.com.au/checkout", "ambiguous_currency"),
        (priced("¥{}"), SHOP, "ambiguous_currency"),
        (priced("${}", extra=[("GST", "$0")]), SHOP, "unknown_currency"),
        (priced("${}", before="<address>1 Main St<br>Canada</address>"), SHOP, "unknown_currency"),
        (priced("Ƶ{}.00"), SHOP, "unknown_currency"),
        (priced("{}.00"), SHOP, "unknown_currency"),
    ],
)
def test_evidence_that_conflicts_or_is_missing_is_a_refusal(markup, url, reason):
    assert verdict(markup, url) == [reason]


def test_a_price_shown_in_a_second_currency_for_convenience_is_not_the_charge():
    both = priced("<b>{0}.00 €</b> <small>({0}.99 лв.)</small>")
    assert verdict(both, "https://shop.bg/checkout") == ("itemised", "EUR", 40000)


def test_a_total_with_a_fraction_of_a_minor_unit_is_no_charge():
    assert "ambiguous_amount" in verdict(checkout(("Total", "¥400.50"), items="", lang="ja"))
