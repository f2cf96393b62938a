"""The rules and ports of upay3food, on the standard library alone."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

__version__ = "0.1.0"
__all__ = [
    "Approval",
    "Attempt",
    "Authorization",
    "AuthorizationState",
    "AuthorizationStore",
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
    "Standing",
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

if TYPE_CHECKING:
    from upay3food_domain.errors import (
        BrowserError,
        InvalidInput,
        StorageError,
        UnreadablePage,
        Upay3foodError,
    )
    from upay3food_domain.money import Money
    from upay3food_domain.paying.events import CardRelayed, RelayRefused, RequestFailed, RequestPaused
    from upay3food_domain.paying.failure_reason import FailureReason
    from upay3food_domain.paying.ledger import Attempt, Ledger, LedgerEntry, Standing
    from upay3food_domain.paying.ledger_table import CardSent
    from upay3food_domain.paying.matching import HeldPlaceholder
    from upay3food_domain.paying.payment import Payment
    from upay3food_domain.paying.total_check import Approval
    from upay3food_domain.paying.vault.authorization import (
        Authorization,
        AuthorizationState,
        AuthorizationStore,
    )
    from upay3food_domain.paying.wire import (
        NoAnswer,
        NotSent,
        Refused,
        Relay,
        Relayed,
        RelayRequest,
        Unknown,
        idempotency_key,
    )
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
else:
    __getattr__ = late_exports(
        __name__,
        {
            ".errors": "BrowserError InvalidInput StorageError UnreadablePage Upay3foodError",
            ".money": "Money",
            ".paying.events": "CardRelayed RelayRefused RequestFailed RequestPaused",
            ".paying.failure_reason": "FailureReason",
            ".paying.ledger": "Attempt Ledger LedgerEntry Standing",
            ".paying.matching": "HeldPlaceholder",
            ".paying.payment": "Payment",
            ".paying.ledger_table": "CardSent",
            ".paying.total_check": "Approval",
            ".paying.vault.authorization": "Authorization AuthorizationState AuthorizationStore",
            ".paying.wire": "NoAnswer NotSent Refused Relay Relayed RelayRequest Unknown idempotency_key",
            ".reading.gate": "InvalidQuote ValidQuote validate",
            ".reading.page_reading": "Merchant PageContext PageReading",
            ".prices.comparison": "Comparison compare",
            ".prices.filing": "filing_keys",
            ".prices.menus": "SeenMenu",
            ".prices.observation": "MarketObservation",
            ".prices.pix_check": "check_pix",
            ".prices.price_book": "PriceBook",
            ".prices.sizes": "size_of",
            ".prices.stores": "MenuStore NoteStore ObservationStore Revision",
            ".reading.quote": "OrderQuote Proof",
            ".reading.reader": "read_page",
        },
    )
