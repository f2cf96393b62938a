"""Turns the summary, as it was added up, into the quote that the gate checks again."""

from collections.abc import Iterator

from upay3food_domain.folding import fold
from upay3food_domain.reading.adding_up.additions import Addition
from upay3food_domain.reading.adding_up.items import matching_lines
from upay3food_domain.reading.amounts.currency import Currency
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.quote import Charge, Evidence, ItemLine, OrderQuote
from upay3food_domain.reading.rows.blanks import Blank
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.items.options import options_of
from upay3food_domain.reading.rows.roles import REDUCTIONS, Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.text.elements import path_of

_FIELDS: dict[Role | None, str] = {Role.DELIVERY: "delivery_fee", Role.SERVICE: "service_fee"}
_OPTIONAL = ("delivery_fee", "service_fee", "discount")


def field_of(row: Row | Blank) -> str:
    lowers = row.role in REDUCTIONS or (isinstance(row, Row) and row.value < 0)
    return "discount" if lowers else _FIELDS.get(row.role, "other_fees")


def quote_of(
    screen: Screen,
    currency: Currency,
    addition: Addition,
    total: Row | None,
    items: list[Item],
    blanks: list[Blank],
) -> OrderQuote:
    """`blanks` are the rows that are free or pending. With neither opening nor items there is no subtotal."""
    cents = currency.cents
    pending = [blank for blank in blanks if blank.state != "free"]
    unsure = {at for blank in pending for at in blank.pieces}
    counted = [row for row in addition.counted if row.prices[0] not in unsure]
    fields = {row: field_of(row) for row in counted}
    if any(row.role is Role.DELIVERY and not row.meaning.loose for row in counted):
        # Beside the delivery itself, a "Taxa de entrega rápida" is a charge of the shop's own.
        vague = (row for row in counted if fields[row] == "delivery_fee" and row.meaning.loose)
        fields |= dict.fromkeys(vague, "other_fees")

    def amount(field: str) -> int | None:
        if any(field_of(blank) == field for blank in pending):
            return None
        return cents(sum(abs(row.value) for row in counted if fields[row] == field))

    named = (row for row in counted if row.value or row.role in (Role.TAX, Role.EXTRA, Role.DELIVERY))
    own = [Charge(row.text, cents(row.value)) for row in named if fields[row] == "other_fees"]
    own += [Charge(blank.label, None) for blank in pending if field_of(blank) == "other_fees"]
    discounts = (row for row in counted if fields[row] == "discount")
    off_delivery = [row for row in discounts if screen.words["<delivery>"].search(fold(row.text))]
    totals, included = matching_lines(items, addition)
    lines = zip(items, totals, strict=True)
    shown = {*fields.values(), *map(field_of, blanks)}
    assumed = [name for name in _OPTIONAL if name not in shown]
    assumed += ["subtotal"] * bool(items and not addition.opening) + ["currency"] * currency.assumed
    return OrderQuote(
        currency=currency.code,
        subtotal_cents=cents(addition.subtotal) if addition.opening or items else None,
        delivery_fee_cents=amount("delivery_fee"),
        service_fee_cents=amount("service_fee"),
        other_fees=tuple(own),
        discount_cents=amount("discount"),
        total_cents=cents(total.value) if total else None,
        items=tuple(
            ItemLine(one.title, one.quantity, cents(line), options_of(screen, one)) for one, line in lines
        ),
        assumed=tuple(assumed),
        in_items=tuple(dict.fromkeys("discount" if row.effect < 0 else row.text for row in included)),
        delivery_discount_cents=cents(sum(abs(row.value) for row in off_delivery)),
        evidence=tuple(_evidence(screen, addition, total, items)),
    )


def _evidence(screen: Screen, addition: Addition, total: Row | None, items: list[Item]) -> Iterator[Evidence]:
    """Only the pieces that were read: a row may also show an address, and a line the buyer's note."""
    rows = [("subtotal", addition.opening), *((field_of(r), r) for r in addition.counted), ("total", total)]
    read = [(field, row.element, [*row.label[:1], *row.prices]) for field, row in rows if row]
    read += [(f"items[{place}]", item.line.element, sorted(item.used)) for place, item in enumerate(items)]
    for field, element, pieces in read:
        yield Evidence(field, path_of(element), " ".join(screen.pieces[at].text for at in pieces)[:160])
