"""Purchases as CSV, with the separators that a spreadsheet in the owner's language expects."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime, tzinfo

from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.standing import standing_of
from upay3food_files.spreadsheet import number_cell, text_cell

_COLUMNS = (
    *("asked_at", "shop", "address", "items", "status", "spent", "spent_currency", "total", "currency"),
    *("confirmed_total", "confirmed_currency", "order_number", "approved_by", "later_charges", "purchase_id"),
)


def purchase_table(purchases: Iterable[Purchase], now: datetime, zone: tzinfo, language: str) -> str:
    """`spent` is what counts in her limits, and is empty for what does not."""
    delimiter, mark = (",", ".") if language == "en" else (";", ",")

    def amount(money: Money | None) -> tuple[str, str]:
        return (number_cell(money.cents, money.currency, mark), money.currency) if money else ("", "")

    writer = csv.writer(table := io.StringIO(), delimiter=delimiter)
    writer.writerow(_COLUMNS)
    for purchase in purchases:
        question, receipt = purchase.question, purchase.receipt
        items = " | ".join(f"{item.quantity}x {item.title}" for item in question.items)
        writer.writerow(
            (
                f"{purchase.asked_at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
                *map(text_cell, (question.shop_name, question.merchant, items)),
                standing_of(purchase, now),
                *amount(purchase.counted),
                *amount(purchase.total),
                *amount(receipt.confirmed_total if receipt else None),
                text_cell(receipt.order_number or "") if receipt else "",
                purchase.approved_by or "",
                text_cell(question.terms.recurring or ""),
                purchase.id,
            )
        )
    return table.getvalue()
