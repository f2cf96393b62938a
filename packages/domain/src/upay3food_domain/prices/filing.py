"""The keys that an observation is filed under, so that a store finds a few among millions.

A key only narrows the search: whatever it finds is still judged by the rules.
"""

import hashlib
import json
import math

from upay3food_domain.folding import fold
from upay3food_domain.prices.baskets import contents, sized_lines
from upay3food_domain.prices.observation import MarketObservation

# Sizes that pair differ by a factor of 1/0.9 at most, so their sums fall in the same band or the next.
_BAND = 1.12
_ANY_CITY = "*"


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def filing_keys(observation: MarketObservation) -> list[str]:
    """Every key under which a store must find this observation."""
    keys = [
        *_shape_keys(observation, [0], [_ANY_CITY, fold(observation.city or "")]),
        *basket_keys(observation),
    ]
    if not any(row.startswith("service") for row in observation.quote.quote.assumed):
        keys.append(service_fee_key(observation.source, observation.currency))
    return sorted(set(keys))


def comparable_keys(observation: MarketObservation) -> list[str]:
    """Where every basket comparable with this one is filed."""
    cities = [fold(observation.city), ""] if observation.city else [_ANY_CITY]
    return _shape_keys(observation, [-1, 0, 1], cities)


def basket_keys(observation: MarketObservation) -> list[str]:
    """Where the same basket at the same shop is filed, whether the shop was known by id or by name."""
    if observation.merchant is None:
        return []
    names = [observation.merchant.id, fold(observation.merchant.name or "")]
    basket = contents(observation.quote)
    return [digest("basket", observation.source, name, basket) for name in names if name]


def service_fee_key(source: str, currency: str) -> str:
    return digest("service fee", source, currency)


def _shape_keys(observation: MarketObservation, bands: list[int], cities: list[str]) -> list[str]:
    lines = sized_lines(observation.quote)
    if not lines:
        return []
    shape = [line.shape for line in lines]
    own = math.floor(math.log(sum(line.size.amount for line in lines), _BAND))
    return [
        digest("shape", observation.currency, shape, own + band, city) for band in bands for city in cities
    ]
