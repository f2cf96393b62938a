"""From what is on screen to the order that it states."""

import re
from dataclasses import dataclass

from upay3food_domain.reading.amounts import CURRENCY_CODES
from upay3food_domain.reading.charges import entries_of
from upay3food_domain.reading.entries import Entry
from upay3food_domain.reading.item_lines import LineFinder
from upay3food_domain.reading.items import Item, find_items, item_lines
from upay3food_domain.reading.payable import prices_among
from upay3food_domain.reading.pieces import Piece, path_of
from upay3food_domain.reading.quote import Charge, Evidence, OrderQuote, Reason
from upay3food_domain.reading.rows import Row, Rows
from upay3food_domain.reading.screen import Screen, Span
from upay3food_domain.reading.summaries import Summary, find_summaries
from upay3food_domain.reading.summary_choice import Choice, choose

_CODE = re.compile(rf"\b(?:{CURRENCY_CODES})\b")
_OPTIONAL = ("delivery_fee", "service_fee", "discount")
_MOST_REPEATS = 8


@dataclass(frozen=True, slots=True)
class Order:
    quote: OrderQuote
    choice: Choice
    entries: list[Entry]
    items: list[Item]


def read_order(screen: Screen, buttons: list[int]) -> Order | None:
    rows = Rows(screen)
    found = find_summaries(screen, rows)
    if not found.summaries:
        return None
    choice = choose(screen, rows, found, buttons)
    summary = choice.summary
    if len(choice.totals_cents) > 1:
        doubt = Reason("ambiguous_summary", {"totals_cents": choice.totals_cents[:_MOST_REPEATS]})
        currency = _currencies([_sum("subtotal", summary.subtotal)], screen)[0]
        return Order(OrderQuote(currency, None, None, None, (), None, doubts=(doubt,)), choice, [], [])
    entries = [_sum("subtotal", summary.subtotal), *entries_of(rows, summary, choice.total)]
    entries += [_sum("total", choice.total)] if choice.total else []
    subtotal = _cents(entries, "subtotal")
    taken = {at for entry in entries for at in entry.row.indexes} | set(choice.echoes)
    taken.update(at for row in summary.totals for at in row.indexes)
    taken.update(
        at for other in choice.others for row in (other.subtotal, *other.totals) for at in row.indexes
    )
    bare = all(piece.amount and not piece.amount.currency for piece in entries[0].prices)
    finder = LineFinder(screen, sorted(taken), bare=bare)
    panels = [_panel(screen, other, summary) for other in choice.others[:_MOST_REPEATS]]
    items = find_items(screen, summary.element, finder, [span for span in panels if span], subtotal)
    currencies = _currencies(
        entries, screen, [screen.pieces[at] for item in items for at in item.line.prices]
    )
    quote = OrderQuote(
        currency=currencies[0],
        subtotal_cents=subtotal,
        delivery_fee_cents=_cents(entries, "delivery_fee"),
        service_fee_cents=_cents(entries, "service_fee"),
        other_fees=tuple(
            Charge(entry.row.label, _cents([entry], entry.field))
            for entry in entries
            if entry.field == "other_fees"
        ),
        discount_cents=_cents(entries, "discount"),
        total_cents=_cents(entries, "total") if choice.total else None,
        items=item_lines(items, subtotal),
        assumed=tuple(name for name in _OPTIONAL if all(entry.field != name for entry in entries)),
        doubts=_doubts(entries, currencies),
        evidence=_evidence(screen, entries, items),
    )
    return Order(quote, choice, entries, items)


def _sum(field: str, row: Row) -> Entry:
    prices = prices_among(row.screen, row.indexes)
    amounts = [piece.amount for piece in prices if piece.amount]
    values = dict.fromkeys(-amount.cents if amount.sign == "-" else amount.cents for amount in amounts)
    return Entry(field, row, tuple(values), tuple(prices))


def _cents(entries: list[Entry], field: str) -> int | None:
    """Several rows add up, and an absent one is zero. One with no amount, or with two, leaves it unknown."""
    values = [entry.values for entry in entries if entry.field == field]
    return sum(value[0] for value in values) if all(len(value) == 1 for value in values) else None


def _doubts(entries: list[Entry], currencies: list[str]) -> tuple[Reason, ...]:
    doubts = [
        Reason(
            "ambiguous_amount",
            {"field": entry.field, "label": entry.row.label, "amounts_cents": list(entry.values)},
        )
        for entry in entries
        if len(entry.values) > 1
    ]
    if len(currencies) > 1:
        doubts.append(Reason("mixed_currencies", {"currencies": currencies}))
    return tuple(doubts)


def _currencies(entries: list[Entry], screen: Screen, item_prices: list[Piece] | None = None) -> list[str]:
    """The currencies of the counted amounts. A code in the total's row says which dollar `$` is."""
    prices = [*(piece for entry in entries for piece in entry.prices), *(item_prices or ())]
    shown = [piece.amount.currency for piece in prices if piece.amount and piece.amount.currency]
    code = _CODE.search(entries[-1].row.text)
    if code and code[0] != "BRL":
        shown = [code[0] if currency == "USD" else currency for currency in shown]
    if shown or code:
        return list(dict.fromkeys(shown)) or [code[0] if code else "BRL"]
    elsewhere = (amount.currency for at in screen.amounts if (amount := screen.pieces[at].amount))
    return [next(filter(None, elsewhere), "USD" if re.search(r"\.\d\d$", entries[0].row.text) else "BRL")]


def _panel(screen: Screen, other: Summary, chosen: Summary) -> Span | None:
    """The most that a repeated summary has around it without the chosen one."""
    panel = None
    for _, (start, end) in screen.outward(other.element):
        if start <= chosen.subtotal.start < end:
            break
        panel = (start, end)
    return panel


def _evidence(screen: Screen, entries: list[Entry], items: list[Item]) -> tuple[Evidence, ...]:
    """Only the pieces that were read: a row may also show an address, and a line the buyer's note."""
    evidence = []
    for entry in entries:
        read = [*entry.row.label_pieces[:1], *(entry.prices or entry.row.pieces[1:2])]
        text = " ".join(piece.text for piece in read)
        evidence.append(Evidence(entry.field, path_of(entry.row.element), text[:160]))
    for place, item in enumerate(items):
        text = " ".join(screen.pieces[at].text for at in sorted(item.used))
        evidence.append(Evidence(f"items[{place}]", path_of(item.line.element), text[:160]))
    return tuple(evidence)
