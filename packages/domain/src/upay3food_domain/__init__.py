"""The rules and ports of upay3food, on the standard library alone."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = [
    "Approval",
    "Attempt",
    "AttemptStatus",
    "BrowserError",
    "CardRelayed",
    "CardSent",
    "Comparison",
    "FailureReason",
    "HeldPlaceholder",
    "InvalidInput",
    "InvalidQuote",
    "Ledger",
    "LedgerEntry",
    "MarketObservation",
    "MenuStore",
    "Merchant",
    "Money",
    "NoAnswer",
    "NotSent",
    "NoteStore",
    "ObservationStore",
    "OrderQuote",
    "PageContext",
    "PageReading",
    "Payment",
    "PriceBook",
    "Proof",
    "Refused",
    "Relay",
    "RelayRefused",
    "RelayRequest",
    "Relayed",
    "RequestFailed",
    "RequestPaused",
    "Revision",
    "SeenMenu",
    "StorageError",
    "Unknown",
    "UnreadablePage",
    "Upay3foodError",
    "ValidQuote",
    "check_pix",
    "compare",
    "filing_keys",
    "idempotency_key",
    "read_page",
    "size_of",
    "validate",
]

# Loaded on first use, as importing any one module runs this file, and the extension's host never pays.
if TYPE_CHECKING:
    from upay3food_domain.cards.matching import HeldPlaceholder
    from upay3food_domain.cards.wire import (
        NoAnswer,
        NotSent,
        Refused,
        Relay,
        Relayed,
        RelayRequest,
        Unknown,
        idempotency_key,
    )
    from upay3food_domain.checkout.events import CardRelayed, RelayRefused, RequestFailed, RequestPaused
    from upay3food_domain.checkout.payment import Payment
    from upay3food_domain.checkout.total_check import Approval
    from upay3food_domain.errors import (
        BrowserError,
        InvalidInput,
        StorageError,
        UnreadablePage,
        Upay3foodError,
    )
    from upay3food_domain.failure_reason import FailureReason
    from upay3food_domain.ledger.entries import Attempt, AttemptStatus, Ledger, LedgerEntry
    from upay3food_domain.money import Money
    from upay3food_domain.prices.comparison import Comparison, compare
    from upay3food_domain.prices.filing import filing_keys
    from upay3food_domain.prices.menus import SeenMenu
    from upay3food_domain.prices.observation import MarketObservation
    from upay3food_domain.prices.pix_check import check_pix
    from upay3food_domain.prices.price_book import PriceBook
    from upay3food_domain.prices.sizes import size_of
    from upay3food_domain.prices.stores import MenuStore, NoteStore, ObservationStore, Revision
    from upay3food_domain.reading.gate import InvalidQuote, ValidQuote, validate
    from upay3food_domain.reading.page_reading import Merchant, PageContext, PageReading
    from upay3food_domain.reading.quote import OrderQuote, Proof
    from upay3food_domain.reading.reader import read_page
    from upay3food_domain.sent import CardSent
else:
    _MODULE_OF = {
        "BrowserError": ".errors",
        "InvalidInput": ".errors",
        "StorageError": ".errors",
        "UnreadablePage": ".errors",
        "Upay3foodError": ".errors",
        "Money": ".money",
        "CardRelayed": ".checkout.events",
        "RelayRefused": ".checkout.events",
        "RequestFailed": ".checkout.events",
        "RequestPaused": ".checkout.events",
        "FailureReason": ".failure_reason",
        "Attempt": ".ledger.entries",
        "Ledger": ".ledger.entries",
        "LedgerEntry": ".ledger.entries",
        "AttemptStatus": ".ledger.entries",
        "CardSent": ".sent",
        "HeldPlaceholder": ".cards.matching",
        "Payment": ".checkout.payment",
        "Approval": ".checkout.total_check",
        "NoAnswer": ".cards.wire",
        "NotSent": ".cards.wire",
        "Refused": ".cards.wire",
        "Relay": ".cards.wire",
        "Relayed": ".cards.wire",
        "RelayRequest": ".cards.wire",
        "Unknown": ".cards.wire",
        "idempotency_key": ".cards.wire",
        "Comparison": ".prices.comparison",
        "compare": ".prices.comparison",
        "filing_keys": ".prices.filing",
        "SeenMenu": ".prices.menus",
        "MarketObservation": ".prices.observation",
        "check_pix": ".prices.pix_check",
        "PriceBook": ".prices.price_book",
        "size_of": ".prices.sizes",
        "MenuStore": ".prices.stores",
        "NoteStore": ".prices.stores",
        "ObservationStore": ".prices.stores",
        "Revision": ".prices.stores",
        "InvalidQuote": ".reading.gate",
        "ValidQuote": ".reading.gate",
        "validate": ".reading.gate",
        "Merchant": ".reading.page_reading",
        "PageContext": ".reading.page_reading",
        "PageReading": ".reading.page_reading",
        "OrderQuote": ".reading.quote",
        "Proof": ".reading.quote",
        "read_page": ".reading.reader",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
