"""Labels, amounts and the rows that bind them."""

import pytest

from support.pages import ONE_ITEM, order, quote_of, read, row


def valid(markup):
    quote = quote_of(markup)
    assert quote["reasons"] == []
    return quote


@pytest.mark.parametrize(
    ("written", "cents"),
    [
        ("R$ 1.234,56", 123456), ("R$1.226", 122600), ("R$ 12,9", 1290), ("R$ 2879,2", 287920),
        ("R$&nbsp;5,00", 500), ("R$\u202f5,00", 500), ("R$\n\t 5,00", 500), ("R$ 1\u00a0234,56", 123456),
        ("R$ 68<sup>50</sup>", 6850), ("R$ 68<sup>,50</sup>", 6850), ("R$ <!-- -->7<!-- -->,50", 750),
        ("<span>R$</span><span>68</span><span>50</span>", 6850),
        ("<i>R$</i><i>&nbsp;</i><i>1</i><i>.</i><i>234</i><i>,</i><i>56</i>", 123456),
        ("<i>R$</i><i>68,</i><i>50</i>", 6850), ("6,90", 690), ("BRL 6,90", 690), ("+ R$ 6,90", 690),
        ("De R$ 29,90 por R$ 19,90", 1990), ("<i>De</i> <i>R$ 29,90</i> <i>por</i> <i>R$ 19,90</i>", 1990),
        ("R$ 99,90 ou 3x de R$ 33,30", 9990), ("R$ 59,90/kg R$ 17,97", 1797),
        ("<s>R$ 9,90</s> R$ 4,90", 490), ("<del>R$ 9,90</del> Grátis", 0), ("GRÁTIS", 0), ("Frete grátis", 0),
        ('<span style="text-decoration: line-through">R$ 9,90</span> R$ 4,90', 490),
        ("R$ 6,90 <small>via Sedex</small>", 690), ("<i>BRL</i><i></i><i>R$ 6,90</i>", 690),
        ('<i class="sr-only">R$ 6,90</i><i aria-hidden="true">R$ 6<sup>90</sup></i>', 690),
        ("<label><input type=radio> PAC R$ 9,00</label><label><input type=radio checked> Sedex R$ 20,00"
        "</label>", 2000),
        ("<input type=radio checked> PAC R$ 9,00 <input type=radio> Sedex R$ 20,00", 900),
        ("<label>PAC R$ 9,00 <input type=radio></label><label>Sedex R$ 20,00 <input type=radio checked>"
        "</label>", 2000),
        ("<label><input type=radio checked> Frete grátis</label><label><input type=radio> Sedex R$ 20,00"
        "</label>", 0),
        ("<label><input type=radio> Frete grátis</label><label><input type=radio checked> Sedex R$ 20,00"
        "</label>", 2000),
        ("<i role=radio aria-checked=false>Padrão R$ 5,00</i><i role=radio aria-checked=true>Rápida R$ 8,00"
        "</i>", 800),
        ("<select><option>PAC R$ 9,00<option selected>Sedex R$ 20,00</select>", 2000),
        ("Retirar na loja", 0),
    ],
)  # fmt: skip
def test_an_amount_is_read_however_it_is_written(written, cents):
    total = f"R$ {(4000 + cents) // 100},{cents % 100:02d}"
    assert valid(order(row("Taxa de entrega", written), total))["delivery_fee_cents"] == cents


@pytest.mark.parametrize(
    "label",
    ["Cupom", "Desconto", "Descontos", "Cupons", "Desconto à vista", "Discount", "Cupom: BEMVINDO10",
     "Cupom de desconto", "Desconto (10%)", "Desconto no frete", "Cupom aplicado", "Total de descontos"],
)  # fmt: skip
@pytest.mark.parametrize(
    "written",
    ["- R$ 5,00", "−R$ 5,00", "R$ -5,00", "R$ 5,00", "(R$ 5,00)", "-<b>R$ 5,00</b> <a>[Remover]</a>"],
)
def test_a_discount_lowers_the_total_whatever_its_sign(label, written):
    assert valid(order(row(label, written), "R$ 35,00"))["discount_cents"] == 500


