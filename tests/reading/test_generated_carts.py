"""Generated carts in varied markup read back exactly, and no page makes the reader fail."""

from dataclasses import dataclass, replace
from html import escape

from hypothesis import given, seed, settings, strategies as st

from support.pages import lines_of, page_of, quote_of, read
from support.requirements import cases
from upay3food_domain.reading.excerpt.markup import order_excerpt

TITLES = [
    "Açaí 500ml",
    "Açaí + 2x Morango 300ml",
    "2 Peças de Sushi",
    "X-Burger",
    "Água c/ gás 1,5L",
    "Pão & Cia",
]
AMOUNTS = [
    "R$ {grouped},{cents}", "R$&nbsp;{whole},{cents}", "R${grouped},{cents}", "R$ <!-- -->{grouped},{cents}",
    "<span>R$</span> {grouped},{cents}", "<span><i>R$</i><i>{grouped}</i><sup>{cents}</sup></span>",
    "<b><span>R$</span><span>{grouped}</span><span>,{cents}</span></b>",
]  # fmt: skip
ROWS = [
    ("<div>{}</div>", "<div><span>{}</span><span>{}</span></div>"),
    ("<table>{}</table>", "<tr><th>{}</th><td></td><td>{}</td></tr>"),
    ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    ("<ul>{}</ul>", "<li>{}: <strong>{}</strong></li>"),
    ("<div>{}</div>", "<div><div><p>{}</p></div><div><div>{}</div></div></div>"),
]
LINES = [
    (
        "<ul>{}</ul>",
        "<li><span>{n}x {title}</span><span>{price}</span><p>1x Granola</p><button>Remover</button></li>",
    ),
    ("<table>{}</table>", "<tr><td>{title} <b>× {n}</b></td><td>{price}</td></tr>"),
    (
        "<div>{}</div>",
        "<div><h3>{title}</h3><input type=number value={n}><p><s>R$ 999,00</s> {price}</p></div>",
    ),
    (
        "<div>{}</div>",
        "<div><span>{n}</span><div><p>{title}</p><p>Obs: sem gelo</p></div><div>{price}</div></div>",
    ),
    ("<ol>{}</ol>", "<li><div><a>{title}</a>{price}</div><p>Qtd: {n}</p><p>Bacon <i>+ R$ 3,00</i></p></li>"),
]
PANELS = [
    "<aside>{items}{rows}</aside>",
    "<aside>{rows}{items}</aside>",
    "<main><div>{items}</div></main><aside><h2>Resumo do pedido</h2>{rows}</aside>",
]
DECOYS = [
    "",
    "<header><p>Frete grátis a partir de R$ 249</p><button>R$ 12,00</button></header>",
    "<aside hidden><p>1x Velho R$ 9,00</p><p>Subtotal R$ 9,00</p><p>Total R$ 9,00</p></aside>",
    "<section><h2>Peça também</h2><ul><li><p>Brownie</p><p>R$ 9,00</p></li></ul></section>",
]
LABELS = {
    "subtotal_cents": "Subtotal",
    "delivery_fee_cents": "Taxa de entrega",
    "service_fee_cents": "Taxa de serviço",
    "other_fees_cents": "Embalagem",
    "discount_cents": "Cupom",
    "total_cents": "Total",
}


@dataclass(frozen=True)
class Cart:
    items: list
    figures: dict
    look: tuple

    def markup(self):
        amount, (rows_box, row), (lines_box, line), panel, decoy, sign = self.look

        def written(value):
            whole, cents = divmod(value, 100)
            return amount.format(whole=whole, grouped=f"{whole:,}".replace(",", "."), cents=f"{cents:02d}")

        items = [
            line.format(title=escape(title), n=n, price=written(cents)) for title, n, cents in self.items
        ]
        rows = [
            row.format(LABELS[key], sign * (key == "discount_cents") + written(cents) if cents else "Grátis")
            for key, cents in self.figures.items()
        ]
        return decoy + panel.format(
            items=lines_box.format("".join(items)), rows=rows_box.format("".join(rows))
        )


