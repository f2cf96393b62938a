"""The card goes only while the top page proves the approved total."""

import pytest

from support.guarding import CARD, PLACEHOLDER, post
from support.practice_shop import open_checkout, payment_state, set_off, type_card
from support.wire_relay import refused
from upay3food_domain.money import Money

APPROVED = Money(3298)
WITH_FEE = 3788
WAYS = {
    "cross-site frame": {},
    "form navigation": {"card": "form"},
    "dialog over the summary": {"dialog": True},
    "spinner in its place": {"spinner": True},
    "spinner and form navigation": {"spinner": True, "card": "form"},
}
TRICKS = {
    "late fee": ({"late_fee": True}, "total_changed", WITH_FEE, "BRL"),
    "wrong total": ({"wrong_total": True}, "quote_invalid", WITH_FEE, "BRL"),
    "two totals": ({"two_totals": True}, "quote_invalid", None, "BRL"),
    "another currency": ({"currency": "USD"}, "total_changed", APPROVED.cents, "USD"),
}


def pay(page, site, **variant):
    open_checkout(page, site.checkout_url(**variant))
    submit(page, variant.get("dialog"))


def submit(page, dialog=False):
    type_card(page, PLACEHOLDER)
    page.click("#pay")
    if dialog:
        page.click("#confirm")


@pytest.fixture
def stopped(site, relay):
    """The one outcome of a payment that reached neither the relay nor the processor."""

    def outcome_of(guarded):
        (outcome,) = guarded.outcomes(1)
        guarded.interceptor.detach()
        assert (outcome["event"], outcome["card_sent"]) == ("failed", "no")
        assert (relay.calls, site.received) == ([], [])
        return outcome

    return outcome_of


@pytest.mark.parametrize("loaded", ["before_attach", "after_attach"])
@pytest.mark.parametrize("way", WAYS)
def test_the_approved_total_pays(way, loaded, page, site, guard):
    open_checkout(page, site.checkout_url(**WAYS[way]))
    with guard(expected_total=APPROVED, merchant=site.shop_origin) as guarded:
        if loaded == "after_attach":
            open_checkout(page, page.url)
        submit(page, WAYS[way].get("dialog"))

        assert guarded.words(1) == ["relayed"]
        assert payment_state(page) == "paid"
    assert guarded.outcomes()[0]["page_total_cents"] == APPROVED.cents
    assert [entry.card.number for entry in site.received] == [CARD]


@pytest.mark.parametrize(
    ("way", "trick"),
    [*(("cross-site frame", trick) for trick in TRICKS), *((way, "late fee") for way in list(WAYS)[1:4])],
)
def test_any_other_total_fails_with_both_figures(way, trick, page, site, guard, stopped):
    variant, reason, shown, currency = TRICKS[trick]
    with guard(expected_total=APPROVED) as guarded:
        pay(page, site, **WAYS[way], **variant)
        outcome = stopped(guarded)

    assert outcome["reason"] == reason
    assert (outcome["expected_total_cents"], outcome["currency"]) == (APPROVED.cents, "BRL")
    if shown is None:
        assert "ambiguous_summary" in outcome["quote"]["reasons"]
        assert str(WITH_FEE) in str(outcome["quote"]["reason_details"])
    else:
        assert (outcome["page_total_cents"], outcome["page_currency"]) == (shown, currency)


@pytest.mark.parametrize("way", list(WAYS)[:2])
def test_another_origin_fails_with_both_origins(way, page, site, guard, stopped):
    with guard(max_total=Money(10_000), merchant=site.shop_origin) as guarded:
        pay(page, site, shop="acai-do-porto", **WAYS[way])
        outcome = stopped(guarded)

    assert outcome["reason"] == "merchant_mismatch"
    assert (outcome["merchant"], outcome["page_origin"]) == (
        site.shop_origin,
        site.origin_of("acai-do-porto"),
    )


@pytest.mark.parametrize("variant", [{}, {"card": "page"}, {"card": "form"}, {"dialog": True}], ids=str)
def test_a_total_raised_in_the_click_that_submits_is_seen(variant, page, site, guard, stopped):
    with guard(expected_total=APPROVED) as guarded:
        pay(page, site, fee_on_click=True, **variant)
        outcome = stopped(guarded)

    assert (outcome["reason"], outcome["page_total_cents"]) == ("total_changed", WITH_FEE)


@pytest.mark.parametrize("card", ["frame", "form"])
def test_a_total_raised_in_the_click_that_also_hides_it_is_seen(card, page, site, guard, stopped):
    with guard(expected_total=APPROVED) as guarded:
        pay(page, site, fee_on_click=True, spinner=True, card=card)
        outcome = stopped(guarded)

    assert outcome["reason"] == "quote_invalid"


