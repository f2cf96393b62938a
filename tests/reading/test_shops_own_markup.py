"""Lines and rows as shops' own systems write them."""

import pytest

from support.pages import ONE_ITEM, lines_of, order, quote_of, row


def valid(markup):
    quote = quote_of(markup)
    assert quote["reasons"] == []
    return quote


@pytest.mark.parametrize(
    "remark", ["Em até 5 dias úteis", "Entrega em 2 dias", "Ganhe 30 pontos", "Você paga"]
)
@pytest.mark.parametrize(
    "line", ["<li><h4>Caneca</h4><span>2</span>{}</li>", "<div><div><a>Caneca</a><p>Qtd: 2</p></div>{}</div>"]
)
def test_an_items_price_may_stand_beside_a_remark(line, remark):
    items = f"<div>{line.format(row(remark, 'R$ 40,00'))}</div>"
    assert lines_of(valid(order(items=items))) == [("Caneca", 2, 4000)]


def test_the_days_of_a_way_to_deliver_are_no_quantity():
    option = "<ul><li><h4>Normal</h4><p>Entrega em <b>5</b> dias R$ 40,00</p></li></ul>"
    assert quote_of(order(items=option))["reasons"] == ["no_items"]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ('<li class="cart-item"><b>2</b><a>{}</a><span>R$ 40,00</span></li>', "Gift Card"),
        ('<li class="cart-item"><b>2</b><a>{}</a><span>R$ 40,00</span></li>', "Creme dental Total"),
        ("<li><h4>{}</h4><p>Qtd: 2</p><span>R$ 40,00</span></li>", "Sugestão do chef"),
        ("<li><span>2x {}</span><span>R$ 40,00</span></li>", "Combo Economia"),
        ("<li>{} <span>x 02</span><span>R$ 40,00</span></li>", "Caneca"),
        ("<li>02x {} <span>R$ 40,00</span></li>", "Caneca"),
        ("<li><b>{}</b><p>R$ 20,00 x 2 = R$ 40,00</p></li>", "Caneca"),
        ("<li><div>" + row("{}", "R$ 40,00") + row("Qty 2, azul", "R$ 20,00 each") + "</div></li>", "Caneca"),
    ],
)
def test_a_counted_line_keeps_its_title_and_quantity(line, title):
    assert lines_of(valid(order(items=f"<ul>{line.format(title)}</ul>"))) == [(title, 2, 4000)]


def test_a_lists_heading_with_its_count_and_sum_is_no_line():
    lines = "".join(
        f'<div class="line-item"><p>{title}</p>{row("Quantity", quantity)}{row("Total", price)}</div>'
        for title, quantity, price in [("Caneca", 2, "R$ 30,00"), ("Pires", 1, "R$ 10,00")]
    )
    items = f"<div>{row('3 Items', 'R$ 40,00')}{lines}</div>"
    assert lines_of(valid(order(items=items))) == [("Caneca", 2, 3000), ("Pires", 1, 1000)]


@pytest.mark.parametrize(
    "rows",
    [
        "<h4>Shipping</h4>" + row("Ground (3-5 days)", "R$ 5,00"),
        row("UPS Next Day", "R$ 5,00"),
        "<p>Adicione mais R$ 10,00 e ganhe entrega grátis</p>" + row("Entrega", "R$ 5,00"),
        row("Entrega", "R$ 5,00") + row("Embalagem", "R$ 2,00") + row("Discount code SAVE", "-R$ 2,00"),
    ],
)
def test_delivery_is_told_from_the_words_around_it(rows):
    assert valid(order(rows, "R$ 45,00"))["delivery_fee_cents"] == 500


def test_a_tax_in_running_text_is_the_next_row():
    quote = valid(f"{ONE_ITEM}<p>Subtotal: R$ 40,00 Shipping: R$ 5,00 Tax: R$ 3,00 Total: R$ 48,00</p>")
    assert (quote["delivery_fee_cents"], quote["other_fees_cents"]) == (500, 300)


def test_a_charge_repeated_for_screen_readers_counts_once_and_two_like_rows_twice():
    echoed = '<div><span class="sr-only">Tax R$ 3,00</span><span>Tax</span><span>R$ 3,00</span></div>'
    assert valid(order(echoed, "R$ 43,00"))["other_fees_cents"] == 300
    assert valid(order(f"<div>{row('Tax', 'R$ 3,00') * 2}</div>", "R$ 46,00"))["other_fees_cents"] == 600
