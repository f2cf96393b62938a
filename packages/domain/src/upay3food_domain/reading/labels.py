"""What a row's label means."""

import re
from enum import Enum, auto
from functools import lru_cache

from upay3food_domain.reading.amounts import CURRENCY_CODES
from upay3food_domain.reading.words.phrases import any_of, in_each_language, phrase, whole


class Role(Enum):
    SUBTOTAL = auto()
    GOODS = auto()  # "Produtos (2)": the subtotal, where nothing is called that.
    TOTAL = auto()
    FINAL_TOTAL = auto()  # "Total a pagar": it may follow a plain total and replace it.
    OTHER_TOTAL = auto()  # "Total no Pix", "Total before tax": neither the total nor a charge.
    DELIVERY = auto()
    SERVICE = auto()
    DISCOUNT = auto()
    COUPON = auto()
    TAX = auto()
    EXTRA = auto()
    NOTICE = auto()


TOTALS = (Role.TOTAL, Role.FINAL_TOTAL)
SUMS = (Role.SUBTOTAL, Role.GOODS, *TOTALS, Role.OTHER_TOTAL)
CHARGES = (Role.DELIVERY, Role.SERVICE, Role.DISCOUNT, Role.COUPON, Role.TAX, Role.EXTRA)

PENDING = phrase("pending")
DASHES = re.compile(r"(?:r?\$ ?)?(?:[-–—−_…]+|\.\.+)(?:,-+)?$|r?\$$")
INCLUDED = phrase("included")
NOTICE = phrase("notice")
DELIVERY_APART = phrase("delivery_apart")
NOT_DELIVERY = phrase("not_delivery")

_CODES = CURRENCY_CODES.lower()
_FILLER = re.compile(rf"[\W\d_]*(?:(?:{_CODES}|r\$|i|info|help|{any_of('connective')})[\W\d_]*)?$")
_NO_MEANING = re.compile(
    rf"\([^)]*\)|\b\d+ (?:{any_of('goods')})\b|\b(?:{_CODES}|r\$)(?![a-z])|\b{any_of('included')}\b.*"
    rf"|[^a-z ]|\b(?:de|por)\W*$"
)
_CONDITIONAL = phrase("conditional")
_SUM_LABELS = tuple(
    (role, label)
    for role, name in ((Role.SUBTOTAL, "subtotal"), (Role.FINAL_TOTAL, "final_total"), (Role.TOTAL, "total"))
    for label in in_each_language(name)
)
_GOODS = re.compile(rf"(?:\d+ )?{any_of('goods')}(?: ?\(\d+[^)]*\))?\W*$")
_CHARGE_LABELS = (
    (Role.DISCOUNT, phrase("discount")),
    (Role.COUPON, phrase("coupon")),
    (Role.DELIVERY, phrase("delivery")),
    (Role.SERVICE, phrase("service")),
    (Role.TAX, phrase("tax")),
    (Role.EXTRA, phrase("extra")),
)
_DELIVERY = phrase("delivery")
_COVER = re.compile(r"insurance|protection|seguro|protecao|\btax\b(?!\))")
_ONLY_PENDING = re.compile(rf"\W*(?:\w+ ){{0,3}}?{any_of('pending')}")
_ABOUT_A_SUM = re.compile(r"total(?: price| amount| atualizado)?\W*$|order summary|resumo do pedido")
_PAYMENT = phrase("payment")
_ORNAMENT = re.compile(r"^\W+")
_ONLY_INCLUDED = whole("included")


@lru_cache(maxsize=4096)
def is_filler(key: str) -> bool:
    """A help mark, a currency code, a percentage: it can stand between a label and its amount."""
    return _FILLER.match(key) is not None


@lru_cache(maxsize=4096)
def stands_for_amount(key: str) -> bool:
    """What a row shows in place of a number: "A calcular", "Incluso", a dash."""
    if DASHES.match(key) or _ONLY_INCLUDED.match(key):
        return True
    return role_of(key) is None and _ONLY_PENDING.match(key) is not None


@lru_cache(maxsize=4096)
def role_of(key: str) -> Role | None:
    """None for a label of the shop's own, and for any other text."""
    key = _ORNAMENT.sub("", key)
    if _GOODS.match(key):
        return Role.GOODS
    for role, label in _SUM_LABELS:
        if (found := label.match(key)) and not _NO_MEANING.sub("", key[found.end() :]).strip():
            conditional = role is not Role.SUBTOTAL and _CONDITIONAL.search(key, found.end())
            return Role.OTHER_TOTAL if conditional else role
    role_by_start = next((role for role, label in _CHARGE_LABELS if label.match(key)), None)
    # A coupon's own terms ("acima de R$ 30") do not make its row a notice.
    if role_by_start not in (Role.DISCOUNT, Role.COUPON) and NOTICE.search(key.partition("(")[0]):
        return Role.NOTICE
    if role_by_start is Role.DELIVERY and _COVER.search(key) and not PENDING.search(key):
        return Role.EXTRA
    if role_by_start is None and any(label.match(key) for _, label in _SUM_LABELS):
        return Role.OTHER_TOTAL
    return role_by_start


def is_about_the_order(key: str) -> bool:
    """A fee, a notice or a sum, and not a thing bought."""
    role = role_of(key)
    if role is Role.OTHER_TOTAL:
        return _CONDITIONAL.search(key) is not None or len(key.split()) < 3
    return (role is not None and role is not Role.EXTRA) or bool(
        _ABOUT_A_SUM.search(key) or _PAYMENT.match(key)
    )


def mentions_delivery(key: str) -> bool:
    return _DELIVERY.search(key) is not None


def role_of_label(keys: list[str]) -> Role | None:
    """The role of a label in several pieces. What follows its first piece may be a mere note."""
    joined = role_of(" ".join(keys)[:200])
    if len(keys) < 2 or (first := role_of(keys[0])) is None:
        return joined
    note = keys[1]
    if first in (Role.SUBTOTAL, *TOTALS) and (
        joined in (Role.OTHER_TOTAL, Role.NOTICE) or INCLUDED.search(note)
    ):
        conditional = first is not Role.SUBTOTAL and len(note) < 24 and _CONDITIONAL.search(note)
        return Role.OTHER_TOTAL if conditional else first
    if first in CHARGES and joined is Role.NOTICE:
        return first
    return joined
