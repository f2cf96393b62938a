"""The wiring of payments. An adapter is loaded when it is first needed."""

import uuid
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from dependency_injector import containers, providers

from upay3food.home import kept_secret
from upay3food.paying.order_sentences import console_line
from upay3food.paying.platform_file import load_platforms
from upay3food.settings import Settings
from upay3food_domain.paying.browser import RequestGuard
from upay3food_domain.paying.order_gate import OrderGate
from upay3food_domain.paying.payment import Payment
from upay3food_storage_sql import Database, SqlLedger

if TYPE_CHECKING:
    from upay3food_cdp import Interceptor, LaunchedBrowser
    from upay3food_domain.prices.price_book import PriceBook
    from upay3food_domain.purchases.buying.purchase_guard import PurchaseGuard
    from upay3food_domain.purchases.buying.verbs import Buying
    from upay3food_relay_http import HttpApprovals, HttpRelay


def _now() -> datetime:
    return datetime.now(UTC)


def _new_id() -> str:
    return uuid.uuid4().hex


def _ledger_secret(settings: Settings) -> bytes:
    if settings.ledger_secret is not None:
        return settings.ledger_secret.get_secret_value().encode()
    return kept_secret(settings.home / "ledger-secret").encode()


def _relay(url: str, *, api_key: str, read_timeout: float) -> "HttpRelay":
    from upay3food_relay_http import HttpRelay

    return HttpRelay(url, api_key=api_key, read_timeout=read_timeout)


def _approvals(url: str, *, api_key: str) -> "HttpApprovals":
    from upay3food_relay_http import HttpApprovals

    return HttpApprovals(url, api_key=api_key)


def _price_book(settings: Settings, database: Database) -> "PriceBook":
    from upay3food.containers.reading import ReadingContainer

    book: PriceBook = ReadingContainer(settings=settings, database=providers.Object(database)).price_book()
    return book


def _purchase_guard(
    url: str, *, api_key: str, timeout: float, price_book: "Callable[[], PriceBook]", **parts: Any
) -> "PurchaseGuard":
    from upay3food.paying import purchase_sentences
    from upay3food_domain.purchases.buying.paying_one import CoreParts
    from upay3food_domain.purchases.buying.purchase_guard import PurchaseGuard
    from upay3food_relay_http import HttpApprovals

    relay = HttpApprovals(url, api_key=api_key, read_timeout=2 * timeout + 30)
    parts |= {"platforms": tuple(parts["platforms"]), "explain": purchase_sentences.console_line}
    return PurchaseGuard(
        relay,
        CoreParts(relay=relay, timeout=timeout, **parts),
        compare=lambda reading: price_book().consider(reading, record=False).comparison,
    )


def _buying(guard: "PurchaseGuard", cdp_url: str) -> "Buying":
    from upay3food_cdp.pictures import CdpTabs
    from upay3food_domain.purchases.buying.verbs import Buying
    from upay3food_html import capture_script, parse_capture

    return Buying(guard, CdpTabs(cdp_url, capture_script=capture_script(), parse_capture=parse_capture), _now)


def _attach(cdp_url: str, guard: RequestGuard) -> "Interceptor":
    from upay3food_cdp import Interceptor
    from upay3food_html import capture_script, parse_capture

    return Interceptor.attach(cdp_url, guard, capture_script=capture_script(), parse_capture=parse_capture)


def _launch(
    guard: RequestGuard,
    *,
    executable: str | None,
    profile: Path | None,
    headless: bool,
    cdp_port: int | None,
    loopback_only: bool,
    browser_args: Sequence[str],
) -> "LaunchedBrowser":
    from upay3food_cdp import LaunchedBrowser
    from upay3food_html import capture_script, parse_capture

    return LaunchedBrowser.start(
        guard,
        executable=executable,
        profile=profile,
        headless=headless,
        cdp_port=cdp_port,
        loopback_only=loopback_only,
        browser_args=browser_args,
        capture_script=capture_script(),
        parse_capture=parse_capture,
    )


class PayingContainer(containers.DeclarativeContainer):
    settings = providers.Dependency(instance_of=Settings)
    clock = providers.Object(_now)
    database = providers.Singleton(Database, settings.provided.storage_url.call())
    ledger = providers.Singleton(SqlLedger, database)
    relay = providers.Factory(_relay)
    approvals = providers.Factory(_approvals)
    platforms = providers.Callable(load_platforms, settings.provided.home)
    price_book = providers.Factory(_price_book, settings, database)
    _guard_parts: ClassVar = {
        "ledger": ledger,
        "key_secret": providers.Callable(_ledger_secret, settings),
        "clock": clock,
        "new_id": providers.Object(_new_id),
        "platforms": platforms,
        "explain": providers.Object(console_line),
    }
    payment = providers.Factory(Payment, **_guard_parts)
    order_gate = providers.Factory(OrderGate, **_guard_parts)
    purchase_guard = providers.Factory(_purchase_guard, price_book=price_book.provider, **_guard_parts)
    buying = providers.Factory(_buying)
    interceptor = providers.Factory(_attach)
    launched_browser = providers.Factory(_launch)
