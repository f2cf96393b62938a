"""An amount in the summary, or just after it, that nothing explains and that could be charged."""

from upay3food_domain.reading.adding_up.additions import Addition
from upay3food_domain.reading.rows.roles import FEES, REDUCTIONS, SUMS, TOTALS, Role
from upay3food_domain.reading.rows.rows import Row, Rows
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.words.markup import Trait


def left_out(rows: Rows, summary: Summary, addition: Addition) -> list[Row]:
    """The charges around the sum that are not in it, and that restate none that is."""
    counted = {0, *(abs(row.value) for row in addition.counted)}
    delivered = any(row.role is Role.DELIVERY for row in addition.counted)
    above = [row for row in summary.above if row.role in FEES and not (delivered or row.role is Role.TAX)]
    waived = {-row.effect for row in summary.above if row.effect < 0}
    above = [row for row in above if row.value not in waived and not _waives(row, above)]
    below = [row for row in summary.after if _is_a_charge(rows, row) and _is_with(rows, summary, row)]
    return [row for row in (*above, *below) if abs(row.value) not in counted]


def _waives(row: Row, others: list[Row]) -> bool:
    return row.value < 0 and any(other.value == -row.value for other in others)


def _is_a_charge(rows: Rows, row: Row) -> bool:
    # Whether a chosen option is in the total has a rule of its own.
    if row.in_prose or rows.screen.pieces[row.start].traits & (Trait.ACTION | Trait.CHOSEN):
        return False
    signed = (row.role, row.sign) in ((Role.CREDIT, "-"), (None, "+"))
    return signed or (row.role in FEES and row.role is not Role.TAX)


def _is_with(rows: Rows, summary: Summary, row: Row) -> bool:
    """In the summary's element, or the very next thing."""
    return row.start < rows.screen.spans[summary.element][1] or row.start <= summary.end + 1


def not_borne_out(summary: Summary, addition: Addition) -> list[Row]:
    """A sum on the way that the rows miss. Or, with no subtotal, rows that the total cannot hold."""
    total = summary.total
    if total and not (addition.opening or addition.subtotal):
        odd = [row for row in summary.rows if row.value > total.value or (row.role is None and row.value)]
        return odd + [total] * total.meaning.loose
    return [addition.missed] if total and addition.missed and addition.computed == total.value else []


def unexplained(rows: Rows, summary: Summary, parts: set[int]) -> list[Row]:
    """`parts` are the order's own figures, which may be repeated."""
    known = {0, *parts, *(summary.total.values if summary.total else ())}
    apart = (*(row for row in summary.steps if row.in_prose), *summary.after) if summary.total else ()
    return [row for row in apart if abs(row.value) not in known and _could_be_charged(rows, summary, row)]


def _could_be_charged(rows: Rows, summary: Summary, row: Row) -> bool:
    screen, last = rows.screen, summary.rows[-1]
    words, said = screen.words, screen.key_of(row.start, row.end + row.in_prose)
    if row.role in (*REDUCTIONS, Role.NOTICE, Role.OTHER_TOTAL) or row.meaning.leaves_out is Role.DISCOUNT:
        return False
    if words["<notice|conditional|add>"].search(said) or row.traits & Trait.ACTION:
        return False
    if words["<afterwards|renewal>"].search(said) and words["<recurring|renewal>"].search(
        screen.key_of(row.start, row.end + 1)
    ):
        return False  # A later charge, which the quote mentions.
    larger = summary.total is not None and row.value > summary.total.value
    if row.in_prose:  # "You will be charged…", "A fee of… will be added".
        asks = words["<total|final_total|payment|place_order|extra|fee>"].search(said[-120:])
        return bool(asks and (larger or words["<pending|final_total>"].search(said)))
    near = _is_with(rows, summary, row)
    built_alike = row.element.tag == last.element.tag and row.element.parent is last.element.parent
    is_a_row = bool(row.label) and built_alike and near and row.role in (None, Role.PAYMENT, *TOTALS)
    return is_a_row or (larger and (near or row.role in SUMS or row.start - summary.end < 4))
