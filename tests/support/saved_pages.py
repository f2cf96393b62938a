"""Small saved pages, modelled on iFood's, for tests of the commands."""

import uuid
from html import escape

from upay3food_domain import Money


def shop_url(shop):
    return f"https://www.ifood.com.br/delivery/belem-pa/loja/{uuid.uuid5(uuid.NAMESPACE_URL, shop)}"


def _saved(folder, url, body):
    file = folder / f"{uuid.uuid4().hex[:8]}.html"
    head = f'<meta charset="utf-8"><link rel="canonical" href="{url}">'
    file.write_text(f"<!doctype html><html><head>{head}</head><body>{body}</body></html>", encoding="utf-8")
    return file


def checkout(folder, *, shop="Açaí da Praça", title="Açaí 500ml", cents=2000, delivery=500, off_by=0):
    """A checkout with a service fee of R$ 0,99, whose total is `off_by` cents wrong."""
    rows = {
        "Subtotal": cents,
        "Taxa de entrega": delivery,
        "Taxa de serviço": 99,
        "Total": cents + delivery + 99 + off_by,
    }
    summary = "".join(f"<div><span>{label}</span><span>{Money(n)}</span></div>" for label, n in rows.items())
    body = f"""<div class="restaurant-cart">
      <div class="restaurant-cart-header">
        <p>Seu pedido em</p><h2>{escape(shop)}</h2><a href="{shop_url(shop)}">Ver Cardápio</a>
      </div>
      <div><span>1x {escape(title)}</span><span>{Money(cents)}</span></div>
      <div>{summary}</div><button>Fazer pedido</button></div>"""
    return _saved(folder, "https://www.ifood.com.br/pedido/finalizar", body)


def card(title, price, *, size="", about=""):
    """`price` is cents, or markup."""
    size = size and f'<span class="dish-info-weight__title">{size}</span>'
    return f"""<a class="dish-card" href="?prato={uuid.uuid5(uuid.NAMESPACE_URL, title)}">
      <h3 class="dish-card__description">{escape(title)}</h3><span class="dish-card__details">{about}</span>
      {size}<span class="dish-card__price">{Money(price) if isinstance(price, int) else price}</span></a>"""


def reduced(cents, former):
    return f'{Money(cents)}<span class="dish-card__price--original">{Money(former)}</span>'


def terms(fee="R$ 4,99", mode="Entrega", minimum="R$ 20,00"):
    return f"""<div>Pedido mínimo {minimum}</div><div><button><span>{mode}</span></button>
      <button><span>Hoje</span><div><span>35-45 min • </span><span>{fee}</span></div></button></div>"""


def menu(folder, shop, prices, *, above="", cards=""):
    cards += "".join(card(title, price) for title, price in prices.items())
    heading = f'<h1 class="merchant-info__title">{escape(shop)}</h1>'
    return _saved(folder, shop_url(shop), f"{heading}{above}<div>{cards}</div>")


def past_order_body(shop="Forno", when="03/11/2025 • 18:51", status="Pedido concluído"):
    rows = {"Subtotal": 5000, "Taxa de entrega": 700, "Taxa de serviço": 99, "Total": 5799}
    summary = "".join(f"<div><span>{label}</span><span>{Money(n)}</span></div>" for label, n in rows.items())
    return f"""<main><h2 class="order-details-header__title">{shop}</h2><p>{status}</p>
      <div><ul><li><span>1x Pizza grande</span><span>R$ 50,00</span></li></ul>{summary}</div>
      <p><span>Data do pedido</span><span>{when}</span></p></main>"""


def past_order(folder, order="a", **parts):
    url = f"https://www.ifood.com.br/pedido/{uuid.uuid5(uuid.NAMESPACE_URL, order)}"
    return _saved(folder, url, past_order_body(**parts))


def confirmation(folder):
    url = f"https://www.ifood.com.br/pedido/{uuid.uuid4()}/acompanhar"
    return _saved(folder, url, "<h1>Pedido confirmado</h1><p>Acompanhe seu pedido</p>")
