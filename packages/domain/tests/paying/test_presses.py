"""Which requests follow the order button, and what a confirmation page says."""

from datetime import UTC, datetime

import pytest
from upay3food_domain.paying.orders.presses import Gesture, Presses
from upay3food_domain.paying.orders.sighting import sight
from upay3food_domain.reading.order_button import places_order

from upay3food_domain.web.requests import BrowserRequest
from upay3food_html import parse_saved_page

ORDER, SENT = "Fazer pedido", "a request"


def last_press(*script):
    """Each step is `(seconds, caption)` or `(seconds, SENT)`. `+` marks a new control, `~` a script."""
    presses, press, first_shown = Presses("page"), None, {}
    for at, what in script:
        if what == SENT:
            press = presses.behind(BrowserRequest("POST", f"https://shop.example/{at}"), at)
        else:
            shown_since = at if "+" in what else -1
            gesture = Gesture(
                captions=(what.strip("+~"),),
                language="pt",
                trusted="~" not in what,
                at=at,
                shown_since=first_shown.setdefault(what.strip("+~"), shown_since),
                control=hash(what.strip("+~")),
            )
            presses.note(gesture, at)
    return press and (press.id, press.repeats, press.step)


@pytest.mark.parametrize(
    ("script", "press"),
    [
        ([(0, "Entrar"), (0.1, SENT)], None),
        ([(0, ORDER), (119, SENT)], ("page 1", 0, 0)),
        ([(0, ORDER), (121, SENT)], None),
        ([(0, ORDER), (0.2, "Entrar"), (0.1, SENT)], ("page 1", 0, 0)),
        ([(0, ORDER), (12, "Rua"), (12.02, "Rua"), (12.01, SENT)], None),
        ([(0, ORDER), (0.1, SENT), (5.01, "Entrar"), (5, SENT)], None),
        ([(0, f"~{ORDER}"), (1, SENT)], ("page 1", 0, 0)),
        ([(0, ORDER), (0.2, ORDER), (1, SENT)], ("page 1", 1, 0)),
        ([(0, ORDER), (3, ORDER), (4, SENT)], ("page 2", 0, 0)),
        ([(0, ORDER), (3, f"~{ORDER}"), (4, SENT)], ("page 1", 1, 0)),
        ([(0, ORDER), (1, "~Entrar"), (1.1, SENT)], ("page 1", 0, 0)),
        ([(0, ORDER), (100, "+Sim"), (200, SENT)], ("page 1", 0, 0)),
        ([(0, ORDER), (600, "+Sim"), (601, SENT)], ("page 1", 0, 0)),
        ([(0, ORDER), (1, "+Sim"), (1.1, "Sim"), (2, SENT)], ("page 1", 1, 0)),
        ([(0, ORDER), (1, "+Sim"), (2, "Entrar"), (60, "Sim"), (60.1, SENT)], ("page 1", 1, 0)),
        ([(0, "Pagar"), (5, f"+{ORDER}"), (6, SENT)], ("page 1", 0, 1)),
        ([(0, ORDER), (1, "Entrar"), (1.2, SENT)], None),
        ([(0, ORDER), (1, "Entrar"), (2, SENT)], ("page 1", 0, 0)),
        ([(0, ORDER), (1, "Entrar"), (16, SENT)], None),
        ([(0, ORDER), (0.1, SENT), (1, "Entrar"), (2.5, SENT), (4, SENT)], None),
        ([(0, ORDER), (0.1, SENT), (1, "Entrar"), (5, "+Salvar"), (5.1, SENT)], None),
    ],
)
def test_a_request_follows_the_button_unless_another_control_accounts_for_it(script, press):
    assert last_press(*script) == press


@pytest.mark.parametrize(
    ("path", "is_held"), [("/checkout", True), ("/revisao", True), ("/sacola", False), ("/", False)]
)
def test_a_press_does_not_follow_the_buyer_out_of_the_checkout(path, is_held):
    presses, usual = Presses("page"), {"language": "pt", "trusted": True}
    presses.note(Gesture(captions=(ORDER,), at=0, shown_since=0, control=1, path="/checkout", **usual), 0)
    presses.note(Gesture(captions=("Remover",), at=9, shown_since=9, control=2, path=path, **usual), 9)
    assert bool(presses.behind(BrowserRequest("POST", "https://shop.example/cart"), 9.1)) is is_held


@pytest.mark.parametrize(
    ("shopped_at", "back_at", "is_held"),
    [
        ("/acai-do-ze", "/acai-do-ze", False),
        ("/acai-do-ze", "/revisao", True),
        ("/fechar/endereco", "/fechar/endereco", True),
        ("/fechar", "/fechar", True),
    ],
)
def test_a_press_does_not_follow_the_buyer_back_to_where_she_shopped(shopped_at, back_at, is_held):
    presses = Presses("page")
    uses = [("Adicionar", shopped_at), (ORDER, "/fechar"), ("Voltar", "/fechar"), ("Remover", back_at)]
    for at, (caption, path) in zip(range(0, 40, 10), uses, strict=True):
        used = {"at": at, "shown_since": at, "control": at, "path": path}
        presses.note(Gesture(captions=(caption,), language="pt", trusted=True, **used), at)
    assert bool(presses.behind(BrowserRequest("POST", "https://shop.example/cart"), 30.1)) is is_held


@pytest.mark.parametrize("caption", ["Finalizar compra", "Comprar agora", "Gerar Pix", "Buy now"])
def test_what_a_bag_or_a_product_says_too_is_the_order_button_only_at_a_checkout(caption):
    paths = ["/checkout/#/payment", "/checkout/#/cart", "/carrinho", "/produto/acai"]
    assert [places_order(caption, "pt", path) for path in paths] == [True, False, False, False]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Pedido nº 1001", "1001"),
        ("Your order number is <b>100001</b>.", "100001"),
        ("Order #7", "7"),
        ("Número do pedido: <b>97</b> Data: hoje", "97"),
        ("Pedido: 2 itens", None),
        ("<dt>Número do pedido:</dt><dd>BR-2291-01</dd>", "BR-2291-01"),
        ("Bestellnummer: 000000123", "000000123"),
        ("Order 25/12/2026", None),
        ("Pedido 132,98", None),
        ("Your order is confirmed", None),
        ("<p hidden>Order 1001</p>", None),
    ],
)
def test_the_orders_number_is_what_follows_its_name(text, number):
    saved = parse_saved_page(f"<body><h1>Obrigado</h1>{text}</body>".encode(), modified_at=datetime.now(UTC))
    assert sight(saved).number == number
