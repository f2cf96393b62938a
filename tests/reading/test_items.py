"""Item lines: their titles, quantities and totals, and what only looks like one."""

import pytest

from support.pages import ONE_ITEM, lines_of, order, quote_of, row

PRICE = "<span>R$ 40,00</span>"
WRAPPERS = {
    "list": ("<ul>", "<li>{}</li>", "</ul>"),
    "plain": ("<div>", "<div>{}</div>", "</div>"),
    "bare": ("", "<div>{}</div>", ""),
}


def lines(items, subtotal="R$ 40,00"):
    quote = quote_of(order(total=subtotal, items=items, subtotal=subtotal))
    assert quote["reasons"] == [], quote["items"]
    return lines_of(quote)


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize(
    "line",
    [
        *(f"<span>{title}</span>{PRICE}" for title in (
            "2x Açaí 500ml", "2 x Açaí 500ml", "2× Açaí 500ml", "2 un. Açaí 500ml", "Açaí 500ml x2",
            "Açaí 500ml × 2",
            "<b>2x</b> Açaí 500ml", "2x Açaí <b>500ml</b>", "Açaí 500ml <b>×&nbsp;2</b>",
            "2<!-- -->x <!-- -->Açaí 500ml")),
        "2x Açaí 500ml R$ 40,00", "2x Açaí 500ml - R$ 40,00", f"<i>2</i><p>Açaí 500ml</p>{PRICE}",
        f"<span>2</span><span>x</span><p>Açaí 500ml</p>{PRICE}", f"<i>x2</i><p>Açaí 500ml</p>{PRICE}",
        f"<p>Açaí 500ml</p><p>Qty: 2</p>{PRICE}", f"<p>Açaí 500ml</p><p>Quantidade: <b>2</b></p>{PRICE}",
        f"<p>Açaí 500ml</p><p>2 un.</p>{PRICE}", f"<p>Açaí 500ml</p><input type=number value=2>{PRICE}",
        f"<p>Açaí 500ml</p><select><option>1<option selected>2</select>{PRICE}",
        f"<div><p>Açaí 500ml</p>{PRICE}</div><div><button>-</button><span>2</span><button>+</button></div>",
        f"<p>Açaí 500ml</p><button></button><span>2</span><button></button>{PRICE}",
        f"<p>Açaí 500ml</p><span>-</span><span>2</span><span>+</span>{PRICE}",
        "<p>2x Açaí 500ml</p><span>R$ 20,00</span>", "<p>Açaí 500ml</p><span>2 x R$ 20,00</span>",
        f"<p>Açaí 500ml</p><span>2x R$ 20,00</span>{PRICE}",
        f"<p>2x Açaí 500ml</p>{PRICE}<small>R$ 20,00 cada</small>",
        f"<div><p>2x Açaí 500ml</p><p>R$ 20,00</p></div>{PRICE}",
        f"<p>2x Açaí 500ml</p><s>R$ 50,00</s>{PRICE}",
        "<p>2x Açaí 500ml</p><p>De R$ 50,00 por R$ 40,00</p>",
        "<p>2x Açaí 500ml</p><p>R$ 59,90/kg R$ 40,00</p>",
        f"<p>2x Açaí 500ml</p><p>Preço R$ 20,00</p><p>Subtotal {PRICE}</p>",
        f"<p>2x Açaí 500ml</p><p>Total: {PRICE}</p>", f"<i>Item promocional</i><p>2x Açaí 500ml</p>{PRICE}",
        f"<div><p>2x Açaí 500ml</p>{PRICE}</div><p>1x Granola, 3x Morango</p><p>Obs: troco para R$ 50,00</p>",
        f"<div><p>2x Açaí 500ml</p>{PRICE}</div><div><p>Granola</p><span>+ R$ 2,00</span></div>",
        f"<div><p>2x Açaí 500ml</p>{PRICE}</div><ul><li><b>3x</b> Granola <span>R$ 2,00</span></li></ul>",
        f"<div><p>2x Açaí 500ml</p>{PRICE}</div><p>1x Granola (R$ 2,00)</p><button>Remover</button>",
        f"<p>2x Açaí 500ml</p>{PRICE}<p>3x Granola R$ 2,00</p>",
        f"<div><p>2x Açaí 500ml</p>{PRICE}</div><p>sem troco, levo R$ 100,00</p>",
    ],
)  # fmt: skip
def test_a_line_is_read_in_any_markup(line, wrapper):
    before, around, after = WRAPPERS[wrapper]
    assert lines(before + around.format(line) + after) == [("Açaí 500ml", 2, 4000)]
    twice = around.format(line) + around.format(line.replace("Açaí", "Suco"))
    assert lines(before + twice + after, "R$ 80,00") == [("Açaí 500ml", 2, 4000), ("Suco 500ml", 2, 4000)]


@pytest.mark.parametrize(
    "title",
    ["Açaí + 2x Morango 300ml", "2 Peças Anel Prata", "12X14 Canvas Frame", "6x350ml Cerveja", "Frame 8 x 10",
     "X-Burger", "2 X-Salada", "Produto 1", "Cerveja 269ml com 15un", "Total Care Shampoo",
     "Sacola ecológica",
     "Combo Frete Grátis", "Free Range Eggs", "寿司"],
)  # fmt: skip
def test_numbers_and_labels_in_a_title_are_only_its_words(title):
    assert lines(f"<ul><li>{row(title, 'R$ 40,00')}</li></ul>") == [(title, 1, 4000)]


