"""What the owner's client and the relay say to each other."""

from datetime import timedelta

from pydantic import BaseModel, ConfigDict, Field

from upay3food_domain.money import Money
from upay3food_domain.purchases.authorizations import AuthorizationTerms
from upay3food_domain.purchases.purchase import APPROVED_FOR

AUTHORIZATIONS_PATH = "/v1/authorizations"
PURCHASES_PATH = "/v1/purchases"
TABLE_PATH = "/v1/purchases.csv"
PAUSE_PATH = "/v1/pause"
RESUME_PATH = "/v1/resume"
LOGINS_PATH = "/v1/logins"
RULES_PATH = "/v1/rules"
MAX_LISTED = 1000


class AuthorizationRequest(BaseModel):
    """The terms of a new authorization.

    `max_total_cents` has no default: waiving the total check takes an explicit null.
    """

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, hide_input_in_errors=True)

    profile_id: str
    merchant: str = Field(max_length=2048)
    max_total_cents: int | None
    currency: str = "BRL"
    value_cents: int | None = None
    value_currency: str = "BRL"
    account: str | None = Field(default=None, repr=False)
    keep_bin: bool = False
    expires_in_seconds: float = Field(default=APPROVED_FOR.total_seconds(), gt=-1e9, lt=1e9)

    def terms(self) -> AuthorizationTerms:
        return AuthorizationTerms(
            profile_id=self.profile_id,
            merchant=self.merchant,
            max_total=None if self.max_total_cents is None else Money(self.max_total_cents, self.currency),
            value=None if self.value_cents is None else Money(self.value_cents, self.value_currency),
            account=self.account,
            keep_bin=self.keep_bin,
            lifetime=timedelta(seconds=self.expires_in_seconds),
        )
