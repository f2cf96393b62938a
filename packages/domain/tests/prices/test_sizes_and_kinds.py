import json
import unicodedata

import pytest
from hypothesis import given, settings, strategies as st

from support.requirements import cases, outside_data
from upay3food_domain.prices.products import product_of
from upay3food_domain.prices.sizes import size_of


def stated(title):
    size = size_of(title)
    return size and f"{size.number} {size.unit}"


@pytest.mark.parametrize(
    ("title", "size"),
    [
        ("Açaí 500ml", "500 ml"),
        ("Açaí 0,5 L", "500 ml"),
        ("Açaí meio litro", "500 ml"),
        ("Açaí meio litro (500\u00a0ML)", "500 ml"),
        ("Açaí 1/2L", "500 ml"),
        ("Açaí ½ litro", "500 ml"),
        ("Guaraná 1½L", "1500 ml"),
        ("Guaraná 1, 5L", "1500 ml"),
        ("Guaraná um litro e meio", "1500 ml"),
        ("Guaraná 2.5 Lts", "2500 ml"),
        ("Água 1.000ml", "1000 ml"),
        ("Vinho 75cl", "750 ml"),
        ("Picanha 1,2 kg", "1200 g"),
        ("Picanha 0,500kg", "500 g"),
        ("Meio quilo de costela", "500 g"),
        ("Kit Kat Branco 41,5g", "41.5 g"),
        ("Iogurte 15g de proteína 250ml", "250 ml"),
    ],
)
def test_a_size_is_read_however_it_is_written(title, size):
    assert stated(title) == stated(title.upper()) == stated(unicodedata.normalize("NFD", title)) == size


@pytest.mark.parametrize(
    ("title", "size"),
    [
        ("Cerveja 6x350ml", "2100 ml"),
        ("Cerveja 350ml × 6", "2100 ml"),
        ("Cerveja 350ml 12x1", "4200 ml"),
        ("Cerveja 269ml com 15un", "4035 ml"),
        ("Cerveja c/12 gelada 350ml", "4200 ml"),
        ("Fardo 12 Cerveja 350ml", "4200 ml"),
        ("Meia dúzia de cervejas 600ml", "3600 ml"),
        ("Refrigerante fardo c/6 1,5L", "9000 ml"),
        ("Leite 1L (caixa com 12)", "12000 ml"),
        ("2 copos de 300ml", "600 ml"),
        ("Dois açaís de 500ml", "1000 ml"),
        ("Combo 2 Açaís 500ml", "1000 ml"),
        ("Balde com 5 Heineken 330ml", "1650 ml"),
        ("Salgadinho 50g c/10un", "500 g"),
        ("4 pacotes de 200g", "800 g"),
        ("Kit com 3 brownies de 60g", "180 g"),
    ],
)
def test_the_size_of_a_pack_is_its_total(title, size):
    assert stated(title) == size


@pytest.mark.parametrize(
    "title",
    [
        "Açaí + 2x Morango 500ml",
        "Açaí 500ml + 2 unidades de paçoca",
        "Açaí 500ml c/ 6 adicionais",
        "Super Açaí 3 camadas 500ml",
        "07 - Açaí 500ml",
        "Shampoo 2 em 1 500ml",
        "Licor 43 Garrafa 500ml",
        "Cerveja 0,0% 500ml",
        "Whisky com 12 anos 500ml",
    ],
)
def test_other_numbers_in_a_title_multiply_nothing(title):
    assert stated(title) == "500 ml"


@pytest.mark.parametrize(
    "title",
    [
        "Açaí grande",
        "Marmita 2 G",
        "Açaí 300ml ou 500ml",
        "Açaí 300/500ml",
        "Picanha 400 a 500g",
        "Açaí 300ml + Açaí 300ml",
        "Açaí 300ml e Suco 300ml",
        "Açaí + Nutella 30g",
        "Sorvete 1,5L (750g)",
        "X-Tudo + Dolly 2L",
        "Pizza grande com refri 2L",
        "Marmita 500g + Coca lata",
        "Fardo de Coca 2L",
        "Cento de salgados 25g",
        "Dupla de açaí 300ml",
        "Leve 3 pague 2 Skol 350ml",
        "Nuggets 300g (12 unidades)",
        "Paçoca 1kg c/50un",
        "X-Salada com hambúrguer de 150g",
        "Coca 350L",
        "Açaí 0ml",
        "Cerveja 0x350ml",
    ],
)
def test_a_title_that_does_not_say_or_says_two_things_has_no_size(title):
    assert size_of(title) is None


