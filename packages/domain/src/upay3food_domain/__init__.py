"""The rules and ports of upay3food, on the standard library alone."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"

# Loaded on first use, as importing any one module runs this file, and the extension's host never pays.
if TYPE_CHECKING:
    from upay3food_domain.cards.matching import HeldPlaceholder as HeldPlaceholder
    from upay3food_domain.cards.wire import (
        NoAnswer as NoAnswer,
        NotSent as NotSent,
        Refused as Refused,
        Relay as Relay,
        Relayed as Relayed,
        RelayRequest as RelayRequest,
        Unknown as Unknown,
        idempotency_key as idempotency_key,
    )
    from upay3food_domain.checkout.events import (
        CardRelayed as CardRelayed,
        RelayRefused as RelayRefused,
        RequestFailed as RequestFailed,
        RequestPaused as RequestPaused,
    )
    from upay3food_domain.checkout.payment import Payment as Payment
    from upay3food_domain.checkout.total_check import Approval as Approval
    from upay3food_domain.errors import (
        BrowserError as BrowserError,
        InvalidInput as InvalidInput,
        StorageError as StorageError,
        UnreadablePage as UnreadablePage,
        Upay3foodError as Upay3foodError,
    )
    from upay3food_domain.ledger.entries import (
        Attempt as Attempt,
        AttemptStatus as AttemptStatus,
        Ledger as Ledger,
        LedgerEntry as LedgerEntry,
    )
    from upay3food_domain.money import Money as Money
    from upay3food_domain.prices.comparison import compare as compare
    from upay3food_domain.prices.filing import filing_keys as filing_keys
    from upay3food_domain.prices.menus import SeenMenu as SeenMenu
    from upay3food_domain.prices.observation import MarketObservation as MarketObservation
    from upay3food_domain.prices.price_book import PriceBook as PriceBook
    from upay3food_domain.prices.sizes import size_of as size_of
    from upay3food_domain.prices.stores import (
        MenuStore as MenuStore,
        NoteStore as NoteStore,
        ObservationStore as ObservationStore,
        Revision as Revision,
    )
    from upay3food_domain.reading.gate import (
        InvalidQuote as InvalidQuote,
        ValidQuote as ValidQuote,
        validate as validate,
    )
    from upay3food_domain.reading.page_reading import PageContext as PageContext, PageReading as PageReading
    from upay3food_domain.reading.quote import OrderQuote as OrderQuote
    from upay3food_domain.reading.reader import read_page as read_page
else:
    _EXPORTS = {
        "cards.matching": "HeldPlaceholder",
        "cards.wire": "NoAnswer NotSent Refused Relay RelayRequest Relayed Unknown idempotency_key",
        "checkout.events": "CardRelayed RelayRefused RequestFailed RequestPaused",
        "checkout.payment": "Payment",
        "checkout.total_check": "Approval",
        "errors": "BrowserError InvalidInput StorageError UnreadablePage Upay3foodError",
        "ledger.entries": "Attempt AttemptStatus Ledger LedgerEntry",
        "money": "Money",
        "prices.comparison": "compare",
        "prices.filing": "filing_keys",
        "prices.menus": "SeenMenu",
        "prices.observation": "MarketObservation",
        "prices.price_book": "PriceBook",
        "prices.sizes": "size_of",
        "prices.stores": "MenuStore NoteStore ObservationStore Revision",
        "reading.gate": "InvalidQuote ValidQuote validate",
        "reading.page_reading": "PageContext PageReading",
        "reading.quote": "OrderQuote",
        "reading.reader": "read_page",
    }
    _MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
