"""Finding no placeholder in a 1 MB JSON body, beside reading it as its server would."""

import base64
import json
import random
import uuid
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.measuring import Row, interleaved
from upay3food_domain.cards.matching import HeldPlaceholder, Match
from upay3food_domain.web.requests import BrowserRequest

_SIZE = 1_000_000
_ROUNDS = 21
_PLACEHOLDER = HeldPlaceholder("4242424242424242", "inj_1")


def _order(chance: random.Random) -> object:
    return {
        "id": chance.randrange(10**9),
        "title": chance.choice(["Açaí 700ml", "Pizza de calabresa", "Pão de queijo, 10 unidades"]),
        "price": chance.randrange(10**4) / 100,
        "quantity": chance.randrange(1, 5),
        "tags": ["promo", "entrega grátis"],
        "available": True,
    }


def _analytics_event(chance: random.Random) -> object:
    """Ids and paths look like base64, and the query is escaped, so every search has work to do."""
    return {
        "id": str(uuid.UUID(int=chance.getrandbits(128))),
        "at": 1_767_225_600_000 + chance.randrange(10**9),
        "name": "clicou em opção",
        "url": f"https://shop.example/delivery/item/{chance.randrange(10**6)}?q=a%C3%A7a%C3%AD%20700",
        "position": [chance.randrange(2000), chance.randrange(2000)],
    }


def _list_of(make: Callable[[random.Random], object]) -> bytes:
    chance = random.Random(1)
    count = _SIZE * 100 // len(json.dumps([make(chance) for _ in range(100)]))
    return json.dumps([make(chance) for _ in range(count)]).encode()


def _one_photo() -> bytes:
    return json.dumps(
        {"photo": base64.b64encode(random.Random(1).randbytes(_SIZE * 3 // 4)).decode()}
    ).encode()


def _decode_the_photo(body: bytes) -> bytes:
    return base64.b64decode(json.loads(body)["photo"])


def measure() -> Iterator[Row]:
    parsing = ("json.loads", json.loads, 3)
    bodies = {
        "orders": (_list_of(_order), *parsing),
        "analytics events": (_list_of(_analytics_event), *parsing),
        "numbers": (_list_of(lambda chance: chance.randrange(10**12)), *parsing),
        "one base64 photo": (_one_photo(), "json.loads and one b64decode", _decode_the_photo, 2),
    }
    for name, (body, beside, peer, target) in bodies.items():
        request = BrowserRequest(
            "POST", "https://shop.example/api", {"content-type": "application/json"}, body
        )
        if _PLACEHOLDER.match(request) is not Match.NOTHING:
            raise AssertionError(f"the body of {name} was meant to hold no placeholder")
        times = interleaved(
            {"ours": partial(_PLACEHOLDER.match, request), "theirs": partial(peer, body)}, _ROUNDS
        )
        yield Row(
            f"No placeholder in 1 MB of JSON: {name}", beside, times["ours"], times["theirs"], "ms", target
        )
