"""What the owner sees: her purchases, her spending, her rules and the shops that she has bought at."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from upay3food_domain.purchases import approving
from upay3food_domain.purchases.controls import Controls
from upay3food_domain.purchases.purchase import OPEN, Purchase, PurchaseState
from upay3food_domain.purchases.register import (
    MAX_IN_DOUBT,
    MAX_OPEN,
    PurchaseRefused,
    PurchaseRegister,
    Transaction,
)
from upay3food_domain.purchases.rules import Rules, Spent

_AT_ONCE = 500

TableWriter = Callable[[Iterable[Purchase], datetime, tzinfo, str], str]
"""From purchases, the time now, the owner's time zone and her language to the text of a file."""


@dataclass(frozen=True, slots=True)
class Overview:
    """All that the owner's page shows.

    `purchases` are all that have not ended, and the newest of the rest. They follow the `earlier`.
    """

    revision: int
    now: datetime
    purchases: list[Purchase]
    earlier: list[Purchase]
    has_more: bool
    rules: Rules
    spent: Spent
    controls: Controls


class OwnerQueries:
    """The owner's read-only operations."""

    def __init__(self, register: PurchaseRegister) -> None:
        self._register = register

    def overview(self, limit: int, also: tuple[str, ...] = ()) -> Overview:
        """`also` names purchases to include however old they are."""
        with self._register.reading() as transaction:
            book = transaction.book
            # Read first, so that a change made meanwhile is shown again rather than missed.
            revision = book.revision()
            newest = book.newest(limit + 1)
            found = book.in_state(OPEN, MAX_OPEN) + book.in_state([PurchaseState.UNKNOWN], MAX_IN_DOUBT)
            found += book.unfinished(MAX_OPEN)
            for name in also:
                with suppress(PurchaseRefused):
                    found.append(transaction.get(name))
            kept = {each.id: each for each in (*newest[:limit], *found)}
            listed = {name: _with_current_limits(transaction, each) for name, each in kept.items()}
            purchases = sorted(listed.values(), key=lambda each: (each.asked_at, each.id), reverse=True)
            followed = {each.earlier_id for each in purchases if each.state is PurchaseState.ASKED}
            return Overview(
                revision,
                transaction.now,
                purchases,
                [listed.get(name) or transaction.get(name) for name in followed if name],
                len(newest) > limit,
                transaction.rules,
                transaction.spent(),
                transaction.controls,
            )

    def newest(self, limit: int, before: str | None = None) -> list[Purchase]:
        with self._register.reading() as transaction:
            found = transaction.book.newest(limit, transaction.get(before) if before else None)
            return [_with_current_limits(transaction, each) for each in found]

    def table(self, write: TableWriter) -> str:
        """Every purchase, newest first, in the format that `write` gives."""

        def every() -> Iterator[Purchase]:
            last = None
            while some := transaction.book.newest(_AT_ONCE, last):
                yield from map(transaction.current, some)
                last = some[-1]

        with self._register.reading() as transaction:
            return write(every(), transaction.now, transaction.rules.zone, transaction.controls.language)

    def shops(self) -> dict[str, list[str]]:
        """The origins of her latest orders, each with the names that its pages gave."""
        names: dict[str, dict[str, None]] = {}
        with self._register.reading() as transaction:
            for purchase in transaction.book.in_state([PurchaseState.ORDERED], _AT_ONCE):
                names.setdefault(purchase.question.merchant, {})[purchase.question.shop_name] = None
        return {origin: list(filter(None, seen)) for origin, seen in names.items()}

    def picture(self, purchase_id: str) -> bytes | None:
        with self._register.reading() as transaction:
            return transaction.book.picture(purchase_id) if transaction.get(purchase_id).has_picture else None

    def rules(self) -> Rules:
        with self._register.reading() as transaction:
            return transaction.rules


def _with_current_limits(transaction: Transaction, kept: Purchase) -> Purchase:
    """The limits are judged now, as other purchases and the rules have changed since it was asked."""
    if (purchase := transaction.current(kept)).state is not PurchaseState.ASKED:
        return purchase
    lasting = [reason for reason in purchase.waits_because if reason not in approving.LIMITS]
    return replace(purchase, waits_because=(*approving.limits_passed(transaction, purchase), *lasting))
