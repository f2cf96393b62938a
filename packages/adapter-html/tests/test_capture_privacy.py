"""What never leaves the page. Every check is on the capture's raw text."""

import pytest

from support.capturing import ORIGIN, Stage, browser_context, by_id, elements, seen_text

SUMMARY = "<div><p>Subtotal R$ 31,99</p><p>Total R$ 32,98</p></div>"
PIX = "00020101021126440014br.gov.bcb.pix0122treino@example.invalid5204000053039865802BR6304ABCD"


@pytest.fixture(scope="module")
def stage(shared_chromium):
    with browser_context(shared_chromium) as context:
        yield Stage(context)


def without_time(stage):
    return stage.capture().partition('"url"')[2]


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ('<input id="f">', "Fulana"),
        ('<input id="f" type="password" name="quantity">', "737"),
        ('<input id="f" type="search">', "remédio"),
        ('<input id="f" type="email">', "a@example.com"),
        ('<input id="f" autocomplete="cc-number">', "4242424242424242"),
        ('<input id="f" type="number">', "737"),
        ('<input id="f" type="number" name="numero">', "737"),
        ('<div class="counter"><input id="f" type="tel" name="cvv"></div>', "737"),
        ('<p><b>-</b><input id="f" autocomplete="cc-csc"><b>+</b></p>', "737"),
        ('<p>Código de segurança <input id="f" type="number"> <button>Pagar R$ 9,00</button></p>', "737"),
        ('<p>Frete R$ 9,00 <input id="f" type="number"></p>', "737"),
        ('<form class="quantity"><input><input id="f"></form>', "737"),
        ('<div class="address-form"><input id="f" name="qtd"></div>', "737"),
        ('<input id="f" name="quantity">', "4242424242424242"),
        ('<input id="f">', PIX),
        ('<textarea id="f">antes</textarea>', "sem cebola"),
        ('<div id="f" contenteditable>antes</div>', "sem cebola"),
    ],
)
def test_what_the_buyer_types_is_not_captured(stage, field, typed):
    stage.show(SUMMARY + field).tab.fill("#f", typed)
    assert typed in stage.tab.evaluate("f.value ?? f.textContent")
    capture = without_time(stage)
    assert "32,98" in capture
    assert typed not in capture
    assert "antes" not in capture


@pytest.mark.parametrize(
    "counter",
    [
        '<input id="f" type="number" name="cart[7][qty]" value="1">',
        '<input id="f" name="updates[]" value="1">',
        '<label>Menge <input id="f" value="1"></label>',
        '<label>Quantidade <input id="f" value="1"></label>',
        '<li><p>Açaí</p><input id="f" type="number" value="1"><b>R$ 20,00</b></li>',
        '<div class="product-quantity"><input id="f" type="tel" value="1"></div>',
        '<p><button>−</button><input id="f" value="1"><button>+</button></p>',
        '<p><i aria-label="Diminuir"></i><span><input id="f"></span><i aria-label="Aumentar"></i></p>',
    ],
)
def test_a_quantity_counter_is_captured_as_it_stands_now(stage, counter):
    stage.show(counter).tab.fill("#f", "12")
    assert by_id(stage.page(), "f").attrs["value"] == "12"


def test_a_radio_option_reports_whether_it_is_chosen_now_but_not_its_value(stage):
    stage.show("""<label><input id="a" type="radio" name="r" value="token-a" checked>Entrega</label>
        <label><input id="b" type="radio" name="r" value="token-b" style="opacity:0">Retirada</label>""")
    stage.tab.get_by_text("Retirada").click()
    page = stage.page()
    assert ["checked" in by_id(page, name).attrs for name in "ab"] == [False, True]
    assert "token" not in stage.capture()


