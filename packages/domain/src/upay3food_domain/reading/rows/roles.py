"""What a label means, from the kinds of words in it."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from upay3food_domain.currencies import CODES
from upay3food_domain.reading.words.lexicon import LETTER, Words


class Role(Enum):
    """What a row is in a summary."""

    SUBTOTAL = auto()
    PARTIAL = auto()  # "Total before tax": where the sum may start, and never where it ends.
    TOTAL = auto()
    FINAL_TOTAL = auto()  # "Total a pagar": it may follow a plain total and replace it.
    OTHER_TOTAL = auto()  # "Total no Pix": asked only on some condition.
    DELIVERY = auto()
    SERVICE = auto()
    TAX = auto()
    EXTRA = auto()
    DISCOUNT = auto()
    CREDIT = auto()
    SAVING = auto()
    INCLUDED = auto()
    NOTICE = auto()
    PAYMENT = auto()


OPENINGS = (Role.SUBTOTAL, Role.PARTIAL)
TOTALS = (Role.TOTAL, Role.FINAL_TOTAL)
SUMS = (*OPENINGS, *TOTALS, Role.OTHER_TOTAL)
FEES = (Role.DELIVERY, Role.SERVICE, Role.TAX, Role.EXTRA)
REDUCTIONS = (Role.DISCOUNT, Role.CREDIT, Role.SAVING)
CHARGES = (*FEES, *REDUCTIONS)


class Meaning(NamedTuple):
    """What a label means.

    `role` is None for a label of the shop's own. A `loose` label also has words that no table knows.
    """

    role: Role | None
    loose: bool = False
    covers: Role | None = None
    leaves_out: Role | None = None


# The first kind in a label decides its role.
_ROLE_OF_CHARGE = {
    "credit": Role.CREDIT,
    "coupon": Role.DISCOUNT,
    "discount": Role.DISCOUNT,
    "saving": Role.SAVING,
    "tax": Role.TAX,
    "delivery": Role.DELIVERY,
    "service": Role.SERVICE,
    "extra": Role.EXTRA,
    "fee": Role.EXTRA,
}
_CONNECTORS = ("without", "tax_free", "included", "with")
# Where two entries match at one place, the earlier one here is taken.
_KINDS = (
    *(
        "notice",
        "net_total",
        "final_total",
        "subtotal",
        *_CONNECTORS,
        "credit",
        "coupon",
        "discount",
        "payment",
        "goods",
    ),
    *("conditional", "total", "saving", "tax", "delivery", "service", "extra", "fee", "plain"),
)
SCANNER = "|".join(
    [
        *(f"(?P<{kind}><{kind}>)" for kind in _KINDS),
        rf"(?P<other>{LETTER}+)|(?P<number>[0-9]+)|(?P<open>[(\[])|(?P<and>[&/,])",
    ]
)


@lru_cache(maxsize=8192)
def meaning_of(words: Words, key: str) -> Meaning:
    found = words[SCANNER].finditer(key[:200])
    kinds = [kind for word in found if (kind := word.lastgroup or "") != "other" or _is_a_word(word[0])]
    kinds = [part for kind in kinds for part in (("total", "without") if kind == "net_total" else (kind,))]
    if kinds[:2] in (["without", "total"], ["without", "subtotal"]):  # "Net total" is "Total net".
        kinds[:2] = kinds[1::-1]
    head, clause = _head_and_clause(kinds)
    charge = next((role for kind, role in _ROLE_OF_CHARGE.items() if kind in head), None)
    about = next((_ROLE_OF_CHARGE[kind] for kind in clause if kind in _ROLE_OF_CHARGE), None)
    without = not {"without", "tax_free"}.isdisjoint(clause[:2] if "open" not in clause else clause)
    leaves_out = (about or Role.TAX) if without else None
    covers = about if not without and not {"included", "with"}.isdisjoint(clause) else None
    # A coupon's own terms ("acima de R$ 30") do not make its row a notice.
    # Nor do a charge's ("Entrega em até 3 dias"), unless they are about its being free.
    named_first = bool(head) and head[0] in _ROLE_OF_CHARGE and head[0] != "saving"
    is_a_charge = named_first and (charge is Role.DISCOUNT or not words["<free>"].search(key))
    if "notice" in kinds[: (*kinds, "open").index("open")] and not is_a_charge:
        return Meaning(Role.NOTICE)
    if charge is Role.DELIVERY and "extra" in head and head.index("extra") == head.index("delivery") + 1:
        charge = Role.EXTRA
    role = charge or _sum(head, kinds, leaves_out)
    if role is None and without and not head:  # "Plus VAT", "Frete a cobrar".
        role = about
    if role is None and "included" in clause and "other" not in head and not without:
        role = Role.INCLUDED
    if role is None and "payment" in head:
        role = Role.PAYMENT
    return Meaning(role, head.count("other") > (role is Role.FINAL_TOTAL) * 2, covers, leaves_out)


def role_of(words: Words, key: str) -> Role | None:
    return meaning_of(words, key).role


def _is_a_word(text: str) -> bool:
    return len(text) > 1 and text.upper() not in CODES


def _head_and_clause(kinds: list[str]) -> tuple[list[str], list[str]]:
    """What a label names, and what it adds in brackets or after "with", "including" or "without"."""
    opens = (at for at, kind in enumerate(kinds) if kind in _CONNECTORS or (kind == "open" and at))
    at = next(opens, len(kinds))
    charges = [place for place, kind in enumerate(kinds) if kind in _ROLE_OF_CHARGE]
    # In "Total VAT included" and "VAT (included)" the charge is named before its connector.
    trails = kinds[at : at + 1] in (["included"], ["without"])
    trails |= kinds[:at] == ["tax"] and "included" in kinds
    if trails and charges and at - 3 <= charges[-1] < at:
        at = charges[-1]
    return kinds[:at], kinds[at:]


def _sum(head: list[str], kinds: list[str], leaves_out: Role | None) -> Role | None:
    named = [kind for kind in head if kind not in ("number", "plain", "and")]
    if "subtotal" in head or (named and set(named) == {"goods"} and head[-2:] != ["goods", "number"]):
        return Role.SUBTOTAL
    if "total" not in head and "final_total" not in kinds:
        return None
    if "conditional" in kinds or "payment" in kinds:
        return Role.OTHER_TOTAL
    if "goods" in head and "number" not in head:
        return Role.SUBTOTAL
    if leaves_out:
        return Role.PARTIAL
    return Role.FINAL_TOTAL if "final_total" in kinds else Role.TOTAL