def test_a_total_that_only_a_style_sheet_changes_after_the_click_is_seen(page, site, guard, stopped):
    """Nothing announces such a change, so the click's capture must not stand for the page at the pause."""
    with guard(expected_total=APPROVED) as guarded:
        open_checkout(page, site.checkout_url(card="page"))
        page.evaluate(
            """() => {
                document.querySelector(".total > :last-child").innerHTML = "<b>R$ 32,98</b><i>R$ 37,88</i>";
                document.adoptedStyleSheets = [new CSSStyleSheet()];
                document.adoptedStyleSheets[0].replaceSync(".total i {display: none}");
            }"""
        )
        page.evaluate(
            """async () => {
                document.querySelector("h1").click();
                await new Promise((captured) => setTimeout(captured));
                document.adoptedStyleSheets[0].replaceSync(".total b {display: none}");
            }"""
        )
        post(page, f"{site.processor_origin}/sessions", f"number={PLACEHOLDER}")

        assert stopped(guarded)["page_total_cents"] == WITH_FEE


def test_a_spinner_that_repeats_the_total_still_pays(page, site, guard):
    with guard(expected_total=APPROVED) as guarded:
        open_checkout(page, site.checkout_url(spinner=True))
        page.evaluate(
            """document.addEventListener("click", () => {
                document.querySelector("h1").innerHTML = "Enviando R$ 32,98<style>h1 {opacity: 0.75}</style>";
            })"""
        )
        submit(page)

        assert guarded.words(1) == ["relayed"]


def test_a_checkout_back_from_the_cache_is_read(page, stage, site, guard):
    with guard(expected_total=APPROVED) as guarded:
        open_checkout(page, site.checkout_url(card="page"))
        type_card(page, PLACEHOLDER)
        page.evaluate("addEventListener('pageshow', () => document.getElementById('pay').click())")
        page.goto(stage.url())
        set_off(page, "history.back()")

        assert guarded.words(1) == ["relayed"]


def test_a_form_sent_into_a_new_tab_is_judged_by_its_own_page(page, site, guard, stopped):
    with guard(expected_total=APPROVED) as guarded:
        open_checkout(page, site.checkout_url(card="form", fee_on_click=True))
        page.evaluate(
            "document.head.append(Object.assign(document.createElement('base'), {target: '_blank'}))"
        )
        submit(page)

        assert stopped(guarded)["page_total_cents"] == WITH_FEE


def test_a_maximum_allows_what_is_within_it(page, site, guard):
    with guard(max_total=Money(WITH_FEE)) as guarded:
        pay(page, site, late_fee=True)

        assert guarded.words(1) == ["relayed"]


def test_a_synchronous_xhr_of_the_top_page_fails_closed(page, site, guard, stopped):
    with guard(expected_total=APPROVED, page_timeout=0.5) as guarded:
        pay(page, site, card="sync")

        assert stopped(guarded)["reason"] == "page_unreadable"
    assert payment_state(page) == "failed"


@pytest.mark.parametrize(("paying", "outcome"), [(0, "total_changed"), (1, "relayed"), (2, "total_changed")])
def test_the_tab_that_pays_is_the_one_read(paying, outcome, context, site, guard):
    tabs = [context.new_page() for _ in range(3)]
    for tab, late_fee in zip(tabs, (True, False, True), strict=True):
        open_checkout(tab, site.checkout_url(late_fee=late_fee))
        type_card(tab, PLACEHOLDER)
    with guard(expected_total=APPROVED) as guarded:
        tabs[paying - 1].bring_to_front()
        tabs[paying].evaluate("document.getElementById('pay').click()")

        assert guarded.words(1) == [outcome]


def test_a_second_navigation_is_judged_by_the_page_as_it_is_then(page, site, guard, relay):
    relay.answer(refused("provider_unavailable"))
    with guard(expected_total=APPROVED) as guarded:
        pay(page, site, card="form")
        guarded.outcomes(1)
        page.evaluate("document.querySelector('.total').lastElementChild.textContent = 'R$ 99,00'")
        set_off(page, "document.forms[0].submit()")

        assert guarded.words(2) == ["provider_unavailable", "quote_invalid"]
    assert len(relay.calls) == 1


def test_a_click_inside_the_card_frame_displaces_an_older_click(page, site, guard, stopped):
    with guard(expected_total=APPROVED) as guarded:
        open_checkout(page, site.checkout_url(late_fee=True))
        page.click("h1")
        type_card(page, PLACEHOLDER)
        page.wait_for_selector("#late-fee")
        page.frame_locator("#card-frame").locator("#card-cvc").press("Enter")
        page.evaluate("document.getElementById('order').replaceChildren()")
        page.evaluate(
            "(processor) => frames[0].postMessage({processor, profile: 'shopify-card-vault'}, '*')",
            site.processor_origin,
        )

        assert stopped(guarded)["reason"] in ("total_changed", "quote_invalid")


def test_the_page_sees_nothing_of_the_watch(page, site, guard):
    open_checkout(page, site.checkout_url())
    look = (
        "[Object.getOwnPropertyNames(window).filter((name) => /upay/i.test(name)), document.body.outerHTML]"
    )
    before = page.evaluate(look)
    with guard(expected_total=APPROVED):
        page.click("h1")

        assert page.evaluate(look) == before