def test_real_titles_are_never_wrong_and_seldom_absent():
    rows = [json.loads(line) for line in outside_data("titles.jsonl").read_text("utf-8").splitlines()]
    clear = [row for row in rows if not row["ambiguous"]]
    absent = 0
    for row in clear:
        amount, unit = (row["total_ml"], "ml") if row["total_ml"] else (row["total_g"], "g")
        if amount and size_of(row["title"]) is None:
            absent += 1
        else:
            assert stated(row["title"]) == (amount and f"{amount} {unit}"), row["title"]
    assert len(clear) > 50
    assert absent <= len(clear) * 0.05


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("*Marmitex de Açaí 700ml", "acai"),
        ("Delicioso ACAI no copo 300ml", "acai"),
        ("Suco de açaí 500ml", "juice"),
        ("Milk-shake de café 400ml", "milkshake"),
        ("Coca-Cola 2L", "soda"),
        ("Água tônica 350ml", "soda"),
        ("Água de coco 300ml", "coconut_water"),
        ("Água sanitária 1L", "other:agua"),
        ("Água e Sal 200g", "other:agua"),
        ("Pudim de café 120ml", "other:pudim"),
        ("Porção de batatas fritas 300g", "fries"),
        ("Filé com fritas 500g", "other:file"),
        ("1 kg de costela", "other:costela"),
    ],
)
def test_the_kind_is_the_thing_and_not_its_flavour_or_container(title, kind):
    assert product_of(title).kind.code == kind


@pytest.mark.parametrize(
    ("title", "section", "size"),
    [
        ("Pizza Calabresa 6 fatias", None, "6 fatias"),
        ("Pizza Grande (10 pedaços)", None, "10 fatias"),
        ("Pizza média 2 sabores", None, "6 fatias"),
        ("2 Pizzas Grandes", None, "16 fatias"),
        ("Calabresa", "Pizzas grandes", "8 fatias"),
        ("Marmita (G)", None, "G"),
        ("Marmitex pequena p/ viagem", None, "P"),
        ("Marmita grande p/ viagem", None, "G"),
        ("Pizza média ou grande", None, "None"),
        ("Meia pizza grande", None, "None"),
        ("Marmita P/M/G", None, "None"),
        ("Açaí na marmita (G)", None, "None"),
    ],
)
def test_pizzas_go_by_slices_and_marmitas_by_letter(title, section, size):
    found = product_of(title, section).size
    assert str(found) == size
    assert found is None or found.approximate


def test_a_section_names_the_kind_only_where_it_can_be_meant():
    assert product_of("Tradicional 500ml", "Açaí").kind.code == "acai"
    assert product_of("Granola 50g", "Açaí").kind.code == "other:granola"
    assert product_of("Água 500ml", "Açaí").kind.code == "water"


PIECES = (
    "0 1 2 12 500 1,5 1.000 1/2 ½ ٣ x × ml L g kg c/ com de e meio + - ( ) § un açaí pizza marmita fatias G"
)
TITLES = st.text() | st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=14).map("".join)


@settings(max_examples=cases(600))
@given(TITLES, TITLES)
def test_any_title_gives_a_positive_size_or_none(title, section):
    for size in (size_of(title), product_of(title, section).size):
        assert size is None or (size.amount > 0 and size.unit_price(1000) >= 0 and str(size))


@given(
    st.integers(2, 24),
    st.integers(50, 999),
    st.sampled_from(["{n}x{ml}ml", "{ml} ml c/{n}un", "{n} latas {ml}ML"]),
)
def test_any_pack_of_any_can_reads_back(count, millilitres, form):
    assert size_of("Cerveja " + form.format(n=count, ml=millilitres)).amount == count * millilitres


def test_a_title_past_the_limit_is_not_searched():
    assert size_of("1" * 1_000_000 + " 500ml") is None
    assert product_of("açaí " * 1_000_000).kind is None
