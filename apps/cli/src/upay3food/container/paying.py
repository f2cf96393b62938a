"""Factories for the relay's client, payments and their guards."""

from __future__ import annotations

import uuid
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

    from upay3food.settings import Settings
    from upay3food_cdp.agent_tabs import CdpTabs
    from upay3food_domain import Ledger, PriceBook
    from upay3food_domain.checkout.payment import Payment
    from upay3food_domain.checkout.payment_factory import PaymentFactory
    from upay3food_domain.clock import Clock
    from upay3food_relay_http.approvals import HttpApprovals
    from upay3food_runtime.browser_purchases import BrowserPurchases
    from upay3food_runtime.guard import Guard
    from upay3food_runtime.tool_guard import ToolGuard


def relay(settings: Settings, url: str, *, api_key: str | None = None, **options: Any) -> HttpApprovals:
    from upay3food_relay_http.approvals import HttpApprovals

    return HttpApprovals(url, api_key=api_key or settings.agents_key(), **options)


def payments(
    settings: Settings, ledger: Ledger, relay_at: Callable[..., HttpApprovals], clock: Clock
) -> PaymentFactory:
    from upay3food.sentences.failures import console_line, refusal_advice
    from upay3food_domain.checkout.payment_factory import PaymentFactory
    from upay3food_files.platforms import load_platforms
    from upay3food_files.profiles import BUILTIN_PROFILES

    return PaymentFactory(
        ledger=ledger,
        key_secret=settings.ledger_key,
        usual_placeholder=settings.usual_placeholder,
        relay_at=relay_at,
        clock=clock,
        new_id=lambda: uuid.uuid4().hex,
        platforms=load_platforms(settings.home / "platforms.toml"),
        profiles=BUILTIN_PROFILES,
        explain=console_line,
        advice_on=refusal_advice,
    )


def guard(price_book: Callable[[], PriceBook], payment: Payment, *, once: bool = False) -> Guard:
    from upay3food_runtime.guard import Guard
    from upay3food_runtime.guard_setup import build_guard

    return build_guard(Guard, price_book, payment, once=once)


def buying(tabs_at: Callable[[str], CdpTabs], clock: Clock, guard: Guard, cdp_url: str) -> BrowserPurchases:
    from upay3food_runtime.browser_purchases import BrowserPurchases

    return BrowserPurchases(guard, tabs_at(cdp_url), clock)


def tool_guard(price_book: Callable[[], PriceBook], payment: Payment) -> ToolGuard:
    from upay3food_runtime.guard_setup import build_guard
    from upay3food_runtime.tool_guard import ToolGuard

    return build_guard(ToolGuard, price_book, payment)
