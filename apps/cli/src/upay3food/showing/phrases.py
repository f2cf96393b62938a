"""Amounts, times and shops' names, worded the same way in every view."""

from collections.abc import Mapping
from datetime import datetime

from upay3food_domain.money import Money
from upay3food_domain.reading.page_reading import Merchant
from upay3food_messages import say

_SECONDS_IN = {"days": 86400, "hours": 3600, "minutes": 60}


def money(cents: int | None, currency: str) -> str:
    """The amount with a no-break space, or a dash if it could not be read."""
    return "—" if cents is None else str(Money(cents, currency)).replace(" ", "\u00a0")


def unit_price(cents: int | None, per: str | None, currency: str) -> str:
    return "" if cents is None or per is None else say(f"unit_price.{per}", price=money(cents, currency))


def price(cents: int | None, currency: str, *, from_price: bool, by_weight: bool = False) -> str:
    amount = money(cents, currency)
    if by_weight:
        amount = say("price.about", price=amount)
    return say("price.from", price=amount) if from_price else amount


def named_amounts(cents_by_code: Mapping[str, int | None], currency: str) -> list[str]:
    """Each amount that is known, as in "delivery R$ 5,00"."""
    return [
        say(code, amount=money(cents, currency)) for code, cents in cents_by_code.items() if cents is not None
    ]


def ago(seconds: int) -> str:
    for unit, length in _SECONDS_IN.items():
        if seconds >= length:
            return say(f"ago.{unit}", count=seconds // length)
    return say("ago.just_now")


def minutes(span: tuple[int, int] | None) -> str:
    return "" if span is None else "–".join(map(str, dict.fromkeys(span))) + "\u00a0min"


def local_time(when: datetime, *, timed: bool = True) -> str:
    return when.astimezone().strftime(say("strftime.date_and_time" if timed else "strftime.date"))


def shop(merchant: Merchant | None) -> str:
    return say("shop.unnamed") if merchant is None else merchant.name or merchant.id


def at_shop(thing: str, merchant: Merchant | None) -> str:
    return say("shop.thing_at", thing=thing, shop=shop(merchant))
