"""A sum that adds up is still not the price while the page asks for more, or has yet to say how much."""

import pytest

from support.pages import ONE_ITEM, checkout, order, page_of, quote_of, row, verdict
from upay3food_domain.reading.excerpt.markup import order_excerpt

DELIVERY = row("Entrega", "R$ 5,00")


def reasons(markup):
    return quote_of(markup)["reasons"]


@pytest.mark.parametrize(
    "label",
    [
        "Total com juros", "Total com gorjeta", "Total after tax", "Total cobrado", "Valor cobrado",
        "A pagar", "Restante a pagar", "Due today", "You will be charged for", "Seu cartão será cobrado em",
    ],
)  # fmt: skip
def test_a_later_total_that_asks_for_more_is_ambiguous(label):
    assert reasons(order(after=row(label, "R$ 44,00"))) == ["ambiguous_summary"]
    assert reasons(order(after=row(label, "R$ 40,00"))) == []


@pytest.mark.parametrize(
    "label", ["Total a prazo", "Total parcelado", "Total sem desconto", "Total retail value"]
)
def test_another_way_to_pay_or_a_former_price_leaves_the_total_alone(label):
    assert reasons(order(after=row(label, "R$ 44,00"))) == []


@pytest.mark.parametrize(
    "markup",
    [
        "<button>Pagar {} com Pix</button>",
        "<button><span>2 itens</span><span>Fazer pedido</span><span>{}</span></button>",
        "<footer><div><span>Total com a entrega</span><div><b>{}</b> / 2 itens</div></div>"
        "<button>Fazer pedido</button></footer>",
    ],
)
def test_the_amount_on_or_beside_the_button_counts_among_other_words(markup):
    assert reasons(order() + markup.format("R$ 44,00")) == ["ambiguous_summary"]
    assert reasons(order() + markup.format("R$ 40,00")) == []


@pytest.mark.parametrize(
    ("label", "value"), [("Processing fee", "R$ 2,00"), ("Adicional noturno", "+ R$ 2,00")]
)
def test_a_fee_of_the_shops_own_below_the_total_is_missing_from_it(label, value):
    assert reasons(order(after=row(label, value))) == ["total_mismatch"]


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("Frete", "a partir de R$ 0,00"), ("Frete (a combinar)", "R$ 0,00"), ("Frete a cobrar", "R$ 0,00"),
        ("Frete", "R$ 0,00 <small>a calcular</small>"), ("Shipping", "Not included"), ("Tax", "Not included"),
        ("Entrega ou retirada", "Selecione"), ("Delivery", "Select delivery or pickup"),
    ],
)  # fmt: skip
def test_a_fee_still_to_be_settled_is_not_zero(label, value):
    assert reasons(order(row(label, value))) == ["amount_unknown"]


@pytest.mark.parametrize(
    "note",
    [
        "Frete não incluso",
        "Não inclui o frete",
        "+ taxa de entrega",
        "plus shipping",
        "Shipping not included",
    ],
)
def test_a_total_said_to_leave_delivery_out_is_not_final(note):
    markup = order(after=f"<p>{note}</p>")
    assert reasons(markup) == reasons(order_excerpt(page_of(markup))) == ["amount_unknown"]


def test_a_minimum_order_that_leaves_delivery_out_says_nothing_of_the_total():
    assert reasons(order(after="<p>Pedido mínimo de R$ 20,00, frete não incluso</p>")) == []


def test_a_subtotal_without_delivery_is_completed_by_its_row():
    markup = order(DELIVERY, "R$ 45,00").replace("Subtotal", "Subtotal (sem frete)")
    assert reasons(markup) == []
    assert reasons(markup.replace(DELIVERY, "").replace("45,00", "40,00")) == ["amount_unknown"]


@pytest.mark.parametrize(
    ("subtotal", "total"),
    [
        ("Subtotal", "Total amount"), ("Subtotal", "Total price"), ("Subtotal", "Total cost"),
        ("Subtotal", "Total amount due"), ("Subtotal", "Payment total"), ("Subtotal", "Você pagará"),
        ("Subtotal", "A pagar"), ("Subtotal", "Total geral do pedido"), ("Subtotal de 2 itens", "Total"),
        ("Subtotal for 2 items", "Total"), ("Order value", "Total"), ("Price (2 items)", "Total payable"),
        ("Itens do pedido", "Total"), ("Cart total", "Order total"), ("Total do carrinho", "Total do pedido"),
    ],
)  # fmt: skip
def test_the_two_sums_go_by_many_names(subtotal, total):
    quote = quote_of(f"{ONE_ITEM}<div>{row(subtotal, 'R$ 40,00')}{DELIVERY}{row(total, 'R$ 45,00')}</div>")
    assert (quote["reasons"], quote["subtotal_cents"], quote["total_cents"]) == ([], 4000, 4500)


@pytest.mark.parametrize(("typed", "wanted"), [("", ["address_empty"]), ("10115", ("itemised", "USD", 4000))])
def test_an_estimate_waits_for_an_address_that_only_a_placeholder_names(typed, wanted):
    rows = ("Subtotal", "$35.00"), ("Shipping", "$5.00"), ("Estimated total", "$40.00")
    field = f"<input name=f2 placeholder=Postcode value='{typed}'>"
    assert verdict(checkout(*rows, before=field, button="Continue")) == wanted
