"""Whether a price is found in an order's total: as a row, as an item, or as a share of the sum."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from upay3food_domain.reading.adding_up.additions import Addition
from upay3food_domain.reading.adding_up.items import line_totals
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.chosen.prices import Price, rates_in
from upay3food_domain.reading.rows.asides import mills_at
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import Span
from upay3food_domain.reading.words.lexicon import spelling

_WORD = re.compile(r"[^\W\d]{4,}|[^\0-\u2e7f]{2}")
_MAY_LOWER = (
    "<service|discount|coupon|credit|saving|after_aside|spending|payment|delivery>|[-−–] ?\\D{0,3}\\d"
)
_REACH_OF_A_HEADING = 3


@dataclass(frozen=True, slots=True)
class Counted:
    """What a total is made of. `rounding` is the currency's minor unit, in thousandths like the rest."""

    screen: Screen
    summary: Summary
    addition: Addition
    items: Sequence[Item]
    total: int
    rounding: int

    @property
    def rows(self) -> list[Row]:
        return [*self.addition.counted, *self.summary.above]

    def holds(self, prices: Sequence[Price], span: Span, *, may_be_delivery: bool) -> bool:
        """One of a text's prices is found, and so is each that it adds. Or else all of them together are.

        A tip is not found in a delivery or a tax that happens to be as much, nor in an item of another name.
        """
        apart = (Role.TAX,) if may_be_delivery else (Role.TAX, Role.DELIVERY)
        rows = [row for row in self.rows if row.role not in apart]
        if self._only_adds(span):
            rows = [row for row in rows if row.effect >= 0 and row.role is not Role.SERVICE]
        together = Price(sum(one.mills for one in prices), sum(one.rate for one in prices))
        items = [item for item in self.items if self._is_about(item, span)]
        if self.screen.words["<goods|subtotal>"].search(self.screen.key_of(*span)):
            items = list(self.items)
        found = [self._has(price, rows, items) for price in prices]
        if self.screen.words["<each|goods>"].search(self.screen.key_of(*span)):
            count, values = (
                sum(item.quantity for item in self.items),
                [row.value for row in rows if row.value],
            )
            found = [has or one.mills * count in values for one, has in zip(prices, found, strict=True)]
        each_added = all(has for price, has in zip(prices, found, strict=True) if price.added)
        return (any(found) and each_added) or self._has(together, rows, items)

    def _only_adds(self, span: Span) -> bool:
        """A tip or a wrap, by its own words or the heading's, which no discount or service fee stands for."""
        words = self.screen.words
        texts = (self.screen.key_of(span[0] - reach, span[1]) for reach in (0, _REACH_OF_A_HEADING))
        return any(words["<extra>"].search(said) and not words[_MAY_LOWER].search(said) for said in texts)

    def _is_about(self, item: Item, span: Span) -> bool:
        """The text is in the item's line, holds that line, or has a word of its title.

        A warranty or a wrap that names the goods is not those goods.
        """
        overlaps = span[0] < item.line.end and item.line.start < span[1]
        said, title, extra = self.screen.key_of(*span), spelling(item.title), self.screen.words["<extra>"]
        named = set(_WORD.findall(said)).intersection(_WORD.findall(title))
        return overlaps or bool(named and (extra.search(title) or not extra.search(said)))

    def _has(self, price: Price, rows: list[Row], items: list[Item]) -> bool:
        if not price.rate:
            return price.mills in (0, *self._amounts(rows, items)) or self._differs_by_tax(price.mills, rows)
        if any(row.value and price.rate in rates_in(row.text) for row in rows):
            return True
        lowered = sum(item.former - item.mills for item in self.items)
        values = {abs(row.value) for row in rows} | {lowered, *(item.mills for item in items)}
        shares = ((value, base * price.rate / 100) for value in values for base in self._bases(value))
        return any(value and abs(share + price.mills - value) <= self.rounding for value, share in shares)

    def _amounts(self, rows: list[Row], items: list[Item]) -> Iterator[int]:
        screen, subtotal = self.screen, self.addition.subtotal
        yield from (self.total, sum(row.value for row in rows if row.role is Role.DELIVERY))
        for row in rows:
            # A price that the row shows crossed out has been waived.
            yield from (mills_at(screen, at) for at in screen.amounts_in(row.start, row.end))
        # What the lines leave of the subtotal may be the option, and all of it where none were read.
        yield min((abs(subtotal - sum(lines)) for lines in line_totals(self.items)), default=subtotal)
        for item in items:
            yield from (subtotal, item.mills, item.mills * item.quantity, item.mills // item.quantity)

    def _differs_by_tax(self, mills: int, rows: list[Row]) -> bool:
        """A shop may price an option with its tax and its row without, or the other way round."""
        taxes = [
            row for row in (*self.summary.rows, *self.summary.below) if row.role is Role.TAX and row.value
        ]
        tax = sum(row.value for row in taxes)
        rates = {rate / 100 for row in taxes for rate in rates_in(row.text)}
        rates |= {tax / (self.total - tax)} if 0 < tax < self.total else set()
        pairs = (sorted((mills, row.value)) for row in rows if row.value > 0)
        return any(abs(net * (1 + rate) - gross) <= self.rounding for net, gross in pairs for rate in rates)

    def _bases(self, value: int) -> Iterator[int]:
        """The sums of which a row of this value may be a share."""
        subtotal, counted = self.addition.subtotal, self.addition.counted
        yield from (
            subtotal,
            subtotal - value,
            subtotal + value,
            self.total,
            self.total - value,
            self.total + value,
        )
        yield subtotal + sum(row.effect for row in counted if row.effect < 0)
        for role in (Role.DELIVERY, Role.TAX):
            yield subtotal + sum(row.effect for row in counted if row.role is role)
        for place in range(len(counted)):
            yield subtotal + sum(row.effect for row in counted[:place])
