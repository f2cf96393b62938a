"""The limits on the card that the owner sets when she approves a payment in advance."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, kw_only=True)
class Authorization:
    """A payment that was approved in advance.

    It names one profile, and has a placeholder of its own. Each seal is a keyed hash.
    """

    transaction_id: str
    profile_id: str
    placeholder_seal: str = field(repr=False)
    account_seal: str | None = field(repr=False)
    card_seal: str = field(repr=False)
