"""What the rules need beside the text: the page's language and currency, its form's state, and places."""

import json

import pytest

from support.capturing import Stage, browser_context, by_id, elements
from support.pages import page_of
from upay3food_domain import read_page

FORM = """<html lang="fr-CA"><head>
<meta property="og:price:currency" content="CAD"><meta property="og:locale" content="fr_CA">
<meta name="csrf-token" content="abc"><meta name="currency" content="a secret of Fulana's"></head><body>
<p hidden><meta itemprop="priceCurrency" content="USD"><meta itemprop="priceCurrency" content="USD"></p>
<p id="note" lang="en">Prices in <span itemprop="priceCurrency">EUR</span></p>
<input id="zip" name="zip" autocomplete="postal-code" required aria-required="true">
<input id="way" type="radio" name="delivery" checked>
<button id="order" disabled aria-disabled="true">Commander</button></body></html>"""


@pytest.fixture(scope="module")
def stage(shared_chromium):
    with browser_context(shared_chromium) as context:
        yield Stage(context)


@pytest.fixture(params=["file", "capture"])
def form(request):
    return page_of(FORM) if request.param == "file" else request.getfixturevalue("stage").show(FORM).page()


def test_language_and_currency_reach_the_tree_and_no_other_metadata_does(form):
    assert (form.root.attrs["lang"], by_id(form, "note").attrs["lang"]) == ("fr-CA", "en")
    assert [element.attrs for element in elements(form.root.children[0]) if element.tag == "meta"] == [
        {"property": "og:price:currency", "content": "CAD"},
        {"property": "og:locale", "content": "fr_CA"},
        {"itemprop": "priceCurrency", "content": "USD"},
        {"itemprop": "priceCurrency", "content": "EUR"},
    ]


def test_the_state_of_a_form_reaches_the_tree(form):
    assert [by_id(form, name).attrs for name in ("zip", "way", "order")] == [
        {"id": "zip", "name": "zip", "autocomplete": "postal-code", "required": "", "aria-required": "true"},
        {"id": "way", "type": "radio", "name": "delivery", "checked": ""},
        {"id": "order", "disabled": "", "aria-disabled": "true"},
    ]


def test_a_filled_field_has_a_stand_in_and_an_emptied_one_has_no_value(stage):
    tab = stage.show("""<div class="address"><input id="a"><input id="b" value="Rua">
        <textarea id="c"></textarea><select id="d"><option value="">Estado<option>Sergipe</select>
        <input id="e" type="password"></div>""").tab

    def values():
        page = stage.page()
        return [by_id(page, name).attrs.get("value") for name in "abcde"]

    assert values() == [None, "…", None, None, None]
    for name, typed in {"a": "Fulana", "b": " ", "c": "sem cebola", "e": "senha"}.items():
        tab.fill(f"#{name}", typed)
    tab.select_option("#d", "Sergipe")
    assert values() == ["…", None, "…", "…", None]


LAID_OUT = """<style>p { position: absolute; margin: 0; font: 20px/20px monospace }</style>
<div hidden>gone</div><div id="rows" style="height: 3000px">
<p id="label" style="left: 100px; top: 2000px">Total</p>
<p id="lines" style="left: 500px; top: 2000px">R$ 5,00<br><b id="bold">ou</b><br>R$ 4,00</p></div>
<p id="bar" style="position: fixed; left: 0; top: 600px">Pagar</p>"""


def test_a_seen_text_has_its_place_on_the_page_however_far_that_is_scrolled(stage):
    def boxes():
        return {
            element.attrs.get("id"): element.box for element in elements(stage.page().root) if element.box
        }

    stage.show(LAID_OUT)
    found = boxes()
    assert found.keys() == {"label", "lines", "bold", "bar"}
    assert found["label"] == pytest.approx((100, 2000, 160, 2020), abs=4)
    assert found["lines"] == pytest.approx((500, 2000, 584, 2060), abs=4)
    assert stage.tab.evaluate("scrollTo(0, 1500), scrollY") == 1500
    assert boxes() == found


def test_a_host_that_knows_no_boxes_finds_the_format_that_it_knows(stage):
    capture = json.loads(stage.show(LAID_OUT).capture())
    assert capture["format"] == 1
    assert {len(node) for node in capture["nodes"] if isinstance(node, list)} == {3}


def test_a_row_is_what_is_on_one_line_where_styles_have_moved_the_cells(stage):
    places = {"Subtotal": 1, "Frete": 2, "Total": 3, "R$ 45,00": 3, "R$ 40,00": 1, "R$ 5,00": 2}
    cells = "".join(f'<span style="grid-row:{line}">{text}</span>' for text, line in places.items())
    markup = f'<p>2x Açaí R$ 40,00</p><div style="display:grid;grid-template-columns:9em 9em">{cells}</div>'
    assert str(read_page(stage.show(markup).page()).quote.offered) == "R$ 45,00"
    assert read_page(page_of(markup)).quote.offered is None
