"""One cart and the shop's settings for it, drawn from a seed."""

from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import NamedTuple

from upay3food_domain.currencies import minor_digits


class Market(NamedTuple):
    """`language` is Django's code. `scale` is about what one dollar is in the currency."""

    language: str
    country: str
    currency: str
    scale: int
    tax_rate: str


MARKETS = {
    market.country: market
    for market in (
        Market("en", "US", "USD", 1, "8.25"),
        Market("en", "GB", "GBP", 1, "20"),
        Market("en", "CA", "CAD", 1, "13"),
        Market("en", "IN", "INR", 80, "18"),
        Market("pt-br", "BR", "BRL", 5, "17"),
        Market("de", "DE", "EUR", 1, "19"),
        Market("de", "CH", "CHF", 1, "8.1"),
        Market("fr", "FR", "EUR", 1, "5.5"),
        Market("es", "ES", "EUR", 1, "21"),
        Market("it", "IT", "EUR", 1, "22"),
        Market("nl", "NL", "EUR", 1, "9"),
        Market("fi", "FI", "EUR", 1, "25.5"),
        Market("sv", "SE", "SEK", 10, "25"),
        Market("da", "DK", "DKK", 7, "25"),
        Market("pl", "PL", "PLN", 4, "23"),
        Market("cs", "CZ", "CZK", 23, "12"),
        Market("ja", "JP", "JPY", 150, "10"),
        Market("zh-hans", "CN", "CNY", 7, "13"),
    )
}
_TITLES = (
    *("Ceramic mug", "Coffee beans 500g", "12 pencils", "Frame 12 x 14", "Total care toothpaste"),
    *("Gift box", "Café em grãos 1kg", "Tea, 2 for 1 pack", "Cable 1.5 m", "Delivery bag", "緑茶 100g"),
)
_WINDOWS = ((1920, 1080), (1280, 900), (1024, 700), (768, 1024), (390, 844))


class Line(NamedTuple):
    title: str
    price: str
    quantity: int


@dataclass(frozen=True)
class Cart:
    """Amounts are decimal texts. `tax` is `none`, `included` or `added`.

    `coupon` is `none`, `percent` or `amount`, and `discount` is how much.
    """

    code: str
    language: str
    country: str
    currency: str
    tax: str
    tax_rate: str
    lines: tuple[Line, ...]
    delivery: str
    coupon: str
    discount: str
    window: tuple[int, int]


def cart_of(shop: str, number: int, seed: int, countries: str) -> Cart:
    random = Random(f"{shop} {number} {seed}")
    market = MARKETS[random.choice(countries.split())]
    digits = minor_digits(market.currency)

    def money(least: float, most: float) -> str:
        amount = random.uniform(least, most) * market.scale
        return f"{Decimal(round(amount) if random.random() < 0.3 else amount):.{digits}f}"

    lines = tuple(
        Line(title, money(6, random.choice((20, 90, 900))), random.choice((1, 1, 2, 3, 10)))
        for title in random.sample(_TITLES, random.randint(1, 4))
    )
    coupon = random.choice(("none", "none", "percent", "amount"))
    return Cart(
        code=f"C{number}",
        language=market.language,
        country=market.country,
        currency=market.currency,
        tax=random.choice(("none", "included", "added")),
        tax_rate=market.tax_rate,
        lines=lines,
        delivery=random.choice(("0", money(2, 15), money(2, 15), money(2, 15))),
        coupon=coupon,
        discount=money(1, 5) if coupon == "amount" else str(random.choice((5, 10, 15, 25))),
        window=random.choice(_WINDOWS),
    )
