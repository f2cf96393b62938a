"""One order, two açaís and a water, in the less tidy ways that shops write it."""

import pytest

from support.pages import lines_of, page_of, quote_of, row
from upay3food_domain.reading.excerpt.markup import order_excerpt

FEE = row("Frete", "R$ 5,00")
SUBTOTAL, TOTAL = row("Subtotal", "R$ 50,00"), row("Total", "R$ 55,00")
SUMMARY = f"<div class=sum>{SUBTOTAL}{FEE}{TOTAL}</div>"
ITEMS = f"<ul><li>{row('2x Açaí', 'R$ 40,00')}</li><li>{row('1x Água', 'R$ 10,00')}</li></ul>"


def assert_reads_as_the_order(markup):
    quote = quote_of(markup)
    assert (quote["reasons"], quote["total_cents"]) == ([], 5500)
    assert lines_of(quote) == [("Açaí", 2, 4000), ("Água", 1, 1000)]
    assert lines_of(quote_of(order_excerpt(page_of(markup), keep_titles=True))) == lines_of(quote)


LINES = {
    "iFood's narrow bag": (
        "<div>{}</div>",
        "<div class=cart-item><span class=cart-item__information__title>{n}x {title}</span><div>"
        "<span>{total}</span>"
        "<span class=cart-item__pricing--original>R$ 99,00</span></div><i class=cart-item__tag>Vegano</i>"
        "</div>",
    ),
    "a complement built like its item": (
        "<div>{}</div>",
        f"<div>{row('{n}x {title}', '{total}')}{row('1x Granola', 'R$ 2,00')}</div>",
    ),
    "a complement beside the title": (
        "<div>{}</div>",
        "<div><div><p>{n}x {title}</p><p>Mel R$ 2,00</p></div><b>{total}</b></div>",
    ),
    "a title in a row of its own": (
        "<table>{}</table>",
        "<tr><td>{title}<tr><td>Qty: {n}<td>{unit}<td>{total}",
    ),
    "a stock code first": ("<table>{}</table>", "<tr><td>AB-123<td><a>{title}</a><td>{n}<td>{total}"),
    "a numbered table": (
        "<table><tr><th>#<th>Produto<th>Qtd<th>Valor{}</table>",
        "<tr><td>7<td>{title}<td>{n}<td>{total}",
    ),
    "a flat grid": (
        "<div><b>Produto</b><b>Preço</b><b>Qtd</b><b>Total</b>{}</div>",
        "<p>{title}<p>{unit}<p>{n}<p>{total}",
    ),
    "only a price each": ("<div>{}</div>", "<div><a>{title}</a><p>Quantity: {n}</p><p>{unit} each</p></div>"),
    "units in words": ("<ul>{}</ul>", "<li><h4>{title}</h4><p>{n} unidade(s)</p><b>{total}</b>"),
    "items in words": ("<ul>{}</ul>", "<li><h4>{title}</h4><p>{n} itens</p><b>{total}</b>"),
    "a Pix price too": (
        "<ul>{}</ul>",
        "<li><h4>{title}</h4><input value={n}><p>{total}</p><p><b>R$ 9,00</b> no Pix</p>",
    ),
    "a former price by its class": (
        "<ul>{}</ul>",
        "<li>{n}x {title} <i class=old-price>R$ 90,00</i> <b>{total}</b>",
    ),
    "a sole price by that class": (
        "<ul>{}</ul>",
        "<li><p>{n}x {title}</p><i class=original-price>{total}</i><p>a<p>b<p>c<p>d",
    ),
    "labelled cells": (
        "<div>{}</div>",
        f"<div><h4>{{title}}</h4>{row('Web price', '{unit}')}{row('Qty', '{n}')}"
        f"{row('Extended', '{total}')}</div>",
    ),
    "a seller's group": ("<ul><li><h3>Loja Sol</h3><ul>{}</ul></li></ul>", "<li>{n}x {title} <b>{total}</b>"),
    "a layout's item": ("<div class=grid-item>{}</div>", "<div>{n}x {title} <b>{total}</b></div>"),
    "a heading with the sum": (
        "<div><p>Loja Sol</p><b>R$ 50,00</b><div>{}</div></div>",
        "<div>{n}x {title} <b>{total}</b></div>",
    ),
    "an offer with a plus": (
        "<div>{}<div>Brownie <b>R$ 9,00</b><button>+</button></div></div>",
        "<div>{n}x {title} <b>{total}</b></div>",
    ),
}


@pytest.mark.parametrize("way", LINES)
def test_item_lines(way):
    box, line = LINES[way]
    first = line.format(title="Açaí", n=2, unit="R$ 20,00", total="R$ 40,00")
    second = line.format(title="Água", n=1, unit="R$ 10,00", total="R$ 10,00")
    assert_reads_as_the_order(box.format(first + second) + SUMMARY)


OPTIONS = "<label><input type=radio checked>Padrão <b>R$ 5,00</b></label><label><input type=radio>Rápida "
"<b>R$ 8,00</b></label>"
ROWS = {
    "a tooltip": SUBTOTAL + row("Taxa de serviço <i>Pedidos até R$ 25,00 pagam mais.</i>", "R$ 5,00") + TOTAL,
    "a sentence on the fee": f"{SUBTOTAL}{FEE}<p>Shipping is calculated by weight.</p>{TOTAL}",
    "a calculator beside the fee": f"{SUBTOTAL}{FEE}<p>Entrega: 30-40 min</p><a>Calcular frete</a>{TOTAL}",
    "options and their row": f"{SUBTOTAL}<div>{OPTIONS}</div>{FEE}{TOTAL}",
    "free delivery as a discount": SUBTOTAL
    + row("Frete", "R$ 9,00")
    + row("Entrega grátis", "- R$ 4,00")
    + TOTAL,
    "a fee with its terms": SUBTOTAL + row("Frete <small>Grátis acima de R$ 99</small>", "R$ 5,00") + TOTAL,
    "an echo for screen readers": f"{SUBTOTAL}{FEE}<span>Frete R$ 5,00</span>{TOTAL}",
    "a total as the heading": f"<div><h3>Order Total</h3>{SUBTOTAL}{FEE}</div>{TOTAL}",
    "a stacked total": f"{SUBTOTAL}{FEE}<h3>Total</h3><p>Impostos inclusos</p><h2>R$ 55,00</h2>",
    "a count of items": row("Total de itens", "3") + SUBTOTAL + FEE + TOTAL,
    "a total before the grand total": row("Cart Total", "R$ 50,00") + FEE + row("Grand Total", "R$ 55,00"),
    "a saving above the subtotal": row("Preço cheio", "R$ 70,00")
    + row("Desconto", "-R$ 20,00")
    + SUBTOTAL
    + FEE
    + TOTAL,
    "an offer below the total": SUBTOTAL + FEE + TOTAL + row("Desconto no Pix", "R$ 5,00"),
    "pictures in the labels": SUBTOTAL + row("🛵 Entrega", "R$ 5,00") + row("💰 Total", "R$ 55,00"),
}


@pytest.mark.parametrize("way", ROWS)
def test_summary_rows(way):
    assert_reads_as_the_order(f"{ITEMS}<div>{ROWS[way]}</div>")


def test_a_dialog_that_confirms_the_total_uses_the_items_beneath_it():
    assert_reads_as_the_order(f"<main inert>{ITEMS}</main><div role=dialog>{SUMMARY}</div>")


def test_a_way_to_pay_is_no_item():
    assert quote_of(row("Cartão de crédito", "R$ 50,00") + SUMMARY)["reasons"] == ["no_items"]
