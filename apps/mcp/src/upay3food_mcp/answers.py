"""The tools' results. Text from a page stays in fields that are marked as such, and never enters `next`."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from upay3food_domain.folding import tidy
from upay3food_messages import say

_LONGEST_TEXT = 200
_LONGEST_URL = 2000
_LONGEST_LIST = 25
_PAGE_WORDS_NOTE = say("agent.page_words")


def _shortened(value: Any, longest: int = _LONGEST_TEXT) -> Any:
    if isinstance(value, dict):
        return {
            key: _shortened(each, _LONGEST_URL if key.endswith("url") else longest)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [_shortened(each) for each in value[:_LONGEST_LIST]]
    return tidy(value)[:longest] if isinstance(value, str) else value


_PageWords = Annotated[
    dict[str, Any], AfterValidator(lambda quoted: _shortened(quoted)), Field(description=_PAGE_WORDS_NOTE)
]
_Cents = Annotated[int, Field(description="In the currency's minor unit.")]


class _Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    next: str
    """What to do now."""


class _AnswerWithPageWords(_Answer):
    page_words: str = _PAGE_WORDS_NOTE


class Browser(_Answer):
    cdp_url: str
    """Where your browsing tool finds the guarded browser."""


class Checkout(_AnswerWithPageWords):
    context: str
    source: str | None
    merchant: _PageWords | None
    quote: _PageWords
    """`total_cents` holds only if `proof` is not `none`. At most 25 `items` are listed."""
    item_count: int
    comparison: _PageWords | None
    """The total beside other carts that the buyer has seen."""


class _Reason(BaseModel):
    reason: str


class Failure(_Reason):
    page_total_cents: _Cents | None = None
    approved_total_cents: _Cents | None = None


class Purchase(_AnswerWithPageWords):
    purchase_id: str
    state: Literal["asked", "approved", "denied", "expired", "cancelled", "ordered", "unknown"]
    approval_url: str
    """For the owner. It needs her login, and the guarded browser cannot open it."""
    merchant: str
    total_cents: _Cents | None
    """Null if the page's total could not be read, until the owner has typed the most that she allows."""
    currency: str | None
    terms: _PageWords
    """Where it goes, how it is paid and any later charge, as the owner is shown them."""
    receipt: _PageWords | None
    last_failure: Failure | None
    """What last stopped this purchase's order or card, or would stop it now."""


class Decision(_Answer):
    """What the guard did with a forwarded call, if it has no purchase or that cannot be fetched."""

    purchase_id: str | None
    state: None = None
    last_failure: _Reason | None


def decision(purchase_id: str | None, reason: str | None, advice: str) -> Decision:
    return Decision(
        purchase_id=purchase_id, last_failure=_Reason(reason=reason) if reason else None, next=advice
    )


class Purchases(_AnswerWithPageWords):
    purchases: list[_PageWords]
    """The newest first, without those that were withdrawn or expired."""


class Filled(_Answer):
    purchase_id: str
    filled: list[str]
    brand: str | None
    """For a form that asks which card it is."""
    left_empty: list[str]
    """The holder's details that the form asks for, and that the owner did not give."""
    last_failure: Failure | None


class Offers(_AnswerWithPageWords):
    offers: list[_PageWords]
    """The best first. Totals are estimates from menus seen earlier."""


class History(_AnswerWithPageWords):
    carts: list[_PageWords]
    """The newest first."""
    baskets: list[_PageWords]
    """Each basket's lowest, median and latest total."""
    items: list[_PageWords]
    """Each menu item's prices."""
