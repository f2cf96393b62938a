"""The excerpt that a user shares: the same quote, and nothing personal."""

import pytest

from support.pages import fixture, lines_of, order, page_of, read, row
from support.requirements import FIXTURES, outside_data
from upay3food_domain.reading.excerpt.markup import order_excerpt
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.quote import Reason

PERSONAL = ["Marina", "Flores", "01310", "123.456.789", "98765", "example.com", "campainha", "4111", "s3cr3t"]
REVEALING = order(
    items=f"<ul><li>{row('2x Açaí 500ml', 'R$ 40,00')}<p>não tocar a campainha</p><p>Obs: para Marina</p>"
    f"</li></ul>",
    rows=row("Entrega para Marina <small>Rua das Flores, 120 - 01310-100</small>", "R$ 5,00")
    + "<p>Marina Souza</p><p>CPF 123.456.789-09</p><p>(11) 98765-4321</p><p>marina@example.com</p>"
    + '<p class="user-98765432" data-token="s3cr3t">4111 1111 1111 1111</p><input value="4111">'
    '<a href="/?t=s3cr3t">Ajuda</a>',
    total="R$ 45,00",
)


def quotes(markup):
    return [figures(reading.quote) for reading in (read(markup), read(order_excerpt(page_of(markup))))]


def figures(checked):
    """A label keeps only the words that the tables know, so labels, titles and options are left out."""
    if checked is None or checked.reasons[:1] == (Reason("no_summary"),):
        return None
    quote = checked.to_dict()
    quote["items"] = [line[1:] for line in lines_of(quote)]
    return quote | {"other_fees": [fee["cents"] for fee in quote["other_fees"]], "reason_details": None}


@pytest.mark.parametrize(
    "name", ["checkout-stale-drawer", *sorted(path.stem for path in (FIXTURES / "pages").glob("*.html"))]
)
def test_an_excerpt_reads_to_the_same_quote(name):
    whole, excerpt = quotes(fixture(name))
    assert excerpt == whole


def test_excerpts_of_real_checkouts_read_to_the_same_quotes():
    paths = sorted(outside_data("checkouts").glob("*.html"))
    assert paths
    for path in paths:
        whole, excerpt = quotes(path.read_bytes())
        assert excerpt == whole, path.name


def test_personal_details_are_removed_and_the_quote_survives():
    excerpt = order_excerpt(page_of(REVEALING, "https://shop.example/checkouts/s3cr3t?key=s3cr3t"))
    assert all(detail in REVEALING for detail in PERSONAL)
    assert [detail for detail in PERSONAL if detail in excerpt] == []
    assert "check it before you share" in excerpt
    assert (read(excerpt).context, read(excerpt).quote.total_cents) == ("CHECKOUT", 4500)


@pytest.mark.parametrize(
    "shop",
    [
        "<p>Seu pedido em</p><h2>Açaí da Marina</h2>",
        '<span class="restaurant-cart-header__title">Açaí da Marina</span>',
        '<h2 class="merchant-info__title">Açaí da Marina</h2>',
    ],
)
def test_no_name_card_or_coupon_code_is_kept_and_no_shop_is_called_removed(shop):
    rows = shop + row("Entrega - Marina Souza, Vila Madalena", "R$ 5,00")
    rows += row("Gorjeta para João Souza", "R$ 2,00") + row("Cupom MARINA10", "- R$ 10,00")
    markup = order(rows=rows, total="R$ 37,00") + "<button>Fazer pedido com Visa •••• 4242</button>"
    excerpt = order_excerpt(page_of(markup, "https://www.ifood.com.br/pedido/finalizar"))
    assert [word for word in ("marina", "souza", "madalena", "joão", "4242") if word in excerpt.lower()] == []
    assert (read(excerpt).quote.valid, read(excerpt).quote.total_cents) == (True, 3700)
    assert read(excerpt).merchant is None


@pytest.mark.parametrize(
    "line",
    [
        row("Para: Marina Souza", "R$ 40,00"),
        row("2x Açaí (Obs: entregar para Marina, Rua das Flores)", "R$ 40,00"),
        row("Bolo <b>Parabéns Marina</b> x2", "R$ 40,00"),
        row("Bolo da Marina", "R$ 40,00") + "<p>Qtd: 2 | Marina</p><p>Remover (Rua das Flores)</p>",
    ],
)
def test_whatever_was_read_as_a_title_is_replaced_unless_titles_are_asked_for(line):
    markup = order(items=f"<ul><li>{line}</li></ul>")
    whole, excerpt = quotes(markup)
    assert (excerpt, excerpt["valid"]) == (whole, True)
    assert [detail for detail in PERSONAL if detail in order_excerpt(page_of(markup))] == []
    assert "Marina" in order_excerpt(page_of(markup), keep_titles=True)


def test_page_text_stays_text():
    excerpt = order_excerpt(
        page_of(order(items=row("1x &lt;script&gt;alert(1)&lt;/script&gt;", "R$ 40,00"))), keep_titles=True
    )
    assert "<script" not in excerpt
    assert read(excerpt).quote.items[0].title == "<script>alert(1)</script>"


def test_what_a_browser_measured_outranks_class_names_in_the_excerpt_too():
    plain = page_of(f'<div class="drawer__content hidden">{order()}</div>')
    measured = Page(plain.root, plain.url, plain.observed_at, measured=True)
    assert read(order_excerpt(plain)).quote is None
    assert read(order_excerpt(measured)).quote.total_cents == 4000
