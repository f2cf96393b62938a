"""One page gives one quote: from the extension, from `read --cdp` and from `read --render` on its MHTML."""

from dataclasses import dataclass

import pytest

from support import ifood
from support.command import json_lines, upay3food
from support.extension import running_extension
from upay3food_demo.ifood.shops import PONTO, PRACA, TROPICAL


@dataclass
class Expected:
    context: str
    total_cents: int | None
    reasons: tuple[str, ...] = ()


def open_bag_with_two_lines(tab):
    ifood.open_shop(tab, PONTO)
    ifood.add_to_bag(tab, "Copo de Açaí 700ml", quantity=2, toppings=["Morango"], note="sem granola")
    ifood.close_bag(tab)
    ifood.add_to_bag(tab, "Suco de laranja 500ml")
    return Expected("CART", 5300 + 990 + 599)


def closed_bag_over_a_menu(tab):
    ifood.open_shop(tab, PRACA)
    ifood.add_to_bag(tab, "Açaí 700ml")
    ifood.close_bag(tab)
    return Expected("RESTAURANT", None)


def checkout_below_the_fold_behind_a_dialog_beside_a_stale_drawer(tab):
    ifood.check_out(tab, PRACA, "Açaí 700ml")
    ifood.use_coupon(tab)
    tab.add_style_tag(content=".checkout__order { margin-top: 200vh }")
    ifood.ask_to_confirm(tab)
    return Expected("CHECKOUT", 2798)


def checkout_that_does_not_add_up(tab):
    ifood.check_out(tab, TROPICAL, "Açaí Tropical 700ml")
    total = tab.locator(".checkout__order .restaurant-cart-footer__total span").last
    total.evaluate("(total) => { total.textContent = 'R$ 36,80' }")
    return Expected("CHECKOUT", 3680, ("total_mismatch",))


def from_the_extension(extension, tab, folder):
    return extension.snapshot(tab)["report"]


def from_read_cdp(extension, tab, folder):
    (line,) = json_lines(upay3food("read", "--cdp", extension.chromium.cdp_url, "--no-record", "--json"))
    return line


def from_read_render(extension, tab, folder):
    saved = folder / "page.mhtml"
    saved.write_bytes(tab.context.new_cdp_session(tab).send("Page.captureSnapshot")["data"].encode())
    (line,) = json_lines(upay3food("read", saved, "--render", "--no-record", "--json"))
    return line


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    with (
        ifood.serving_ifood() as site,
        running_extension(folder, *site.flags, mappings=site.mappings) as running,
    ):
        yield running


@pytest.mark.parametrize(
    "arrange",
    [
        open_bag_with_two_lines,
        closed_bag_over_a_menu,
        checkout_below_the_fold_behind_a_dialog_beside_a_stale_drawer,
        checkout_that_does_not_add_up,
    ],
)
def test_every_source_reads_the_same_page_alike(extension, arrange, tmp_path):
    with extension.context.new_page() as tab:
        expected = arrange(tab)
        sources = (from_the_extension, from_read_cdp, from_read_render)
        reports = [source(extension, tab, tmp_path) for source in sources]

    first, *others = [{key: report[key] for key in ("context", "merchant", "quote")} for report in reports]
    assert others == [first, first]
    quote = first["quote"] or {"total_cents": None, "reasons": []}
    assert Expected(first["context"], quote["total_cents"], tuple(quote["reasons"])) == expected
