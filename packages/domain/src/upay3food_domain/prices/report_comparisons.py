"""Adds to a report how its total compares with earlier carts and menus."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache

from upay3food_domain.prices import filing
from upay3food_domain.prices.baskets import Line
from upay3food_domain.prices.breakdown import Breakdown
from upay3food_domain.prices.comparison import compare
from upay3food_domain.prices.estimates import Estimate, LastServiceFee, estimates_elsewhere
from upay3food_domain.prices.history import history_of
from upay3food_domain.prices.line_by_line import line_by_line
from upay3food_domain.prices.menu_memory import MenuMemory
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.report import PageReport
from upay3food_domain.prices.shops import same_shop
from upay3food_domain.prices.stores import ObservationStore

_RIVALS_OF_A_LINE, _NAMESAKES = 100, 10


def with_comparisons(
    report: PageReport,
    state: MarketObservation,
    carts: ObservationStore,
    menus: MenuMemory,
    days: float,
    now: datetime,
) -> PageReport:
    since, until = state.observed_at - timedelta(days=days), state.observed_at + timedelta(days=days)
    alike = carts.filed_under(filing.comparable_keys(state), since=since, until=until)
    comparison = compare(state, alike, days=days, now=now)
    report = replace(
        report,
        merchant=state.merchant,
        breakdown=Breakdown.of(state),
        comparison=comparison,
        history=history_of(state, carts.filed_under(filing.basket_keys(state)), now),
    )
    if report.ordered or comparison.verdict == "above_cheapest":
        return report
    # A shop of which only the menu was seen, or another dish, may be cheaper than every cart.
    compared = {one.id for one in comparison.others if not one.other_options}
    rivals = [cart for cart in alike if cart.id in compared]
    seen = [menu for menu in menus.seen() if not any(same_shop(menu, cart) for cart in rivals)]
    estimates = estimates_elsewhere(state, seen, service_fees(carts), now)
    cheaper = tuple(one for one in estimates if _undercuts(one, state))
    report = replace(report, may_be_cheaper=next(iter(cheaper), None))
    if comparison.count:
        return replace(report, estimates=cheaper)

    def carts_with(line: Line) -> Sequence[MarketObservation]:
        keys = filing.line_keys(state, line)
        return carts.filed_under(keys, since=since, until=until, limit=_RIVALS_OF_A_LINE)

    # The estimates of a single line say all that its comparison would, and add the fees.
    lines = line_by_line(state, carts_with, seen, now) if state.quote.items[1:] or not estimates else ()
    return replace(report, estimates=estimates, lines=lines)


def _undercuts(estimate: Estimate, cart: MarketObservation) -> bool:
    is_whole = {"delivery_fee", "options"}.isdisjoint(estimate.unknown)
    return is_whole and estimate.estimated_total_cents < cart.total_cents


def service_fees(carts: ObservationStore) -> LastServiceFee:
    known: dict[str, int | None] = {}

    @cache
    def on_the_site(source: str, currency: str) -> Sequence[MarketObservation]:
        return carts.filed_under([filing.service_fee_key(source, currency)], limit=1)

    def last(seen: SeenMenu) -> int | None:
        if (key := seen.key) not in known:
            filed = carts.filed_under(filing.own_service_fee_keys(seen, seen.menu.currency), limit=_NAMESAKES)
            own = [cart for cart in filed if same_shop(cart, seen)]
            latest = own or on_the_site(seen.source, seen.menu.currency)
            known[key] = latest[0].quote.service_fee_cents if latest else None
        return known[key]

    return last
