"""Prices that the buyer waits for. They are judged only against a menu that she has open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold
from upay3food_domain.money import Money
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.notes import readable
from upay3food_domain.prices.stores import Note, NoteStore
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.stored import Stored

_TARGETS = "targets"
MOST_TARGETS = 100


class UnclearTarget(InvalidInput):
    def __init__(self, code: Literal["no_price", "no_item", "several_shops", "too_many"]) -> None:
        super().__init__(f"target.unclear.{code}", most=MOST_TARGETS)
        self.code = code


@dataclass(frozen=True, slots=True)
class Target(Stored):
    """A price that the buyer waits for.

    `text` is a search, or with a `merchant` the title of one of its items. The price is before fees.
    """

    id: str = field(init=False)
    text: str
    price_cents: int
    currency: str
    merchant: Merchant | None

    def __post_init__(self) -> None:
        if Money(self.price_cents, self.currency).cents <= 0:
            raise UnclearTarget("no_price")
        # The id leaves out the price, so setting a target again replaces it.
        object.__setattr__(self, "id", digest(fold(self.text), self.merchant and self.merchant.id))


class Targets:
    """The buyer's target prices."""

    def __init__(self, notes: NoteStore) -> None:
        self._notes = notes

    def all(self) -> list[Target]:
        targets = readable(self._notes.folder(_TARGETS, "").values(), Target.from_dict)
        return sorted(targets, key=lambda target: (fold(target.text), target.id))

    def keep(self, target: Target) -> None:
        def decide(notes: Mapping[str, Note]) -> dict[str, Note]:
            if len(notes.keys() - {target.id}) >= MOST_TARGETS:
                raise UnclearTarget("too_many")
            return {target.id: target.to_dict()}

        self._notes.revise(_TARGETS, "", decide)

    def restore(self, target: Target) -> bool:
        """A backup changes no price that she has named since."""
        kept = self._notes.folder(_TARGETS, "")
        if is_new := target.id not in kept and len(kept) < MOST_TARGETS:
            self.keep(target)
        return is_new

    def forget(self, target_id: str) -> bool:
        if found := target_id in self._notes.folder(_TARGETS, ""):
            self._notes.revise(_TARGETS, "", lambda _: {target_id: None})
        return found

    def forget_all(self) -> None:
        self._notes.forget_all(_TARGETS)
