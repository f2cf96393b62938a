"""URL shapes and class names: iFood's, and those that shops at large share."""

import re

from upay3food_domain.reading.words.markup import Trait

IFOOD = "ifood.com.br"

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
SHOP_PATH = re.compile(rf"/delivery/(?P<city>[^/?#]+)/(?P<slug>[^/?#]+)/(?P<id>{_UUID})", re.IGNORECASE)
DISH_QUERY = re.compile(r"[?&](?:prato|item)=(?P<id>[\w-]+)")

# A context's name, and what fires it in a URL's path. The first match wins.
IFOOD_PATHS = (
    ("CHECKOUT", r"^/pedido/finalizar"),
    ("PIX_PAYMENT", r"^/pedidos?/aguardando-pagamento"),
    ("ORDER_CONFIRMATION", r"(?<=[^/])/acompanhar"),
    ("UNKNOWN", r"^/pedidos?(?=/|$)"),  # Past orders show a summary too, but are no cart.
    ("RESTAURANT", r"^/delivery(?=/[^/]+/[^/]+)"),
    ("SEARCH_RESULTS", r"^/(?:busca|inicio|restaurantes|mercados)\b"),
)
COMMON_PATHS = (
    (
        "ORDER_CONFIRMATION",
        r"/(?:order-received|pedido-recebido|thank[-_]?you|orderplaced|success|obrigado)\b",
    ),
    ("CART", r"/(?:cart|carrinho|sacola|basket|bag)\b"),
    ("CHECKOUT", r"/(?:checkouts?|finalizar(?:-compra|-pedido)?|pagamento)\b"),
    ("SEARCH_RESULTS", r"/(?:busca|search|pesquisa)\b"),
    ("PRODUCT", r"/(?:products?|produtos?)(?=/[^/])"),
    ("RESTAURANT", r"/(?:cardapio|menu)\b"),
)

CLASSES = {
    "merchant-info__title": Trait.SHOP_NAME,
    "restaurant-cart-header__title": Trait.BAG_SHOP_NAME,
    "cart-header__title": Trait.BAG_SHOP_NAME,
    "restaurant-cart": Trait.BAG,
    "drawer__content": Trait.DIALOG,
    "delivery-input__address": Trait.PRIVATE,
    "header-cart": Trait.DECOY,
    "header-cart__cost": Trait.DECOY,
    "cart-bar": Trait.DECOY,
    "checkout-voucher": Trait.DECOY,
    "voucher-card": Trait.DECOY,
    "voucher-slim-card": Trait.DECOY,
    "cart-fee__modal": Trait.DECOY,
    "restaurant-cart-group__name": Trait.DECOY,
    "cart-group__name": Trait.DECOY,
    "restaurant-cart-item__garnish": Trait.COMPLEMENT,
    "restaurant-cart-item__obs": Trait.COMPLEMENT,
    "garnish-choices__list": Trait.COMPLEMENT,
    "dish-card": Trait.CARD,
    "dish-card--sold-out": Trait.SOLD_OUT,
    "dish-card__description": Trait.TITLE,
    "dish-card__details": Trait.DETAILS,
    "dish__container": Trait.DISH,
    "dish-content__title": Trait.TITLE,
    "dish-content__details": Trait.DETAILS,
    "dish-price": Trait.DISH_PRICE,
}
STRUCK_CLASSES = frozenset(
    {
        "dish-card__price--original",
        "restaurant-cart-item-price--original",
        "cart-item__pricing--original",
        "dish-price__original",
        "product-card__price--original",
    }
)
# An element with the first class is off screen unless it also has the second.
OPEN_ONLY_WITH = {"drawer__content": "drawer__content--after-open"}
CLOSING_CLASSES = frozenset({"drawer__content--before-close"})
