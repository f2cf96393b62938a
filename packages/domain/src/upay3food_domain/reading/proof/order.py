"""From summaries to one quote. A total is offered only when all that looks like money is explained."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from upay3food_domain.reading.adding_up.additions import Addition
from upay3food_domain.reading.adding_up.best import best_addition
from upay3food_domain.reading.adding_up.items import line_totals
from upay3food_domain.reading.amounts.currency import Currency, currency_of
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page_reading import SummaryNote
from upay3food_domain.reading.proof import doubts, finality
from upay3food_domain.reading.proof.choice import choose, is_an_orders, notes_on
from upay3food_domain.reading.proof.chosen.announced import announced_charges
from upay3food_domain.reading.proof.chosen.by_quantity import uncounted_quantities
from upay3food_domain.reading.proof.chosen.counted import Counted
from upay3food_domain.reading.proof.chosen.options import groups_with_a_choice
from upay3food_domain.reading.proof.chosen.typed import typed_tips
from upay3food_domain.reading.proof.chosen.uncounted import uncounted_choices
from upay3food_domain.reading.proof.estimates import only_estimated
from upay3food_domain.reading.proof.other_totals import rival_totals
from upay3food_domain.reading.proof.pending import pending_in_copies, settled_roles, still_pending
from upay3food_domain.reading.proof.plans import is_a_plan_on_offer
from upay3food_domain.reading.proof.quoting import quote_of
from upay3food_domain.reading.proof.recurring import later_charge
from upay3food_domain.reading.proof.unexplained import left_out, not_borne_out, unexplained
from upay3food_domain.reading.quote import OrderQuote, Reason
from upay3food_domain.reading.rows.blanks import blanks_of
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.items.nearest import items_of
from upay3food_domain.reading.rows.roles import CHARGES, SUMS, Role
from upay3food_domain.reading.rows.rows import Row, Rows
from upay3food_domain.reading.rows.signals import Signals
from upay3food_domain.reading.rows.summaries import Summary

_MOST_REPEATS = 8


@dataclass(frozen=True, slots=True)
class Order:
    """The order that a page shows. `other_evidence` is what the verdict rests on outside the rows."""

    quote: OrderQuote
    summary: Summary
    others: list[Summary]
    items: list[Item]
    other_evidence: list[int]
    notes: tuple[SummaryNote, ...]


def read_order(
    rows: Rows, found: list[Summary], signals: Signals, buttons: list[int], *, ordering: bool, placed: bool
) -> Order | None:
    """Where the buyer is not `ordering`, a total alone could be anything's, and is no summary."""
    screen = rows.screen
    if not any(is_an_orders(summary, ordering=ordering) for summary in found):
        return None
    summary = choose(screen, found, buttons)
    total, others = summary.total, [other for other in found if other is not summary]
    items = items_of(screen, summary, others[:_MOST_REPEATS], buttons)
    units, currency = _currency(screen, summary, items)
    addition = best_addition(screen, summary, items, currency)
    if not (ordering or addition.opening or items):
        return None
    parts = _figures(summary, addition, items)
    rivals = dict(sorted(rival_totals(rows, summary, others, signals, parts)))
    totals = list(dict.fromkeys(map(currency.cents, rivals.values())))
    notes = notes_on(found, summary if len(totals) < 2 else None, currency)
    if len(totals) > 1:
        unread = OrderQuote.unread(Reason("ambiguous_summary", {"totals_cents": totals[:8]}), currency.code)
        return Order(unread, summary, others, [], list(rivals), notes)

    # A summary that is repeated must hold, and be final, in each of its copies.
    twins = [one for one in others[:_MOST_REPEATS] if total and one.total and one.total.value == total.value]
    titles, missing = {item.used[0] for item in items if item.counted}, left_out(rows, summary, addition)
    blanks = [blank for blank in blanks_of(rows, summary) if blank.pieces[0] not in titles]
    pending = still_pending(summary, blanks) or pending_in_copies(rows, twins)
    delivered = Role.DELIVERY in settled_roles(summary, blanks)
    odd = not_borne_out(summary, addition)
    plans = [one for one in others[:_MOST_REPEATS] if is_a_plan_on_offer(screen, one, summary)]
    explained = {*missing, *(row for one in plans for row in one.rows)}
    odd += [row for row in unexplained(rows, summary, parts) if row not in explained]
    for twin in twins if addition.makes(total) and not pending else ():
        odd += _faults_of_a_copy(rows, twin, parts, best_addition(screen, twin, items, currency))
    unsettled: list[finality.Doubt] = []
    if total and not pending:
        counted = Counted(screen, summary, addition, items, total.value, currency.minor_unit)
        unsettled += _not_counted(counted, signals) if not (odd or missing) else ()
        unsettled += _to_come(screen, signals, summary, delivered=delivered, placed=placed)
        unsettled.append(("empty_order", [total.start] * _is_empty(total, addition, items)))
    unsettled = [(name, pieces) for name, pieces in unsettled if pieces]
    echoed = screen.units_of([*rivals, *(item.line.prices[-1] for item in items)])
    unread_rows = [{"label": one.label} for one in blanks if one.state == "unread" and not delivered]
    odd_rows = [{"label": row.text, "amount_cents": currency.cents(row.value)} for row in odd[:1]]
    reasons = (
        *doubts.about_the_language(screen, summary),
        *doubts.about_the_money(screen, summary, units, echoed, currency),
        *(Reason("unexplained_amount", figures) for figures in odd_rows),
        *(Reason("unread_row", figures) for figures in unread_rows),
        *(Reason(name) for name, _ in unsettled[:1]),
    )
    addition = replace(addition, counted=(*addition.counted, *missing))
    shown = pending + [blank for blank in blanks if blank.state == "free"]
    quote = quote_of(screen, currency, addition, total, items, shown)
    quote = replace(quote, doubts=reasons, recurring=later_charge(screen, summary, items))
    other_evidence = [*rivals, *(at for blank in blanks + pending for at in blank.pieces)]
    return Order(
        quote, summary, others, items, other_evidence + (unsettled[0][1][:8] if unsettled else []), notes
    )


