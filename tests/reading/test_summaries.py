"""Which summary counts when a page holds several."""

import pytest

from support.pages import fixture, lines_of, order, quote_of, read, row

STALE = order(total="R$ 25,00", subtotal="R$ 25,00", items=row("1x Açaí 300ml", "R$ 25,00"))
DIALOG = "<div role=dialog><p>Confirme a entrega</p><button>Confirmar e fazer pedido</button></div>"


def test_the_bag_left_mounted_off_screen_does_not_count():
    reading = read(fixture("checkout-stale-drawer"))
    assert (reading.context, reading.quote.valid, reading.quote.total_cents) == ("CHECKOUT", True, 7855)
    assert [(note.kept, note.why) for note in reading.explanation.summaries] == [
        (True, "chosen"),
        (False, "hidden"),
    ]


def test_the_same_bag_on_screen_makes_the_total_ambiguous():
    opened = fixture("checkout-stale-drawer").replace(
        '"drawer__content"', '"drawer__content drawer__content--after-open"'
    )
    quote = quote_of(opened)
    assert quote["reason_details"] == [{"code": "ambiguous_summary", "totals_cents": [3298, 7855]}]
    assert quote["total_cents"] is None


@pytest.mark.parametrize(
    "hiding",
    [
        "hidden", "inert", "aria-hidden=true", 'style="display: none"', 'style="DISPLAY:NONE !important"',
        'style="visibility:hidden"', 'style="opacity: 0"', 'style="transform: translateX(100%)"',
        'style="transform:translate3d(-100%,0,0)"', 'style="position:fixed;right:-420px"',
        'style="position:absolute;left:-9999px"', 'style="position:fixed;left:100vw"', "class=d-none",
    ],
)  # fmt: skip
def test_what_the_buyer_cannot_see_is_dropped(hiding):
    stale = f"<aside {hiding}>{STALE}</aside>"
    assert quote_of(stale + order())["total_cents"] == quote_of(order() + stale)["total_cents"] == 4000
    assert read(stale).quote is None


@pytest.mark.parametrize(
    "showing",
    ['style="opacity: 0.5"', 'style="margin-top: 3000px"', 'style="overflow:hidden"',
     'class="hidden md:block"',
     'style="position:fixed;top:50%;transform:translate(-50%,-50%)"', "aria-hidden=false"],
)  # fmt: skip
def test_two_visible_totals_are_ambiguous(showing):
    assert quote_of(f"<aside {showing}>{STALE}</aside>{order()}")["reasons"] == ["ambiguous_summary"]


@pytest.mark.parametrize("veil", ["inert", "aria-hidden=true", "inert aria-hidden=true"])
def test_the_page_behind_an_open_dialog_counts_as_seen(veil):
    page = f"<div {veil}><aside inert>{STALE}</aside>{order()}</div>"
    assert quote_of(page + DIALOG)["total_cents"] == 4000
    assert quote_of(f"<div>{page}</div><div>{DIALOG}</div>")["total_cents"] == 4000
    assert read(f"{page}<div hidden>{DIALOG}</div>").quote is None


def test_a_closed_drawer_stays_closed_behind_a_dialog():
    assert quote_of(f"<div class=cart-drawer inert>{STALE}</div>{DIALOG}")["reasons"] == ["no_summary"]


def test_one_total_written_two_ways_is_one_total():
    first = order(total="R$ 2.879,20", subtotal="R$ 2.879,20", items=row("1x TV", "R$ 2.879,20"))
    quote = quote_of(first + first.replace("2.879,20", "2879,2"))
    assert (quote["valid"], lines_of(quote)) == (True, [("TV", 1, 287920)])


@pytest.mark.parametrize(
    ("url", "title"),
    [
        ("https://www.ifood.com.br/pedido/finalizar", "No checkout"),
        ("https://shop.example/carrinho", "Na sacola"),
    ],
)
def test_of_summaries_that_agree_the_one_by_this_steps_button_is_read(url, title):
    bag = f"<aside>{order(items=row('1x Na sacola', 'R$ 40,00'))}<a>Escolher forma de pagamento</a></aside>"
    checkout = f"<main>{order(items=row('1x No checkout', 'R$ 40,00'))}<button>Fazer pedido</button></main>"
    assert quote_of(bag + checkout, url)["items"][0]["title"] == title
    assert quote_of(checkout + bag, url)["items"][0]["title"] == title


def test_with_no_button_the_first_summary_is_read():
    first, second = (order(items=row(title, "R$ 40,00")) for title in ("1x Primeiro", "1x Segundo"))
    assert lines_of(quote_of(first + second)) == [("Primeiro", 1, 4000)]


def test_a_summary_without_items_borrows_them_from_its_twin():
    assert quote_of(order() + f"<div>{order(items='')}<button>Fazer pedido</button></div>")["valid"]


@pytest.mark.parametrize(
    "echo",
    [row("Total a pagar", "{}"), f"<footer>{row('Total', '{}')}<button>Fazer pedido</button></footer>",
     "<button>Pagar {}</button>", "<button><span>Fazer pedido</span><span>{}</span></button>",
     f"<div role=dialog><h2>Confirme</h2>{row('Total', '{}')}<button>Confirmar e fazer pedido</button>"
     f"</div>"],
)  # fmt: skip
def test_a_different_total_beside_the_button_is_ambiguous(echo):
    summary = order(row("Frete", "R$ 5,00"), "R$ 45,00")
    assert quote_of(summary + echo.format("R$ 45,00"))["valid"]
    assert quote_of(summary + echo.format("R$ 48,00"))["reasons"] == ["ambiguous_summary"]


def test_two_summaries_in_one_element_are_still_two():
    rows = [row("Subtotal", "R$ 40,00") + row("Total", total) for total in ("R$ 40,00", "R$ 44,00")]
    assert quote_of(row("2x Açaí", "R$ 40,00") + "".join(rows))["reasons"] == ["ambiguous_summary"]


def test_lines_that_show_both_a_subtotal_and_a_total_are_no_summaries():
    line = "<li><p>{}</p><p>Qtd: 1</p>" + row("Subtotal", "R$ 20,00") + row("Total", "R$ 20,00") + "</li>"
    quote = quote_of(order(items=f"<ul>{line.format('Açaí')}{line.format('Suco')}</ul>"))
    assert (quote["valid"], lines_of(quote)) == (True, [("Açaí", 1, 2000), ("Suco", 1, 2000)])


def test_a_long_chain_of_totals_and_charges_gets_a_reading():
    chain = (row("Total", "R$ 5,00") + row("Frete", "R$ 1,00")) * 1200
    assert read(f"<div>{chain}</div>").quote.offered is None
