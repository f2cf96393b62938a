"""How the item lines could make the subtotal. All are read one way: never a mixture that fits.

| Question | The usual way | The other |
|---|---|---|
| A line's one price | The line's total | One unit's |
| A line with a former price | The current price | The former, beside a discount |
| What the prices hold | What the subtotal holds | Also the discount, or also the tax |
"""

from collections.abc import Iterator, Sequence

from upay3food_domain.reading.adding_up.additions import Addition
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.rows import Row


def line_totals(items: Sequence[Item], *, former: bool = False) -> Iterator[list[int]]:
    prices = [item.former if former else item.mills for item in items]
    if items:
        yield prices
        yield [each * (1 if one.settled else one.quantity) for one, each in zip(items, prices, strict=True)]


def matching_lines(items: Sequence[Item], addition: Addition) -> tuple[list[int], list[Row]]:
    """The lines' totals that make the subtotal, and the rows that they already include."""
    taxes = [row for row in addition.counted if row.role is Role.TAX]
    discounts = [row for row in addition.counted if row.effect < 0]
    current = list(line_totals(items))
    ways: list[tuple[list[int], list[Row]]] = [(lines, []) for lines in current]
    ways += [(lines, []) for lines in line_totals(items, former=True) if discounts]
    ways += [(lines, included) for included in (discounts, taxes) for lines in current]
    matching = (way for way in ways if sum(way[0]) == addition.subtotal + sum(row.effect for row in way[1]))
    return next(matching, ways[0] if ways else ([], []))