def test_only_a_quantity_or_a_priced_choice_is_taken_from_a_list(stage):
    stage.show("""<select name="qty"><option>1<option selected>2</select>
        <select name="frete"><option>Sedex R$ 20,00<option selected>PAC R$ 12,00</select>
        <select name="exp-month"><option selected>11</select>
        <select name="state"><option selected>Sergipe</select>""")
    assert seen_text(stage.page().root) == "2 PAC R$ 12,00"


def test_a_chosen_tip_and_an_items_size_are_captured_and_a_chosen_address_is_not(stage):
    stage.show("""<select name="tip"><option>10%<option selected>15%</select>
        <select name="size"><option>M<option selected>L</select>
        <select name="address"><option selected>Vila Secreta, 5% off</select>
        <button id="f" aria-pressed="true">Wrap</button>""")
    page = stage.page()
    assert seen_text(page.root) == "15% L Wrap"
    assert [one.attrs["aria-pressed"] for one in elements(page.root) if one.tag == "button"] == ["true"]


def test_a_slider_tells_whether_it_was_moved_from_zero(stage):
    stage.show(
        '<input type="range" value="0"><input type="range" value="7"><p role="slider" aria-valuenow="3">.'
    )
    found = [one.attrs for one in elements(stage.page().root) if one.tag in ("input", "p")]
    assert [attrs.get("value") or attrs.get("aria-valuenow") for attrs in found] == [None, "…", "3"]


def test_a_buttons_words_and_a_pix_code_on_show_are_captured(stage):
    stage.show(f'<input type="submit" value="Fazer pedido"><textarea readonly>{PIX}</textarea><p>{PIX}</p>')
    page = stage.page()
    assert [e.attrs["value"] for e in elements(page.root) if "value" in e.attrs] == ["Fazer pedido", PIX]
    assert seen_text(page.root) == PIX


@pytest.mark.parametrize(
    "html",
    [
        '<span class="delivery-input__address">Vila Secreta</span>',
        '<button class="delivery-input__address" aria-label="Secreta"><img alt="Secreta"></button>',
        "<address>Condomínio <b>Secreta</b>, bloco B</address>",
        '<div data-testid="endereco"><p>Entrega em Vila Secreta</p><p>R$ 5,99</p></div>',
        '<p class="woocommerce-shipping-destination">Entrega para <b>Secreta</b></p>',
        '<div class="address"><template shadowrootmode="open">Secreta</template></div>',
        "<p>Entregar em Rua Secreta, 123 - apto 4</p>",
        "<p>Av. Secreta 1500</p>",
        "<p>RUA SECRETA, Nº 12</p>",
        "<p>Rua <!-- -->Secreta<!-- -->, <!-- -->123</p>",
        '<button aria-label="Entregar em R. Secreta, 9">Trocar</button>',
        "<p>742 Secreta Avenue, Springfield</p>",
        '<a href="https://maps.example/maps/place/Secreta">Mapa</a>',
        '<a href="mailto:Secreta@example.com">Contato</a>',
        '<a href="/conta?token=Secreta#Secreta">Conta</a>',
        '<a href="https://Secreta:Secreta@shop.example/">Loja</a>',
        '<div class="restaurant-cart-item__obs">Obs: total Secreta, troco para R$ 50,00</div>',
        '<span class="payment-card__number">Secreta</span>',
        '<p data-user="Secreta" title="Secreta" onclick="Secreta" style="--a:Secreta">Olá</p>',
        '<input type="hidden" name="csrf" value="Secreta"><img src="/Secreta.png">',
        '<script>"Secreta"</script><template>Secreta</template><!-- Secreta -->',
        '<iframe srcdoc="Secreta"></iframe>',
        "<div hidden>Secreta</div>",
        '<div style="position:fixed;left:100%"><a href="/Secreta">Secreta</a></div>',
    ],
)
def test_addresses_notes_tokens_and_hidden_text_are_not_captured(stage, html):
    capture = stage.show(SUMMARY + html).capture()
    assert "32,98" in capture
    assert "secreta" not in capture.lower()


