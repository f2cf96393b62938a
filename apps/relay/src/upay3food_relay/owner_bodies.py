"""The bodies of the owner's requests.

A program gives an amount in minor units, under a name that ends in `_cents`. The owner's page gives it as it
was typed, under the same name without that ending.
"""

from pydantic import StrictBool, StrictInt

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.purchases.form_entries import InvalidEntry, typed_amount, typed_currency
from upay3food_domain.purchases.rules import Rules
from upay3food_relay.json_bodies import Body, Cents


class _TotalBody(Body):
    total: str | None = None
    total_cents: Cents | None = None
    currency: str = ""

    def total_money(self) -> Money | None:
        return _money("total", self.total, self.total_cents, self.currency)


class ApprovalBody(_TotalBody):
    account: str | None = None
    value: str | None = None
    value_cents: Cents | None = None
    value_currency: str = ""

    def value_money(self) -> Money | None:
        return _money("value", self.value, self.value_cents, self.value_currency)


class ResolutionBody(_TotalBody):
    paid: StrictBool


class LanguageBody(Body):
    language: str


class _TimeZoneBody(Body):
    utc_offset_minutes: StrictInt = 0
    time_zone: str | None = None


class LoginBody(_TimeZoneBody):
    device: str = ""
    language: str | None = None


class RulesBody(_TimeZoneBody):
    currency: str
    shops: tuple[str, ...]
    up_to: str | None = None
    up_to_cents: StrictInt | None = None
    day: str | None = None
    day_cents: StrictInt | None = None
    month: str | None = None
    month_cents: StrictInt | None = None

    def rules(self) -> Rules:
        return Rules(
            currency=self.currency,
            shops=self.shops,
            up_to_cents=self._cents("up_to", self.up_to, self.up_to_cents),
            day_cents=self._cents("day", self.day, self.day_cents),
            month_cents=self._cents("month", self.month, self.month_cents),
            utc_offset_minutes=self.utc_offset_minutes,
            time_zone=self.time_zone,
        )

    def _cents(self, name: str, typed: str | None, cents: int | None) -> int | None:
        # A limit that is left out, or misspelt, must not pass for no limit.
        if typed is None and f"{name}_cents" not in self.model_fields_set:
            raise InvalidInput("field.missing", field=f"{name}_cents")
        currency = typed_currency(self.currency)
        if (amount := _money(name, typed, cents, currency)) and amount.currency != currency:
            raise InvalidEntry(name, "rules.other_currency", amount=amount, currency=currency)
        return amount.cents if amount else None


def _money(name: str, typed: str | None, cents: int | None, currency: str) -> Money | None:
    if typed is not None:
        return typed_amount(name, typed, typed_currency(currency))
    return None if cents is None else Money(cents, currency)
