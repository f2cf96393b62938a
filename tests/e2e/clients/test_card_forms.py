"""Filling card forms in Chromium."""

import pytest

from support.practice_shop import open_checkout
from upay3food_cdp.form_tab import form_tabs
from upay3food_demo import practice_checkout
from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.fields import CardFormRefused
from upay3food_domain.cards.forms.filling import fill_card
from upay3food_domain.web.origins import origin_of

CARD = Card("4242424242424242", 7, 2031, "123")
SPACED = "4242 4242 4242 4242"
DECOYS = "".join(
    f'<input autocomplete="{name}" aria-hidden="true" style="opacity: 0; width: 2px">'
    for name in ("cc-number", "cc-exp", "cc-csc")
)
RESPACING = "this.value = this.value.replace(/\\D/g, '').replace(/(\\d{4})(?=.)/g, '$1 ')"


@pytest.fixture
def tab(browser):
    with browser.new_page() as tab:
        yield tab


@pytest.fixture
def fill(shared_chromium, tab):
    def fill():
        with form_tabs(shared_chromium.cdp_url, origin_of(tab.url)) as [form]:
            return [part.value for part in fill_card(form, CARD, {"name": "Cliente de Teste"}).filled]

    return fill


@pytest.fixture
def show(shop, tab):
    def show(markup):
        shop.routes["/form.html"] = f"<!doctype html>{markup}"
        tab.goto(f"{shop.origin}/form.html")

    return show


def values(tab):
    return [field.input_value() for frame in tab.frames for field in frame.locator("input, select").all()]


def test_the_practice_shops_cross_site_frame_is_filled_twice_and_nothing_is_sent(tab, fill):
    with practice_checkout() as site:
        open_checkout(tab, site.checkout_url())
        assert fill() == ["number", "expiry", "cvc", "name"]
        assert fill() == ["number", "expiry", "cvc"]
        assert [value.replace(" ", "") for value in values(tab)] == [
            CARD.number,
            "07/31",
            "123",
            "ClientedeTeste",
        ]
        assert site.received == []


def test_a_frame_a_field_with_decoys_and_a_formatter(show, shop, gateway, tab, fill):
    gateway.routes["/number.html"] = f'{DECOYS}<input oninput="{RESPACING}">'
    gateway.routes["/field.html"] = shop.routes["/field.html"] = f"{DECOYS}<input>"
    show(
        f"""<iframe hidden title="Card number" src="/field.html"></iframe>
        <iframe title="Card number" src="{gateway.origin}/number.html"></iframe>
        <iframe title="Expiration date" src="{gateway.origin}/field.html"></iframe>
        <div id="cvv"><iframe src="/field.html"></iframe></div>"""
    )
    assert fill() == ["number", "expiry", "cvc"]
    assert [value for value in values(tab) if value] == [SPACED, "07/31", "123"]


def test_lists_a_shadow_root_and_a_mask_that_takes_only_keys(show, tab, fill):
    months, years = ("".join(f"<option>{n:02d}" for n in span) for span in (range(1, 13), range(2026, 2040)))
    show(
        f"""<form onsubmit="window.sent = true"><p>Número do cartão</p>
        <input oninput="this.value = ''" onkeypress="this.value += event.key; return false">
        <p>Validade</p><select onchange="window.month = this.value">{months}</select><select>{years}</select>
        <span><template shadowrootmode="open"><label>CVV <input type="password"></label></template></span>
        <button>Pagar</button></form>"""
    )
    assert fill() == ["number", "month", "year", "cvc"]
    assert values(tab) == [CARD.number, "07", "2031", "123"]
    assert tab.evaluate("[window.month, window.sent]") == ["07", None]


def test_a_field_that_passes_its_focus_on_passes_none_of_the_number(show, tab, fill):
    show(
        """<input placeholder="Card number" onfocus="note.focus()">
        <input placeholder="MM/YY"><input id="note">"""
    )
    with pytest.raises(CardFormRefused, match="did not keep"):
        fill()
    assert values(tab) == ["", "", ""]


@pytest.mark.filterwarnings("ignore:Bare functions are deprecated")
def test_localstripe_makes_a_token_of_what_was_typed(localstripe, shop, tab, fill):
    tab.goto(f"{shop.origin}/stripe.html?api={localstripe}")
    tab.wait_for_selector("[placeholder=cvc]")
    assert fill() == ["number", "month", "year", "cvc"]
    tab.click("#pay")
    card = tab.wait_for_function("window.outcome").json_value()["token"]["card"]
    assert (card["last4"], card["exp_month"], card["exp_year"]) == ("4242", 7, 2031)


def test_adyen_webs_form_is_refused_as_encrypted(shop, gateway, tab, fill, from_npm):
    shop.routes["/adyen.js"] = from_npm("@adyen/adyen-web/dist/cjs/index.cjs")
    gateway.routes["/securedFields.html"] = shop.routes["/secured-field.html"]
    tab.goto(f"{shop.origin}/adyen.html?api={gateway.origin}")
    tab.wait_for_selector("[data-cse=encryptedCardNumber] iframe")
    with pytest.raises(CardFormRefused) as refused:
        fill()
    assert refused.value.reason == "encrypted_checkout"
