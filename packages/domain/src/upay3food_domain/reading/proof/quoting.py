"""A reading as the quote that the gate adds up again."""

from collections.abc import Sequence
from dataclasses import replace

from upay3food_domain.folding import fold
from upay3food_domain.reading.amounts.currency import Currency
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.quote import Charge, Evidence, ItemLine, OrderQuote
from upay3food_domain.reading.readings.items import matching_lines
from upay3food_domain.reading.readings.sums import Reading, effect_of
from upay3food_domain.reading.rows.blanks import Blank
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.roles import REDUCTIONS, Meaning, Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.text.elements import path_of

_FIELD_OF_ROLE = {
    Role.DELIVERY: "delivery_fee",
    Role.SERVICE: "service_fee",
    **dict.fromkeys(REDUCTIONS, "discount"),
}
_OPTIONAL = ("delivery_fee", "service_fee", "discount")


def field_of(row: Row | Blank) -> str:
    if isinstance(row, Row) and effect_of(row) < 0:
        return "discount"
    return _FIELD_OF_ROLE.get(row.role, "other_fees") if row.role else "other_fees"


def quote_of(
    screen: Screen,
    currency: Currency,
    reading: Reading,
    total: Row | None,
    items: Sequence[Item],
    blanks: Sequence[Blank],
) -> OrderQuote:
    """`blanks` are the rows that are free or pending. With neither opening nor items there is no subtotal."""
    cents = currency.cents
    pending = [blank for blank in blanks if blank.state != "free"]
    unsure = {at for blank in pending for at in blank.pieces}
    counted = [row for row in reading.counted if row.prices[0] not in unsure]
    if any(row.role is Role.DELIVERY and not row.meaning.loose for row in counted):
        # Beside the delivery itself, a "Taxa de entrega rápida" is a charge of the shop's own.
        own_fee = Meaning(Role.EXTRA)
        counted = [
            replace(row, meaning=own_fee) if row.meaning[:2] == (Role.DELIVERY, True) else row
            for row in counted
        ]

    def amount(field: str) -> int | None:
        if any(field_of(blank) == field for blank in pending):
            return None
        return cents(sum(abs(row.value) for row in counted if field_of(row) == field))

    own = [
        row
        for row in counted
        if field_of(row) == "other_fees" and (row.value or row.role in (Role.TAX, Role.EXTRA))
    ]
    discounts = (row for row in counted if field_of(row) == "discount")
    off_delivery = [row for row in discounts if screen.words["<delivery>"].search(fold(row.text))]
    lines, included = matching_lines(items, reading)
    shown = {*map(field_of, counted), *map(field_of, blanks)}
    assumed = [name for name in _OPTIONAL if name not in shown]
    assumed += ["subtotal"] * bool(items and not reading.opening) + ["currency"] * currency.assumed
    return OrderQuote(
        currency=currency.code,
        subtotal_cents=cents(reading.subtotal) if reading.opening or items else None,
        delivery_fee_cents=amount("delivery_fee"),
        service_fee_cents=amount("service_fee"),
        other_fees=(
            *(Charge(row.text, cents(row.value)) for row in own),
            *(Charge(blank.label, None) for blank in pending if field_of(blank) == "other_fees"),
        ),
        discount_cents=amount("discount"),
        total_cents=cents(total.value) if total else None,
        items=tuple(
            ItemLine(item.title, item.quantity, cents(line)) for item, line in zip(items, lines, strict=True)
        ),
        assumed=tuple(assumed),
        in_items=tuple(dict.fromkeys("discount" if effect_of(row) < 0 else row.text for row in included)),
        delivery_discount_cents=cents(sum(abs(row.value) for row in off_delivery)),
        evidence=_evidence(screen, reading, total, items),
    )


def _evidence(
    screen: Screen, reading: Reading, total: Row | None, items: Sequence[Item]
) -> tuple[Evidence, ...]:
    """Only the pieces that were read: a row may also show an address, and a line the buyer's note."""
    rows = [
        ("subtotal", reading.opening),
        *((field_of(row), row) for row in reading.counted),
        ("total", total),
    ]
    read = [(field, row.element, (*row.label[:1], *row.prices)) for field, row in rows if row]
    read += [
        (f"items[{place}]", item.line.element, tuple(sorted(item.used))) for place, item in enumerate(items)
    ]
    return tuple(
        Evidence(field, path_of(element), " ".join(screen.pieces[at].text for at in pieces)[:160])
        for field, element, pieces in read
    )
