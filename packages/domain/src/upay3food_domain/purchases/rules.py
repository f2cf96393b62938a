"""The owner's standing rules: what goes without her, and what does not go even with her."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.purchases.form_entries import InvalidEntry, entry, typed_currency
from upay3food_domain.purchases.question import MAX_CENTS, Question
from upay3food_domain.reading.quote import Proof
from upay3food_domain.web.origins import merchant_origin

AMOUNTS = ("up_to_cents", "day_cents", "month_cents")
_MAX_SHOPS = 200
_FULL_HOST = re.compile(r"https?://(localhost|\[.+\]|[^.]+(\.[^.]+)+)(:\d+)?")


@dataclass(frozen=True, slots=True)
class Spent:
    """What has been spent today, and in this month."""

    day_cents: int
    month_cents: int

    def less(self, cents: int, day: date, today: date) -> "Spent":
        in_the_month = day >= today.replace(day=1)
        return Spent(self.day_cents - cents * (day >= today), self.month_cents - cents * in_the_month)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The owner's rule and limits.

    Amounts are in `currency`, and None is no rule or no limit. Days begin at the owner's midnight.
    """

    currency: str = "BRL"
    up_to_cents: int | None = None
    shops: tuple[str, ...] = ()
    day_cents: int | None = None
    month_cents: int | None = None
    utc_offset_minutes: int = 0
    time_zone: str | None = None
    """An IANA name, such as `America/Sao_Paulo`. It outranks the offset. An unknown one becomes None."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "currency", typed_currency(self.currency))
        if not all(0 <= (getattr(self, name) or 0) < MAX_CENTS for name in AMOUNTS):
            raise InvalidInput("rules.bad_amount")
        if len(self.shops) > _MAX_SHOPS:
            raise InvalidEntry("shops", "rules.too_many_shops", most=_MAX_SHOPS)
        if abs(self.utc_offset_minutes) >= 24 * 60:
            raise InvalidInput("rules.bad_offset")
        if self.time_zone is not None and not _is_a_time_zone(self.time_zone):
            object.__setattr__(self, "time_zone", None)
        with entry("shops"):
            object.__setattr__(self, "shops", tuple(dict.fromkeys(map(merchant_origin, self.shops))))

    def ensure_new_shops_can_match(self, before: "Rules") -> None:
        """A word of a shop's name would pass for a host, and never be asked for."""
        if not all(_FULL_HOST.fullmatch(shop) for shop in set(self.shops) - set(before.shops)):
            raise InvalidEntry("shops", "rules.bad_shop")

    def lists(self, merchant: str) -> bool:
        """People leave `www.` out. Any other subdomain may be another seller's."""
        return merchant.replace("://www.", "://") in (shop.replace("://www.", "://") for shop in self.shops)

    @property
    def has_a_limit(self) -> bool:
        return self.day_cents is not None or self.month_cents is not None

    @property
    def zone(self) -> tzinfo:
        return (
            ZoneInfo(self.time_zone)
            if self.time_zone
            else timezone(timedelta(minutes=self.utc_offset_minutes))
        )

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def limits_passed(self, amount: Money, spent: Spent) -> list[str]:
        """These stop the owner too, until she raises the limit."""
        limits = {
            "over_day_limit": (self.day_cents, spent.day_cents),
            "over_month_limit": (self.month_cents, spent.month_cents),
        }
        passed = [
            name for name, (most, used) in limits.items() if most is not None and used + amount.cents > most
        ]
        return passed if amount.currency == self.currency else []

    def needs_a_person(self, question: Question) -> Iterator[str]:
        if question.terms.recurring:
            yield "recurring_charge"
        if question.quote is None or question.total is None:
            yield "unread_total"
            return
        if question.proof is Proof.STATED:
            yield "stated_total"
        if "currency" in question.quote.assumed:
            yield "assumed_currency"
        if question.total.currency != self.currency and any(getattr(self, n) is not None for n in AMOUNTS):
            yield "other_currency"
        elif self.up_to_cents is None or not self.lists(question.merchant):
            yield "no_rule"
        elif question.total.cents > self.up_to_cents:
            yield "above_rule"


def _is_a_time_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return False
    return True