@pytest.mark.parametrize(
    "number", ["4242 4242 4242 4242", "5555555555554444", "3782-822463-10005", "01001-000"]
)
def test_a_card_number_or_postcode_that_the_page_prints_is_not_captured(stage, number):
    assert seen_text(stage.show(f"<p>Número {number}</p>").page().root) == "Número"


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        (f'<div class="step-address"><p>Açaí</p>{SUMMARY}</div>', "Açaí Subtotal R$ 31,99 Total R$ 32,98"),
        (f'<div class="step-address"><div>{SUMMARY}</div></div>', "Subtotal R$ 31,99 Total R$ 32,98"),
        (f'<div class="ship-to">{"<br>" * 30}<p>Açaí R$ 31,99</p></div>', "Açaí R$ 31,99"),
        ('<form id="address">Casa <button type="submit">Fazer pedido</button></form>', "Fazer pedido"),
        ('<div class="address"><b>Casa</b> <span>Frete a calcular</span></div>', "Frete a calcular"),
        ('<div class="address"><b>Casa</b> <span>R$ 5,99</span></div>', "R$ 5,99"),
        ("<p>Entrega para Rua Secreta, 12 R$ 5,99</p>", "Entrega para  R$ 5,99"),
        ('<div class="address"><b>Dom 12</b> <span>1 012,99 zł</span></div>', "1 012,99 zł"),
        ('<div class="address">Haus 12 <span>4,90 €</span> CA$5.00 ¥400</div>', "4,90 € CA$5.00 ¥400"),
        ('<div class="address">Casa 12 R$ 5,99</div>', "R$ 5,99"),
        ("<p>Entrega para Rua Secreta, 12 - Porto 4,90 €</p>", "Entrega para   4,90 €"),
        ('<div class="address"><b>Haus</b> <b>Versand</b> <b>Kostenlos</b></div>', "Versand Kostenlos"),
        (
            '<div class="address"><b>Maison</b> <b>Expédition</b> <b>€</b><b>4,90</b></div>',
            "Expédition € 4,90",
        ),
        ('<div class="address"><b>自宅</b> <b>送料</b> <b>未定</b></div>', "送料 未定"),
        ('<div class="address"><b>Σπίτι</b> <b>Μεταφορικά</b> <b>Δωρεάν</b></div>', "Μεταφορικά Δωρεάν"),
        ('<div class="address"><b>Casa 12</b> <b>Envío</b> <b>S/ 9.90</b></div>', "Envío S/ 9.90"),
        ('<div class="address"><p>Brezel</p> <p>Gesamtsumme 4,90 €</p></div>', "Brezel Gesamtsumme 4,90 €"),
        ("<select><option>Abholung kostenlos</select>", "Abholung kostenlos"),
        ("<p>Dog de Rua Especial 2 salsichas R$ 18,00</p>", "Dog de Rua Especial 2 salsichas R$ 18,00"),
        ("<p>Açaí da Praça especial, 500 ml</p>", "Açaí da Praça especial, 500 ml"),
        ("<p>Pastel de rua com queijo, 2 unidades</p>", "Pastel de rua com queijo, 2 unidades"),
        ("<p>Pizza Avenida Paulista, 8 fatias</p>", "Pizza Avenida Paulista, 8 fatias"),
    ],
)
def test_the_order_is_not_mistaken_for_an_address(stage, html, kept):
    assert seen_text(stage.show(html).page().root) == kept


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("/busca?q=remedio", "/busca"),
        ("/loja?utm=1&prato=ab-12#access_token=x", "/loja?prato=ab-12"),
        ("/checkout?orderFormId=1#/payment?x=1", "/checkout#/payment"),
    ],
)
def test_the_address_of_the_page_keeps_only_a_dish_and_a_route(stage, path, kept):
    assert stage.show("<p>Loja</p>", path).page().url == ORIGIN + kept
