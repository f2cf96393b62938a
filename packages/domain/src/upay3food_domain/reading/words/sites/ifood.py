"""iFood."""

import re

from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.sites import Site

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

SITE = Site(
    host="ifood.com.br",
    paths=(
        ("CHECKOUT", r"^/pedido/finalizar"),
        ("PIX_PAYMENT", r"^/pedidos?/aguardando-pagamento"),
        ("ORDER_CONFIRMATION", r"(?<=[^/])/acompanhar"),
        ("PAST_ORDER", rf"^/pedido(?=/{_UUID}/?$)"),
        ("UNKNOWN", r"^/pedidos(?=/|$)|^/pedido(?=/.)"),  # These may show a summary too, but are no cart.
        ("RESTAURANT", r"^/delivery(?=/[^/]+/[^/]+)"),
    ),
    own_paths=(("SEARCH_RESULTS", r"^/(?:busca|inicio|restaurantes|mercados)\b"),),
    shop_path=re.compile(rf"/delivery/(?P<city>[^/?#]+)/[^/?#]+/(?P<id>{_UUID})", re.IGNORECASE),
    dish_query=re.compile(r"[?&](?:prato|item)=(?P<id>[\w-]+)"),
    order_time=re.compile(r"\b(?P<day>\d\d)/(?P<month>\d\d)/(?P<year>20\d\d)\D{1,6}(?P<time>\d\d:\d\d)"),
    wording="seu pedido em",
    classes={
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
        "restaurant-cart-item__obs": Trait.COMPLEMENT | Trait.PRIVATE,
        "garnish-choices__list": Trait.COMPLEMENT,
        "dish-card": Trait.CARD,
        "dish-card--sold-out": Trait.SOLD_OUT,
        "dish-card__description": Trait.TITLE,
        "dish-card__details": Trait.DETAILS,
        "dish-info-weight__title": Trait.SIZE,
        "product-card-content": Trait.CARD,
        "product-card__description": Trait.TITLE,
        "product-card__details": Trait.DETAILS | Trait.SIZE,
        "product-card-image__sold-out": Trait.SOLD_OUT,
        "merchant-banner__wrapper--has-status": Trait.CLOSED,
        "order-details-header__title": Trait.BAG_SHOP_NAME,
        "order-details-cart__observation": Trait.COMPLEMENT | Trait.PRIVATE,
        "dish__container": Trait.DISH,
        "dish-content__title": Trait.TITLE,
        "dish-content__details": Trait.DETAILS,
        "dish-price": Trait.DISH_PRICE,
        "dish-card__price--original": Trait.STRUCK,
        "restaurant-cart-item-price--original": Trait.STRUCK,
        "cart-item__pricing--original": Trait.STRUCK,
        "dish-price__original": Trait.STRUCK,
        "product-card__price--original": Trait.STRUCK,
    },
    open_only_with={"drawer__content": "drawer__content--after-open"},
    closing_classes=frozenset({"drawer__content--before-close"}),
)
