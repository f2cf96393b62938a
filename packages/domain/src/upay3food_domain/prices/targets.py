"""Prices that the buyer waits for. They are judged only against a menu that she has open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold
from upay3food_domain.money import Money
from upay3food_domain.plain import Fields
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.notes import readable
from upay3food_domain.prices.shops import merchant_from
from upay3food_domain.prices.stores import Note, NoteStore
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.result import Result

_TARGETS = "targets"
MOST_TARGETS = 100
_UNCLEAR = {
    "no_price": 'the target needs a price above zero, as in "açaí 500ml até R$ 20"',
    "no_item": "no menu seen lately has that title at that shop; open the shop's menu first",
    "several_shops": "several shops by that name have the item; give more of the name",
    "too_many": f"there are {MOST_TARGETS} targets already; forget one first",
}


class UnclearTarget(InvalidInput):
    def __init__(self, code: Literal["no_price", "no_item", "several_shops", "too_many"]) -> None:
        super().__init__(_UNCLEAR[code])
        self.code = code


@dataclass(frozen=True, slots=True)
class Target(Result):
    """`text` is a search, or with a `merchant` the title of one of its items. The price is before fees."""

    id: str
    text: str
    price_cents: int
    currency: str
    merchant: Merchant | None

    @classmethod
    def of(cls, text: str, price: Money, merchant: Merchant | None = None) -> "Target":
        """One thing has one target, so naming it again changes its price."""
        if price.cents <= 0:
            raise UnclearTarget("no_price")
        return cls(digest(fold(text), merchant and merchant.id), text, price.cents, price.currency, merchant)

    @classmethod
    def from_dict(cls, data: Note) -> "Target":
        fields = Fields(data)
        merchant = merchant_from(fields.nested("merchant")) if fields.value("merchant") else None
        return cls.of(
            fields.text("text"), Money(fields.integer("price_cents"), fields.text("currency")), merchant
        )


class Targets:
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