def test_several_discounts_add_up():
    rows = row("Cupom R$ 5 OFF", "-R$ 5,00") + row("Desconto", "R$ 2,00") + row("Clube", "- R$ 1,00")
    assert valid(order(rows, "R$ 32,00"))["discount_cents"] == 800


@pytest.mark.parametrize(
    "notice",
    [
        row("Cupom", "1 cupom disponível"), row("Cupom", "R$ 10,00 disponível"),
        row("Cupom", "Código do cupom"),
        "<button><b>Cupom</b> <i>Economize até R$ 10,00</i></button>", "<p>Cupom de R$ 10,00 disponível</p>",
        "<div><label>Cupom de desconto</label><input><button>Aplicar</button></div>", "<p>Cupom</p>",
        "<label><input type=radio> Cupom <b>R$ 10,00</b></label>", row("Você economizou", "R$ 8,00"),
        row("You Saved", "R$ 8,00"), "<p>You Save R$ 20,00 (10%)</p>", "<p>ou 3x de R$ 13,33 sem juros</p>",
        "<p>Em até 4x de <b>R$ 10,00</b></p>", row("Total no Pix", "R$ 36,00"),
        row("Total <i>no Pix</i>", "R$ 36,00"),
        "<p>O pedido mínimo para essa loja é de R$ 50,00, não inclusa a taxa de entrega.</p>",
        "<p>O pedido mínimo para essa loja é de <b>R$ 50,00</b>, não inclusa a <b>taxa de entrega</b>.</p>",
        "<p>Faltam <b>R$ 9,00</b> para o frete grátis</p>", "<p>Frete grátis a partir de R$ 249</p>",
        row("Impostos (inclusos)", "R$ 3,00"), "<p>Inclui R$ 3,00 de impostos</p>",
        row("Total before tax", "R$ 40,00"),
        "<div>Gorjeta <button>R$ 2,00</button><button>R$ 5,00</button></div>",
        "<label><input type=checkbox> Embalar para presente <b>R$ 4,00</b></label>",
        '<div style="display:none">Taxa de serviço R$ 3,00</div>',
        "<p>Desconto de R$ 5,00 na próxima compra</p>",
    ],
)  # fmt: skip
def test_a_picker_a_banner_or_an_offer_is_not_a_row(notice):
    quote = valid(order(notice))
    assert (quote["total_cents"], quote["other_fees"]) == (4000, [])
    assert quote["assumed"] == ["delivery_fee", "service_fee", "discount"]


@pytest.mark.parametrize(
    "pending",
    [
        *(row("Entrega", text) for text in (
            "A calcular", "--", "—", "", "<a>Calcular</a>", "Insira o endereço para calcular")),
        *(row("Shipping", text) for text in (
            "TBD", "Not yet available", "Calculated at next step", "Enter shipping address")),
        "<p>Shipping &amp; Handling calculated after shipping address entered</p>",
        row("Shipping Subtotal", "TBD"),
        "<p>Taxes and shipping calculated at checkout</p>", row("Taxa de serviço", "A calcular"),
        row("Estimated Tax", "--"), row("Desconto", "A calcular"), row("Embalagem", "A calcular"),
        row("Frete", "<s>R$ 9,00</s>"), row("Frete", "R$ --"), row("Taxa de entrega", "R$"),
        row("Frete", "<label><input type=radio> Grátis</label><label><input type=radio> Sedex R$ 20,00"
        "</label>"),
        row("Frete", "Grátis acima de R$ 99,00"), "<p>Frete grátis</p>" + row("Frete", "A calcular"),
        row("Entrega", "Selecione um endereço"), row("Entrega estimada", "A calcular"),
    ],
)  # fmt: skip
def test_a_row_with_no_amount_is_not_zero(pending):
    assert quote_of(order(pending))["reasons"] == ["amount_unknown"]


@pytest.mark.parametrize(
    "note", [row("Frete", "A calcular"), "<p>Frete e impostos calculados no checkout</p>"]
)
def test_a_sum_is_not_final_while_delivery_is_pending_beside_it(note):
    assert quote_of(order(after=note))["reasons"] == ["amount_unknown"]
    assert quote_of(order() + note)["reasons"] == ["amount_unknown"]


