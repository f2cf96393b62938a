"""An authorization as the relay issues it to an agent."""

from dataclasses import dataclass, field

from upay3food_domain.money import Money


@dataclass(frozen=True, kw_only=True)
class IssuedAuthorization:
    """A placeholder, with the terms on which it may pay.

    `max_total` is None where the owner waived the total check.
    """

    relay_url: str
    transaction_id: str
    injection_ref: str
    profile_id: str
    forward_headers: tuple[str, ...]
    merchant: str
    max_total: Money | None
    placeholder: str = field(repr=False)
