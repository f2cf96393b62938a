"""A new user's first evening, in Portuguese, in the real popup."""

import pytest
from playwright.sync_api import expect

from support import ifood
from upay3food_demo.ifood.shops import FORNO, PONTO, PRACA, TROPICAL

LANGUAGE = "pt_BR"


def card(popup, name):
    return popup.locator(f"[data-card={name}]")


def search(popup, text):
    popup.get_by_role("tab", name="Melhor compra").click()
    popup.get_by_role("searchbox").fill(text)
    popup.keyboard.press("Enter")


def test_three_shops_give_the_ranking_the_best_buy_the_comparison_and_the_pix_check(extension, page):
    ifood.search(page, "açaí")
    with extension.popup(page) as popup:
        expect(card(popup, "empty").first).to_contain_text("Abra algumas lojas")
        search(popup, "açaí")
        expect(popup.locator("#offers")).to_contain_text("Nenhum cardápio visto ainda")
        popup.get_by_role("tab", name="Histórico").click()
        expect(popup.locator("#history")).to_contain_text("Nada registrado ainda")

    for shop in (TROPICAL, PONTO):
        ifood.open_shop(page, shop)
        extension.snapshot(page)
    ifood.open_shop(page, PRACA)
    with extension.popup(page) as popup:
        cups = card(popup, "ranking").first
        expect(cups.locator("a")).to_have_text(["Açaí 700ml", "Açaí 500ml", "Açaí 300ml"])
        expect(cups.locator(".amount")).to_have_text(["R$ 45,70", "R$ 45,98", "R$ 56,63"])
        expect(card(popup, "ranking").filter(has_text="potes")).to_contain_text("R$ 32,45")
        expect(popup.locator("#page")).to_contain_text("1 item sem tamanho · 1 esgotado")

        search(popup, "ACAI 500ml até R$ 25")
        best = card(popup, "winner")
        for words in (PRACA.name, "Estimativa", "≈ R$ 22,99", "Não se sabe: taxa de serviço"):
            expect(best).to_contain_text(words)
        link = f"{ifood.ORIGIN}{PRACA.path}?prato={PRACA.dish_id('Açaí 500ml')}"
        expect(best.get_by_role("link")).to_have_attribute("href", link)
        expect(card(popup, "thrifty")).to_contain_text("≈ R$ 23,50R$ 37,00 por litro")

    ifood.open_dish(page, "Açaí 500ml")
    with extension.popup(page) as popup:
        expect(card(popup, "dish")).to_contain_text("2º de 3 no cardápio")
        expect(card(popup, "dish")).to_contain_text("R$ 45,98 por litro")

    ifood.check_out(page, PONTO, "Copo de Açaí 700ml")
    ifood.use_coupon(page)
    with extension.popup(page) as popup:
        expect(card(popup, "comparison")).to_contain_text("Ainda sem comparação")
        expect(card(popup, "estimates").locator("li").first).to_contain_text("≈ R$ 32,98")

    ifood.check_out(page, TROPICAL, "Açaí Tropical 700ml")
    extension.wait_for_badge(page, "R$ 36,79")
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "Validado · R$ 32,98 R$ 8,99 acima do mais barato")
    with extension.popup(page) as popup:
        expect(card(popup, "total").locator(".key")).to_have_text(["Comida R$ 31,99", "Taxas R$ 0,99 (3%)"])
        bars = card(popup, "comparison").locator("li")
        expect(bars).to_have_text(
            [f"{PONTO.name}R$ 23,99", "Este pedidoR$ 32,98", f"{TROPICAL.name}R$ 36,79"]
        )
        expect(card(popup, "comparison")).to_contain_text("O total mais barato usou cupom")
        expect(card(popup, "estimates")).to_have_count(0)

    ifood.place_order(page)
    with extension.popup(page) as popup:
        expect(card(popup, "pix")).to_contain_text("O Pix confere")
        expect(card(popup, "pix")).to_contain_text(PRACA.plain_name, ignore_case=True)
        assert "000201" not in popup.content()

    ifood.pay_pix(page)
    with extension.popup(page) as popup:
        expect(popup.locator("#page")).to_contain_text("Pedido registrado")
        popup.get_by_role("tab", name="Histórico").click()
        expect(card(popup, "spending").locator(".total")).to_have_text("R$ 32,98")
        expect(card(popup, "observations").locator("li")).to_have_count(3)