@pytest.mark.parametrize(
    "rows",
    [
        row("Entrega", "") + row("Embalagem especial", "R$ 2,00"),
        "<p>Entrega</p>" + row("Sacola retornável", "R$ 2,00"),
        "<dl><dt>Entrega</dt><dd>A calcular</dd><dt>Sacola retornável</dt><dd>R$ 2,00</dd></dl>",
        "<dl><dt>Entrega</dt><dd></dd><dt>Sacola retornável</dt><dd>R$ 2,00</dd></dl>",
        "<table><tr><td>Entrega<td><tr><td>Sacola retornável<td>R$ 2,00</table>",
    ],
)
def test_a_label_never_takes_the_next_rows_amount(rows):
    quote = quote_of(order(rows, "R$ 42,00"))
    assert (quote["delivery_fee_cents"], quote["other_fees_cents"], quote["valid"]) == (None, 200, False)


@pytest.mark.parametrize(
    ("label", "field"),
    [
        *((text, "delivery_fee_cents") for text in (
            "Entrega", "FRETE:", "Shipping (UPS Ground)", "Shipping &amp; Handling", "Shipping (Total):",
            "Shipping Subtotal", "Taxa de <b>entrega</b>", "Standard Shipping", "Valor do frete",
            "Entrega <small>Hoje, 30-40 min</small>", "Frete para 01310-100", "UPS Ground Shipping")),
        *((text, "service_fee_cents") for text in (
            "Taxa de serviço ?", "TAXA  DE SERVICO", "Taxa de servic\u0327o", "Service fee",
            "Taxa de serviço <button aria-label=Ajuda>Saiba mais</button>")),
        *((text, "other_fees_cents") for text in (
            "Impostos", "Tax Rate (5.3%):", "Estimated Tax", "Handling", "Gorjeta", "Embalagem",
            "Non-Member 5% Surcharge", "Shipping protection", "Taxa de pedido mínimo",
            "Contribuição solidária")),
    ],
)  # fmt: skip
def test_a_charge_is_known_by_its_label(label, field):
    assert valid(order(row(label, "R$ 3,00"), "R$ 43,00"))[field] == 300


def test_the_shops_own_charges_keep_their_names():
    quote = valid(order(row("Gorjeta", "R$ 2,00") + row("Embalagem:", "R$ 1,00"), "R$ 43,00"))
    assert quote["other_fees"] == [{"label": "Gorjeta", "cents": 200}, {"label": "Embalagem", "cents": 100}]


@pytest.mark.parametrize(
    ("subtotal", "total"),
    [
        ("Total itens", "Valor Total"), ("Cart Subtotal", "Order Total"),
        ("Item Subtotal (1)", "Estimated Total"),
        ("Order Subtotal (1 item)", "Grand Total"), ("Subtotal • 2 items", "Total pedido"),
        ("Subtotal::", "Total a Pagar"),
        ("Sub-total", "TOTAL:"), ("Produtos (2)", "Total com a entrega"),
        ("Items (2):", "Total <small>(inclui impostos)</small>"),
        ("Sub<b>total</b>", "Total (2 itens)"), ("Subtotal <i>2 itens</i>", "Total <i>Impostos inclusos</i>"),
    ],
)  # fmt: skip
def test_the_sums_go_by_many_names(subtotal, total):
    rows = row(subtotal, "R$ 40,00") + row("Frete", "R$ 5,00") + row(total, "R$ 45,00")
    assert valid(f"{ONE_ITEM}<div>{rows}</div>")["total_cents"] == 4500


