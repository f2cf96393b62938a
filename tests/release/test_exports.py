"""The public surface. A name listed here is released: it may be joined by others, and never removed."""

import ast
from importlib import import_module

import pytest

from support.workspace import MEMBERS

EXPORTS = {
    "upay3food": """
        ApprovalNeeded AsyncBuyingBrowser AsyncOpenPayment BuyingBrowser CardRelayed CardSent FailureReason
        GuardedBrowser OpenPayment Ordered RelayRefused RequestFailed RequestPaused Upay3foodError guard
        launch pay
    """,
    "upay3food_cdp": """
        Interceptor LaunchedBrowser Renderer find_browser form_tabs read_tabs watch_tabs
    """,
    "upay3food_demo": """
        PracticeAgent PracticeCheckout practice_checkout
    """,
    "upay3food_domain": """
        Approval Attempt Authorization AuthorizationState AuthorizationStore BrowserError CardRelayed
        CardSent Comparison FailureReason HeldPlaceholder InvalidInput InvalidQuote Ledger LedgerEntry
        MarketObservation MenuStore Merchant Money NoAnswer NotSent ObservationStore OrderQuote PageContext
        PageReading Payment PriceBook Proof Refused Relay RelayRefused RelayRequest Relayed RequestFailed
        RequestPaused Revision SeenMenu Standing StorageError Unknown UnreadablePage Upay3foodError
        ValidQuote check_pix compare filing_keys idempotency_key read_page size_of validate NoteStore
    """,
    "upay3food_domain.testing": """
        AuthorizationStoreContract AuthorizedInjection InMemoryAuthorizationStore InMemoryLedger
        InMemoryMenuStore InMemoryNoteStore InMemoryObservationStore InMemoryPurchaseStore InMemoryRelay
        LedgerContract MenuStoreContract NoteStoreContract ObservationStoreContract PurchaseStoreContract
        RelayContract
    """,
    "upay3food_extension": """
        Finding HostSettings diagnose installation_in serve_host
    """,
    "upay3food_extension_host": """
        Computer Desk Host HostServices Registration SetupError
    """,
    "upay3food_html": """
        MAX_BYTES SavedPage capture_script parse_capture parse_saved_page prepare_for_rendering
    """,
    "upay3food_mcp": """
        BrowserUnderGuard Session mcp_server
    """,
    "upay3food_relay": """
        OwnerClient RelayError RunningRelay run_relay
    """,
    "upay3food_relay_http": """
        HttpApprovals HttpRelay RELAY_PATH RelayCall answer_json relay_address
    """,
    "upay3food_storage_sql": """
        Database SqlAuthorizationStore SqlLedger SqlMenuStore SqlNoteStore SqlObservationStore
        SqlPurchaseStore sql_price_book
    """,
}


@pytest.mark.parametrize("name", [*(member.module for member in MEMBERS), "upay3food_domain.testing"])
def test_a_package_exports_exactly_what_was_released(name):
    package = import_module(name)
    assert sorted(package.__all__) == sorted(EXPORTS[name].split())
    assert [export for export in package.__all__ if not hasattr(package, export)] == []


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.module)
def test_static_tools_see_each_export_as_it_is_at_run_time(member):
    package = import_module(member.module)
    tree = ast.parse((member.source / "__init__.py").read_text(encoding="utf-8"))
    seen = {
        alias.name: getattr(import_module(node.module), alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    late = {name: getattr(package, name) for name in package.__all__ if name not in vars(package)}
    assert {name: seen.get(name) for name in late} == late