def _currency(screen: Screen, summary: Summary, items: list[Item]) -> tuple[list[str], Currency]:
    """The currency, by the signs in the rows. The items' signs count only where the rows show none."""
    rows = (*summary.rows[:1], *summary.steps, *summary.totals)
    added = (row for row in rows if row.role in (*SUMS, *CHARGES, None) and not row.in_prose)
    units = screen.units_of(at for row in added for at in row.prices)
    units = units or screen.units_of(at for item in items for at in item.line.prices)
    total = summary.total
    row = screen.pieces[total.start : min(total.end + 1, screen.spans[total.element][1])] if total else ()
    beside = " ".join(piece.text for piece in row)
    return units, currency_of(screen, units, beside, screen.key_of(summary.start, summary.end + 2))


def _figures(summary: Summary, addition: Addition, items: list[Item]) -> set[int]:
    """The order's own amounts, which the page may repeat elsewhere without asking for them."""
    parts = {abs(value) for row in summary.rows if row is not summary.total for value in row.values}
    if addition.subtotal in map(sum, line_totals(items)) or all(item.counted for item in items):
        parts.update(value for item in items for value in (item.mills, item.mills * item.quantity))
    return parts | {addition.subtotal}


def _is_empty(total: Row, addition: Addition, items: list[Item]) -> bool:
    """The goods come to nothing, and no free item shows why."""
    are_free = bool(items) and not any(item.mills for item in items)
    return not addition.subtotal and bool(addition.opening or not total.value) and not are_free


def _not_counted(counted: Counted, signals: Signals) -> Iterator[finality.Doubt]:
    groups = groups_with_a_choice(counted.screen, counted.summary.start)
    yield from uncounted_choices(counted, groups, signals)
    yield from typed_tips(counted)
    yield from uncounted_quantities(counted, signals)
    yield from announced_charges(counted, groups)


def _to_come(
    screen: Screen, signals: Signals, summary: Summary, *, delivered: bool, placed: bool
) -> Iterator[finality.Doubt]:
    yield from finality.delivery_to_come(screen, signals, summary, settled=delivered, placed=placed)
    yield from only_estimated(screen, signals, summary, settled=delivered or placed)
    yield from finality.tax_to_come(screen, summary)
    yield from finality.being_updated(screen, summary)


def _faults_of_a_copy(rows: Rows, twin: Summary, parts: set[int], addition: Addition) -> list[Row]:
    larger = [row for row in unexplained(rows, twin, parts) if twin.total and row.value > twin.total.value]
    return larger + ([twin.opening] if twin.opening and not addition.makes(twin.total) else [])