@pytest.mark.parametrize(
    ("pix_cents", "words"),
    [
        (3998, "O Pix tem outro valor O código cobra R$ 39,98, mas o total validado foi R$ 32,98."),
        ("unstated", "O código Pix não traz o valor Veja se o seu banco mostra R$ 32,98 antes de pagar."),
    ],
)
def test_a_pix_code_that_does_not_state_the_total_is_not_called_a_match(extension, page, pix_cents, words):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    ifood.place_order(page, pix_cents=pix_cents)
    extension.wait_for_badge(page, words)


def test_the_same_basket_for_less_is_a_new_low(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    ifood.place_order(page)
    ifood.pay_pix(page)
    extension.snapshot(page)

    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    assert "Novo menor preço" not in extension.badge_text(page)
    ifood.use_coupon(page)

    extension.wait_for_badge(page, "R$ 27,98 Novo menor preço")
    with extension.popup(page) as popup:
        expect(card(popup, "past").locator("dd")).to_have_text(["R$ 27,98", "R$ 30,48", "R$ 27,98"])
        expect(card(popup, "past").locator("circle")).to_have_count(2)
        expect(card(popup, "past")).to_contain_text("Da última vez: R$ 32,98")


def test_a_search_that_finds_no_fit_says_what_it_did_instead(extension, page):
    ifood.open_shop(page, FORNO)
    with extension.popup(page) as popup:
        expect(card(popup, "ranking").filter(has_text="Pizza")).to_contain_text("por fatia · aproximado")
        for text, words in {
            "refrigerante 600ml": "Nada desse tamanho",
            "pizza até R$ 10": "Nada cabe no seu limite",
            "sushi": "Nada assim nos cardápios vistos",
            "açaí 300ml 500ml": "Não entendi a busca",
        }.items():
            search(popup, text)
            expect(popup.locator("#offers")).to_contain_text(words)


def test_deleting_my_data_asks_first_and_then_leaves_nothing(extension, page):
    ifood.open_shop(page, PRACA)
    ifood.add_to_bag(page, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")
    page.close()
    settings = extension.settings()

    settings.get_by_role("button", name="Apagar meus dados").click()
    settings.get_by_role("button", name="Cancelar").click()
    assert len(extension.history()) == 1
    assert extension.command("best", "açaí", "--json").stdout

    settings.get_by_role("button", name="Apagar meus dados").click()
    settings.get_by_role("button", name="Apagar tudo").click()
    expect(settings.locator("#outcome")).to_have_text("Seus dados foram apagados.")
    assert extension.history() == []
    assert not extension.command("best", "açaí", "--json").stdout


def test_an_age_that_ends_a_sentence_brings_no_stop_of_its_own(extension):
    script = """async () => {
        const { ago, t } = await import("/shared/words.js");
        return t("cheapestSeen", "Loja", ago(new Date(Date.now() - 3 * 60_000).toISOString()));
    }"""
    assert extension.backstage.evaluate(script) == "Mais barato: Loja, visto há 3 min."


def test_a_long_history_is_counted_added_up_and_reached_to_its_end_and_settings_fit_a_phone(extension):
    def choose(text):
        file = {"name": "pedidos.csv", "mimeType": "text/csv", "buffer": text.encode()}
        settings.set_input_files("#import-file", file)

    settings = extension.settings()
    settings.set_viewport_size({"width": 380, "height": 700})
    choose("")
    expect(settings.locator("#imported")).to_have_text(
        "Não deu para ler esse arquivo, e nada foi importado.Ele está vazio. Baixe-o ou exporte-o de novo."
    )
    rows = [f"Loja {n:02},2025-{n // 20 + 1:02}-{n % 20 + 1:02},10.00,CONCLUDED" for n in range(70)]
    choose("\n".join(["restaurante,data_pedido,valor,status", *rows, "Loja,2062-01-01,1.00,CONCLUDED"]))
    expect(settings.locator("#imported li")).to_contain_text("“2062-01-01” está no futuro")
    expect(settings.locator("#host")).to_contain_text("neste computador: 70 pedidos.")
    assert settings.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with extension.popup(settings) as popup:
        popup.get_by_role("tab", name="Histórico").click()
        expect(card(popup, "spending")).to_contain_text("Gastos em abril de 2025")
        expect(card(popup, "shops").locator("li")).to_have_count(70)
        for shown in (58, 70):
            popup.get_by_role("button", name="Mostrar mais antigos").click()
            expect(card(popup, "observations").locator("li")).to_have_count(shown)
        popup.get_by_label("Esquecer Loja 00").click()
        popup.locator(".sure").press("Enter")
        expect(card(popup, "observations").locator("li")).to_have_count(69)
        popup.get_by_label("Procurar loja ou item").press_sequentially("loja 07")
        expect(card(popup, "observations").locator("li")).to_have_count(1)
