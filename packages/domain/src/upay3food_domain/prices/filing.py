"""The keys that an observation is filed under, so that a store finds a few among millions.

A key only narrows the search: whatever it finds is still judged by the rules.
"""

import hashlib
import json
import math

from upay3food_domain.folding import fold
from upay3food_domain.prices.baskets import Line, contents, line_of, lines_of
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.products import product_of
from upay3food_domain.prices.shops import AtShop

# Sizes that pair differ by a factor of 1/0.9 at most, so their sums fall in the same band or the next.
_BAND = 1.12
_ANY_CITY = "*"


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def filing_keys(observation: MarketObservation) -> list[str]:
    """Every key under which a store must find this observation."""
    cities = [_ANY_CITY, fold(observation.city or "")]
    keys = [*_keys("shape", observation, lines_of(observation.quote), [0], cities), *basket_keys(observation)]
    for item in observation.quote.items:
        if line := line_of(product_of(item.title)):
            keys += _keys("line", observation, [line], [0], cities)
    if not any(row.startswith("service") for row in observation.quote.quote.assumed):
        keys.append(service_fee_key(observation.source, observation.currency))
        keys += own_service_fee_keys(observation, observation.currency)
    if observation.order_ref:
        keys.append(order_key(observation.source, observation.order_ref))
    return sorted(set(keys))


def comparable_keys(observation: MarketObservation) -> list[str]:
    """Where every basket comparable with this one is filed."""
    return _keys("shape", observation, lines_of(observation.quote), [-1, 0, 1], _near(observation))


def line_keys(observation: MarketObservation, line: Line) -> list[str]:
    """Where every basket is filed that has a line which pairs with this one."""
    return _keys("line", observation, [line], [-1, 0, 1], _near(observation))


def basket_keys(observation: MarketObservation) -> list[str]:
    """Where the same basket at the same shop is filed, whether the shop was known by id or by name."""
    return _shop_keys("basket", observation, contents(observation.quote))


def service_fee_key(source: str, currency: str) -> str:
    return digest("service fee", source, currency)


def own_service_fee_keys(shop: AtShop, currency: str) -> list[str]:
    return _shop_keys("service fee", shop, currency)


def order_key(source: str, order_ref: str) -> str:
    return digest("order", source, order_ref)


def _shop_keys(subject: str, shop: AtShop, detail: object) -> list[str]:
    names = [shop.merchant.id, fold(shop.merchant.name or "")] if shop.merchant else []
    return [digest(subject, shop.source, name, detail) for name in names if name]


def _near(observation: MarketObservation) -> list[str]:
    return [fold(observation.city), ""] if observation.city else [_ANY_CITY]


def _keys(
    subject: str,
    observation: MarketObservation,
    lines: list[Line] | None,
    bands: list[int],
    cities: list[str],
) -> list[str]:
    if not lines:
        return []
    shape = [line.shape for line in lines]
    own = math.floor(math.log(sum(line.size.amount for line in lines), _BAND))
    return [
        digest(subject, observation.currency, shape, own + band, city) for band in bands for city in cities
    ]