@st.composite
def carts(draw):
    line = st.tuples(st.sampled_from(TITLES), st.integers(1, 12), st.integers(100, 250_000))
    items = draw(st.lists(line, min_size=1, max_size=5))
    subtotal = sum(cents for _, _, cents in items)
    optional = {
        "delivery_fee_cents": st.integers(0, 3000),
        "service_fee_cents": st.integers(2, 500),
        "other_fees_cents": st.integers(2, 900),
        "discount_cents": st.integers(2, subtotal - 2),
    }
    rows = draw(st.fixed_dictionaries({}, optional=optional))
    total = subtotal + sum(rows.values()) - 2 * rows.get("discount_cents", 0)
    look = tuple(
        draw(st.sampled_from(ways)) for ways in (AMOUNTS, ROWS, LINES, PANELS, DECOYS, ["", "- ", "−"])
    )
    return Cart(items, {"subtotal_cents": subtotal, **rows, "total_cents": total}, look)


@seed(1)
@settings(max_examples=cases(300))
@given(carts())
def test_a_cart_reads_back_exactly_and_so_does_its_excerpt(cart):
    quote = quote_of(cart.markup())
    assert lines_of(quote) == cart.items
    assert {key: quote[key] for key in LABELS} == dict.fromkeys(LABELS, 0) | cart.figures
    assert quote["valid"]
    excerpt = quote_of(order_excerpt(page_of(cart.markup())))
    assert excerpt | {"items": None} == quote | {"items": None}
    assert [line[1:] for line in lines_of(excerpt)] == [line[1:] for line in cart.items]


@seed(2)
@settings(max_examples=cases(100))
@given(carts(), st.sampled_from([1, -1]))
def test_a_cent_more_or_less_on_any_counted_amount_makes_it_invalid(cart, cent):
    for key, cents in cart.figures.items():
        changed = replace(cart, figures=cart.figures | {key: abs(cents + cent)})
        assert "total_mismatch" in quote_of(changed.markup())["reasons"]
    for place, (title, quantity, cents) in enumerate(cart.items):
        items = [*cart.items[:place], (title, quantity, cents + cent), *cart.items[place + 1 :]]
        assert quote_of(replace(cart, items=items).markup())["reasons"] == ["items_mismatch"]


FRAGMENTS = (  # noqa: SIM905
    "<div>|<span>|<li>|<table>|<tr>|<td>|<dt>|<dd>|<s>|<sup>|<button>|<h2>|<br>|<label>|</div>|</span>|</li>"
    "|</table>|</button>|<input type=radio>|<input type=radio checked>|<input value=2>|<input value=0>"
    "|<div aria-hidden=true>|<div role=dialog>|<div inert>|<i role=radio></i>|<div class=dish__container>"
    "|<a class=dish-card href='?prato=1'>|<select><option>R$ 3,00</select>|Subtotal|Total|Total a pagar|Frete"
    "|Cupom|Açaí|2x|2|50|,|-|+|Grátis|R$|$|R$ 5,00|R$ 10,00|5,00|A calcular|Fazer pedido|Adicionar"
    "|Peça também|Seu pedido em|Destaques|<p>Subtotal R$ 5,00</p>|<p>Total R$ 5,00</p>|<p>1x Suco R$ 5,00</p>"
).split("|")


@seed(3)
@settings(max_examples=cases(400))
@given(
    st.lists(
        st.sampled_from(FRAGMENTS) | st.text(max_size=6).map(lambda text: escape(repr(text))),
        min_size=12,
        max_size=60,
    )
)
def test_any_page_gets_a_reading(fragments):
    markup = f"<body>{''.join(fragments)}</body>"
    checked = read(markup).quote
    assert checked is None or checked.valid == (not checked.reasons)
    assert order_excerpt(page_of(markup)).endswith("</html>\n")
