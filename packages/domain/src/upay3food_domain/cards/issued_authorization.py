"""An authorization as the relay issues it to an agent."""

from dataclasses import dataclass, field
from typing import Self

from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.web.origins import merchant_origin


@dataclass(frozen=True, kw_only=True)
class IssuedAuthorization:
    """`max_total` is None where the owner waived the total check."""

    relay_url: str
    transaction_id: str
    injection_ref: str
    profile_id: str
    forward_headers: tuple[str, ...]
    merchant: str
    max_total: Money | None
    placeholder: str = field(repr=False)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        fields = Fields(data)
        cents = fields.integer_or_none("max_total_cents", minimum=0)
        return cls(
            relay_url=fields.text("relay_url"),
            transaction_id=fields.text("transaction_id"),
            injection_ref=fields.text("injection_ref"),
            profile_id=fields.text("profile_id"),
            forward_headers=fields.texts("forward_headers") if "forward_headers" in fields else (),
            merchant=merchant_origin(fields.text("merchant")),
            max_total=None if cents is None else Money(cents, fields.text("currency")),
            placeholder=fields.nested("placeholder").text("number"),
        )
