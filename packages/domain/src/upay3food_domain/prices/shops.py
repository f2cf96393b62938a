"""When two pages speak of one shop, though one gives its id and the other only its name."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from upay3food_domain.folding import fold
from upay3food_domain.reading.page_reading import Merchant


class AtShop(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def merchant(self) -> Merchant | None: ...


Seen = TypeVar("Seen", bound=AtShop)


def same_shop(one: AtShop, other: AtShop) -> bool:
    """Two different ids are never one shop: branches of a chain share a name."""
    first, second = one.merchant, other.merchant
    if first is None or second is None or one.source != other.source:
        return False
    if first.id == second.id:
        return True
    if not (first.name and second.name and (first.by_name_only or second.by_name_only)):
        return False
    return fold(first.name) == fold(second.name) and same_city(first, second)


def can_be_told_apart(one: AtShop, other: AtShop) -> bool:
    """False when either has no merchant, or when one has only an id and the other only a name."""
    first, second = one.merchant, other.merchant
    if first is None or second is None:
        return False
    return bool(first.name and second.name) or first.by_name_only == second.by_name_only


def same_city(one: Merchant | None, other: Merchant | None) -> bool:
    """True unless both cities are known and differ."""
    return not (one and other and one.city and other.city) or fold(one.city) == fold(other.city)


def best_known(newer: Merchant | None, older: Merchant | None) -> Merchant | None:
    """One shop, with all that either page said about it."""
    if newer is None or older is None:
        return newer or older
    known_id = older.id if newer.by_name_only else newer.id
    return Merchant(known_id, newer.name or older.name, newer.city or older.city)


def by_shop(seen: Iterable[Seen]) -> list[list[Seen]]:
    """Groups in order of first appearance. Whatever has no merchant stands alone."""
    groups: list[list[Seen]] = []
    by_id: dict[tuple[str, str], list[Seen]] = {}
    by_name: dict[str, list[list[Seen]]] = {}
    for entry in seen:
        if entry.merchant is None:
            groups.append([entry])
            continue
        key = (entry.source, entry.merchant.id)
        if key not in by_id:
            namesakes = by_name.setdefault(fold(entry.merchant.name or entry.merchant.id), [])
            by_id[key] = next((group for group in namesakes if all(same_shop(entry, e) for e in group)), [])
            if not by_id[key]:
                groups.append(by_id[key])
                namesakes.append(by_id[key])
        by_id[key].append(entry)
    return groups
