"""The owner's standing rules: what goes without her, and what does not go even with her."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta, timezone
from typing import Any

from upay3food_domain.currencies import CODES
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.purchases.question import MAX_CENTS, Question
from upay3food_domain.reading.quote import Proof
from upay3food_domain.web.origins import merchant_origin

AMOUNTS = ("up_to_cents", "day_cents", "month_cents")
_MAX_SHOPS = 200


@dataclass(frozen=True, slots=True)
class Spent:
    day_cents: int
    month_cents: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Amounts are in `currency`, and None is no rule or no limit. Days begin at the owner's midnight."""

    currency: str = "BRL"
    up_to_cents: int | None = None
    shops: tuple[str, ...] = ()
    day_cents: int | None = None
    month_cents: int | None = None
    utc_offset_minutes: int = 0

    def __post_init__(self) -> None:
        if self.currency not in CODES:
            raise InvalidInput("the currency must be a code such as BRL")
        if not all(0 <= (getattr(self, name) or 0) < MAX_CENTS for name in AMOUNTS):
            raise InvalidInput("an amount of the rules is negative or too large")
        if len(self.shops) > _MAX_SHOPS:
            raise InvalidInput(f"the rules take {_MAX_SHOPS} shops at most")
        if abs(self.utc_offset_minutes) >= 24 * 60:
            raise InvalidInput("utc_offset_minutes must be less than a day")
        object.__setattr__(self, "shops", tuple(dict.fromkeys(map(merchant_origin, self.shops))))

    def today(self, now: datetime) -> date:
        return now.astimezone(timezone(timedelta(minutes=self.utc_offset_minutes))).date()

    def limits_passed(self, total: Money, spent: Spent) -> Iterator[str]:
        """These stop the owner too, until she raises the limit."""
        if total.currency == self.currency:
            if self.day_cents is not None and spent.day_cents + total.cents > self.day_cents:
                yield "over_day_limit"
            if self.month_cents is not None and spent.month_cents + total.cents > self.month_cents:
                yield "over_month_limit"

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
        elif self.up_to_cents is None or question.merchant not in self.shops:
            yield "no_rule"
        elif question.total.cents > self.up_to_cents:
            yield "above_rule"

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "shops": list(self.shops)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rules":
        """An amount is in minor units, or as a person types it under its name less `_cents`."""
        fields = Fields(data)
        currency = fields.text("currency").strip().upper()
        up_to, day, month = (_amount(fields, name, currency) for name in AMOUNTS)
        return cls(
            currency=currency,
            up_to_cents=up_to,
            shops=fields.texts("shops"),
            day_cents=day,
            month_cents=month,
            utc_offset_minutes=fields.integer("utc_offset_minutes") if "utc_offset_minutes" in fields else 0,
        )


def _amount(fields: Fields, name: str, currency: str) -> int | None:
    if (typed_name := name.removesuffix("_cents")) not in fields:
        return fields.integer_or_none(name)
    if not (typed := fields.text(typed_name).strip()):
        return None
    if (amount := Money.parse(typed, currency=currency)).currency != currency:
        raise InvalidInput(f"{amount} is not in {currency}, the currency of the rules")
    return amount.cents