@pytest.mark.parametrize(
    "summary",
    [
        "<dl><dt>Subtotal<dd>R$ 40,00<dt>Frete<dd>R$ 5,00<dt>Total<dd>R$ 45,00</dl>",
        "<p>Subtotal: R$ 40,00<br>Frete: R$ 5,00<br>Total: <b>R$ 45,00</b></p>",
        "<p>Subtotal - R$ 40,00</p><p>Frete - R$ 5,00</p><p>Total - R$ 45,00</p>",
        "<p>Subtotal R$ 40,00 Frete R$ 5,00 Total R$ 45,00</p>",
        row("Total", "R$ 45,00") + row("Subtotal", "R$ 40,00") + row("Frete", "R$ 5,00"),
        row("Frete", "R$ 5,00") + row("Subtotal", "R$ 40,00") + row("Total", "R$ 45,00"),
        row("R$ 40,00", "Subtotal") + row("R$ 5,00", "Frete") + row("R$ 45,00", "Total"),
        "<div><p>Subtotal<p>Frete<p>Total</div><div><p>R$ 40,00<p>R$ 5,00<p>R$ 45,00</div>",
        "<table><tr><td>Subtotal<td><td>R$<td>40,00<tr><td>Frete<td>12%<td>R$<td>5,00<tr><td>Total<td>BRL<td>R$<td>45,00</table>",
        row("Subtotal", "R$ 40,00") + row("Frete", "R$ 5,00") + row("Total", "R$ 45,00 <small>ou 3x de R$ "
        "15,00</small>"),
        row("Subtotal", "R$ 40,00") + row("Frete", "R$ 5,00") + row("Total", "R$ 45,00 (inclui R$ 4,00 de "
        "ICMS)"),
        row("Subtotal", "R$ 40,00") + row("Frete", "R$ 5,00") + row("Total", "<p>R$ 45,00</p><p>R$ 42,75 "
        "no Pix</p>"),
        row("Subtotal", "R$ 40,00") + row("Frete", "R$ 5,00") + "<button><span>Total</span><span>R$ 45,00"
        "</span></button>",
        row("Subtotal", "R$ 40,00") + row("Frete", "R$ 9,00") + row("Total", "R$ 49,00")
        + row("Vale-presente", "-R$ 4,00") + row("Total a pagar", "R$ 45,00"),
        row("Subtotal", "R$ 40,00") + row("Desconto", "R$ 4,00") + row("Subtotal", "R$ 36,00")
        + row("Frete", "R$ 9,00") + row("Total", "R$ 45,00"),
    ],
)  # fmt: skip
def test_rows_are_found_in_any_layout(summary):
    assert valid(f"{ONE_ITEM}<div>{summary}</div>")["total_cents"] == 4500


def test_no_subset_of_rows_is_tried():
    quote = quote_of(order(row("Frete", "R$ 5,00") + row("Embalagem", "R$ 2,00"), "R$ 45,00"))
    assert quote["reason_details"] == [
        {"code": "total_mismatch", "computed_cents": 4700, "total_cents": 4500, "difference_cents": -200}
    ]


def test_two_prices_in_one_row_are_ambiguous():
    assert quote_of(order(total="<b>R$ 40,00</b> <b>R$ 44,00</b>"))["reasons"] == ["ambiguous_amount"]


def test_amounts_in_two_currencies_do_not_add_up():
    assert quote_of(order(row("Shipping", "$5.00"), "R$ 45,00"))["reasons"] == ["mixed_currencies"]


@pytest.mark.parametrize(
    "markup",
    [
        order(total="", after="<p>Ganhe <b>R$ 40,00</b> em pontos</p>"),
        order(total="", after="<div>R$ 40,00</div>"),
        f"{ONE_ITEM}<div>{row('Subtotal', 'R$ 40,00')}{row('Total no Pix', 'R$ 40,00')}</div>",
        f"<ul><li>2x Açaí {row('Total', 'R$ 40,00')}</li></ul>{row('Subtotal', 'R$ 40,00')}",
    ],
)
def test_no_other_price_stands_in_for_the_total(markup):
    quote = quote_of(markup)
    assert (quote["total_cents"], quote["reasons"]) == (None, ["no_total"])


def test_every_field_keeps_its_evidence():
    evidence = read(order(row("Frete", "R$ 5,00"), "R$ 45,00")).explanation.evidence
    assert {one.field: one.text for one in evidence} == {
        "subtotal": "Subtotal R$ 40,00",
        "delivery_fee": "Frete R$ 5,00",
        "total": "Total R$ 45,00",
        "items[0]": "2x Açaí 500ml R$ 40,00",
    }
    assert evidence[-1].element.endswith("ul > li")