@pytest.mark.parametrize(
    "detail",
    [
        "<p>8.5</p>",
        "<p>9</p>",
        "<p>Tamanho: <b>8</b></p>",
        "<ul><li><b>2x</b> Morango</li></ul>",
        "<p>2x Morango</p>",
    ],
)
def test_a_size_or_a_topping_is_no_quantity(detail):
    assert lines(f"<ul><li><div><p>Wallabee</p>{detail}</div>{PRICE}</li></ul>") == [("Wallabee", 1, 4000)]


@pytest.mark.parametrize(
    "items",
    [
        "<dl><dt>2x Açaí<dd>R$ 30,00<dt>Água<dd>R$ 10,00</dl>",
        "<p>2x Açaí R$ 30,00<br>Água R$ 10,00</p>",
        "<h2>Seu pedido</h2><span>2x Açaí</span><span>R$ 30,00</span><span>Água</span><span>R$ 10,00</span>",
        row("2x Açaí", "R$ 30,00") + row("Água", "R$ 10,00"),
        f"<div><h3>Copos</h3>{row('2x Açaí', 'R$ 30,00')}</div><div><h3>Bebidas</h3>"
        f"{row('1x Água', 'R$ 10,00')}</div>",
        "<table><tr><th>Produto<th>Qtd<th>Preço<th>Subtotal<tr><td>Açaí<td>2<td>R$ 15,00<td>R$ 30,00<tr>"
        "<td>Água<td>1<td>R$ 10,00<td>R$ 10,00</table>",
        "<table><tr><td>2x Açaí<td>R$ 30,00<tr><td>+ Granola<td>R$ 3,00<tr><td>1x Água<td>R$ 10,00</table>",
    ],
)  # fmt: skip
def test_lines_are_told_apart_in_any_layout(items):
    assert lines(items) == [("Açaí", 2, 3000), ("Água", 1, 1000)]


@pytest.mark.parametrize(
    "decoy",
    [
        f"<h3>Peça também</h3><ul><li>{row('Brownie', 'R$ 9,00')}</li></ul>",
        f"<div><h3>You may also like</h3><ul><li>{row('2x Brownie', 'R$ 9,00')}</li></ul></div>",
        f"<ul><li>{row('Brownie', 'R$ 9,00')}<button>Adicionar</button></li></ul>",
        f"<ul><li><a href='?prato=1'>{row('Brownie', 'R$ 9,00')}</a></li></ul>",
        f"<ul class=upsell><li>{row('Brownie', 'R$ 9,00')}</li></ul>",
        f"<ul><li hidden>{row('1x Brownie', 'R$ 9,00')}</li></ul>",
        "<ul><li><input type=radio checked> Cartão <b>R$ 40,00</b></li></ul>",
        "<p>Pedido mínimo R$ 20,00</p>", "<p>2x de R$ 20,00 sem juros</p>",
        "<select><option>1x R$ 40,00<option>2x R$ 20,00</select>", row("Saldo da carteira", "R$ 12,00"),
    ],
)  # fmt: skip
def test_cards_and_suggestions_are_never_items(decoy):
    assert lines(ONE_ITEM + decoy) == [("Açaí 500ml", 2, 4000)]
    assert lines(f"<div>{decoy}</div>{ONE_ITEM}") == [("Açaí 500ml", 2, 4000)]


def test_a_card_does_not_stand_in_for_missing_items():
    card = f"<a class=dish-card>{row('Açaí 500ml', 'R$ 40,00')}</a>"
    assert quote_of(card + order(items=""))["reasons"] == ["no_items"]


@pytest.mark.parametrize(
    "item", [ONE_ITEM, "<ul><li><p>Açaí 500ml</p><input value=2><p>R$ 40,00</p></li></ul>"]
)
def test_items_may_follow_the_rows_or_stand_between_them(item):
    between = order(item + row("Frete", "R$ 5,00"), "R$ 45,00", items="")
    for markup in (between, order(items="") + item, f"<main>{item}</main><aside>{order(items='')}</aside>"):
        quote = quote_of(markup)
        assert (quote["reasons"], lines_of(quote)) == ([], [("Açaí 500ml", 2, 4000)])


def test_a_promotion_on_the_first_unit_leaves_a_total_that_is_no_multiple():
    assert lines(row("3x Açaí", "R$ 40,00")) == [("Açaí", 3, 4000)]


def test_a_gift_is_a_line_worth_nothing():
    assert lines(row("2x Açaí", "R$ 40,00") + row("1x Colher", "Grátis"))[1] == ("Colher", 1, 0)


def test_unit_prices_and_line_totals_are_never_mixed_to_fit():
    items = row("2x Açaí", "R$ 10,00") + row("2x Suco", "R$ 20,00")
    assert quote_of(order(items=items))["reasons"] == ["items_mismatch"]


def test_a_price_that_is_called_the_lines_total_is_never_taken_for_one_units():
    assert lines("<ul><li><p>2x Açaí</p><p>Preço: R$ 20,00</p></li></ul>") == [("Açaí", 2, 4000)]
    items = "<ul><li><p>2x Açaí</p><p>Total: R$ 20,00</p></li></ul>"
    assert quote_of(order(items=items))["reasons"] == ["items_mismatch"]


def test_what_is_priced_inside_an_uncounted_line_is_its_complement():
    items = f"<ul><li>{row('Açaí', 'R$ 40,00')}<p>Granola <b>R$ 2,00</b></p></li></ul>"
    assert lines(items) == [("Açaí", 1, 4000)]


def test_a_line_is_never_left_out_to_fit():
    items = row("2x Açaí", "R$ 40,00") + row("Suco", "R$ 7,00")
    assert quote_of(order(items=items))["reason_details"] == [
        {"code": "items_mismatch", "items_cents": 4700, "subtotal_cents": 4000, "difference_cents": -700}
    ]
