"""The ports in memory, and the contract suites that any other implementation must pass."""

from upay3food_domain.testing.ledger import InMemoryLedger
from upay3food_domain.testing.ledger_contract import LedgerContract
from upay3food_domain.testing.menu_store_contract import MenuStoreContract
from upay3food_domain.testing.note_store_contract import NoteStoreContract
from upay3food_domain.testing.observation_store_contract import ObservationStoreContract
from upay3food_domain.testing.price_stores import (
    InMemoryMenuStore,
    InMemoryNoteStore,
    InMemoryObservationStore,
)
from upay3food_domain.testing.purchase_contract import PurchaseStoreContract
from upay3food_domain.testing.purchases import InMemoryPurchaseStore
from upay3food_domain.testing.relay import InMemoryRelay
from upay3food_domain.testing.relay_contract import AuthorizedInjection, RelayContract

__all__ = [
    "AuthorizedInjection",
    "InMemoryLedger",
    "InMemoryMenuStore",
    "InMemoryNoteStore",
    "InMemoryObservationStore",
    "InMemoryPurchaseStore",
    "InMemoryRelay",
    "LedgerContract",
    "MenuStoreContract",
    "NoteStoreContract",
    "ObservationStoreContract",
    "PurchaseStoreContract",
    "RelayContract",
]
