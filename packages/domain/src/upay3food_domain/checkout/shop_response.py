"""What one answer of the shop's says of the order."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.web.messages import Message, of_answer
from upay3food_domain.web.requests import ShopAnswer

# Any other error may have come after the order was taken, or be about something else.
_TURNED_AWAY = frozenset({400, 401, 402, 403, 419, 422, 429})
_NUMBER_FIELD = re.compile(r"(?:data\.)?(?:order|pedido)(?:[._]?(number|id|no|numero))?", re.IGNORECASE)
_NUMBER = re.compile(r"#?((?=.*[0-9])[A-Za-z0-9][\w./-]{0,63})", re.ASCII)
_FAILURES = {
    "success": "false",
    "ok": "false",
    "result": "failure|failed|error",
    "status": "failure|failed|error|declined|rejected|refused",
    "error": "(?!false$|0$).+",
}


class Said(Enum):
    ACCEPTED = auto()
    REJECTED = auto()
    UNCLEAR = auto()
    NOTHING = auto()
    """The request may have arrived, and no answer came, or only a server's fault."""
    NEVER_LEFT = auto()
    LED_ON = auto()
    """Of a whole press: it only prepared the order, which is still to be placed."""


@dataclass(frozen=True, slots=True)
class ShopResponse:
    said: Said
    status: int | None = None
    number: str | None = None


def hear(answer: ShopAnswer, platform: Platform | None) -> ShopResponse:
    if answer.status is None:
        return ShopResponse(Said.NOTHING if answer.may_have_arrived else Said.NEVER_LEFT)
    message, status = of_answer(answer), answer.status
    if platform:
        accepted, rejected = platform.accepted.fit(message), platform.rejected.fit(message)
        number = _first_number(value for name in platform.number for value in message[name])
    else:
        rejected = status in _TURNED_AWAY or (status < 300 and _says_failure(message))
        number = None if rejected or status >= 400 else _named_number(message)
        accepted = number is not None
    if accepted:
        return ShopResponse(Said.ACCEPTED, status, number)
    return ShopResponse(
        Said.REJECTED if rejected else Said.NOTHING if status >= 500 else Said.UNCLEAR, status
    )


def _says_failure(message: Message) -> bool:
    return any(
        re.fullmatch(words, value, re.I) for name, words in _FAILURES.items() for value in message[name]
    )


def _named_number(message: Message) -> str | None:
    """The buyer's number comes before an internal id."""
    named = sorted(
        filter(_NUMBER_FIELD.fullmatch, message.fields), key=lambda name: name.lower()[-2:] == "id"
    )
    return _first_number(value for name in named for value in message[name])


def _first_number(values: Iterable[str]) -> str | None:
    return next((found[1] for found in map(_NUMBER.fullmatch, values) if found and found[1] != "0"), None)
