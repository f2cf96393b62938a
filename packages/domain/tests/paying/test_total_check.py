from datetime import UTC, datetime

import pytest
from upay3food_domain.paying.dry_run import DryRun

from support.pauses import (
    PLACEHOLDER,
    SHOP,
    ScriptedPause,
    ScriptedRelay,
    card_request,
    outcome_of,
    outcomes,
    payment_through,
)
from upay3food_domain import Approval, HeldPlaceholder, Money, NoAnswer, Refused, Unknown
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.checkout.total_check import check_total
from upay3food_domain.ledger.statement import Statement
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.testing import InMemoryLedger

NOW = datetime(2026, 3, 1, tzinfo=UTC)
EXACTLY, AT_MOST = Approval(expected_total=Money(3298)), Approval(max_total=Money(3298))


def page_of(rows):
    def add(parent, tag, *text):
        parent.children.append(child := Element(tag, {}, parent))
        child.children.extend(text)
        return child

    body = add(root := Element("html", {}), "body")
    for label, amount in rows:
        add(row := add(body, "div"), "span", label)
        add(row, "span", str(amount))
    return Page(root, f"{SHOP}/checkout", NOW, measured=True)


def checkout(cents=3298, *, currency="BRL", off_by=0):
    food = Money(cents - 99, currency)
    rows = [("1x Açaí 700ml", food), ("Subtotal", food), ("Taxa de serviço", Money(99, currency))]
    return page_of([*rows, ("Total", Money(cents + off_by, currency))])


SPINNER = page_of([])


def sending(page, button=("disabled",)):
    """The same page with its order button, as it is once clicked."""
    body = page.root.children[0]
    body.children.append(element := Element("button", dict.fromkeys(button, ""), body))
    element.children.append("Fazer pedido")
    return page


def total_alone(cents):
    return sending(page_of([("Total", Money(cents))]), button=())


def showing(cents=3298, name="João"):
    return ScriptedPause(card_request(name), views=PageViews(checkout(cents)))


@pytest.mark.parametrize(
    ("approval", "views", "objection"),
    [
        (EXACTLY, PageViews(checkout()), None),
        (EXACTLY, PageViews(checkout(3297)), "total_changed"),
        (EXACTLY, PageViews(checkout(3299)), "total_changed"),
        (AT_MOST, PageViews(checkout(3297)), None),
        (AT_MOST, PageViews(checkout()), None),
        (AT_MOST, PageViews(checkout(3299)), "total_changed"),
        (AT_MOST, PageViews(checkout(currency="USD")), "total_changed"),
        (EXACTLY, PageViews(checkout(currency="USD")), "total_changed"),
        (EXACTLY, PageViews(checkout(3297, off_by=1)), "quote_invalid"),
        (EXACTLY, PageViews(SPINNER), "quote_invalid"),
        (EXACTLY, PageViews(SPINNER, at_click=checkout()), None),
        (EXACTLY, PageViews(SPINNER, at_click=checkout(), after_click=checkout(3788)), "total_changed"),
        (EXACTLY, PageViews(checkout(3788), at_click=checkout()), "total_changed"),
        (EXACTLY, PageViews(checkout(off_by=1), at_click=checkout()), "quote_invalid"),
        (EXACTLY, PageViews(sending(checkout())), "quote_invalid"),
        (EXACTLY, PageViews(sending(checkout()), at_click=checkout()), None),
        (EXACTLY, PageViews(sending(checkout(3788)), at_click=checkout()), "quote_invalid"),
        (EXACTLY, PageViews(sending(page_of([])), at_click=checkout()), None),
        (EXACTLY, PageViews(total_alone(3298), at_click=checkout()), None),
        (EXACTLY, PageViews(total_alone(3788), at_click=checkout()), "quote_invalid"),
        (EXACTLY, PageViews(None, at_click=checkout()), "page_unreadable"),
    ],
)
def test_only_the_latest_summary_proving_the_approved_total_passes(approval, views, objection):
    assert check_total(approval, views).objection == objection


@pytest.mark.parametrize(
    ("min_proof", "cents", "objection"),
    [
        ("itemised", 3298, "quote_invalid"),
        ("summed", 3298, None),
        ("stated", 3298, None),
        ("summed", 3299, "total_changed"),
    ],
)
def test_a_summary_with_no_items_passes_only_at_a_lesser_grade(min_proof, cents, objection):
    rows = [("Subtotal", Money(cents - 99)), ("Taxa de serviço", Money(99)), ("Total", Money(cents))]
    approval = Approval(max_total=Money(3298), min_proof=min_proof)
    assert check_total(approval, PageViews(page_of(rows))).objection == objection


def test_no_grade_accepts_a_total_that_its_rows_contradict():
    approval = Approval(max_total=Money(9999), min_proof="stated")
    assert check_total(approval, PageViews(checkout(off_by=9))).objection == "quote_invalid"
    assert check_total(approval, PageViews(checkout(off_by=1))).objection is None  # Rounding.


def test_another_total_fails_with_both_figures_and_no_call():
    payment = payment_through(relay := ScriptedRelay(), approval=EXACTLY)
    assert outcome_of(payment, showing(3788)) == ("failed", "total_changed", "no")
    line = outcomes(payment)[0].to_dict()
    assert (line["expected_total_cents"], line["page_total_cents"], relay.calls) == (3298, 3788, [])


def test_the_ledger_is_asked_before_the_page():
    payment = payment_through(ScriptedRelay(Unknown()), approval=EXACTLY)
    outcome_of(payment, showing())
    assert (outcome_of(payment, later := showing(3788)), later.reads) == (("failed", "unknown", "maybe"), 0)


@pytest.mark.parametrize("first", [Refused("provider_unavailable"), NoAnswer()])
def test_the_repeat_of_a_request_that_was_not_relayed_is_checked_again(first):
    payment = payment_through(relay := ScriptedRelay(first), approval=EXACTLY)
    outcome_of(payment, showing())
    assert (outcome_of(payment, showing(3788))[1], len(relay.calls)) == ("total_changed", 1)


def test_only_the_repeat_of_a_relayed_request_goes_unchecked_and_the_ledger_keeps_its_total():
    payment = payment_through(ScriptedRelay(), approval=AT_MOST, ledger=(ledger := InMemoryLedger()))
    outcome_of(payment, showing(3000))
    assert outcome_of(payment, showing(3788)) == ("relayed", 200, "yes")
    assert outcome_of(payment, showing(3788, "Maria")) == ("failed", "total_changed", "yes")
    attempts = Statement.of(ledger.entry("inj_1"), NOW).attempts
    assert [(attempt.merchant, attempt.total.cents, attempt.refusal) for attempt in attempts] == [
        (SHOP, 3000, None),
        (SHOP, 3000, None),
        (SHOP, 3788, "total_changed"),
    ]


@pytest.mark.parametrize(
    ("url", "profile", "needs_destination"),
    [
        ("https://api.stripe.com/v1/tokens", "stripe", False),
        ("https://vault.example/v1/tokens", "stripe", True),
        ("https://vault.example/cards", None, False),
        ("http://vault.example/v1/tokens", None, False),
    ],
)
def test_a_dry_run_names_the_profile_and_what_would_have_stopped_the_payment(url, profile, needs_destination):
    rehearsal = DryRun(HeldPlaceholder(PLACEHOLDER, "inj_1"), approval=EXACTLY)
    pause = ScriptedPause(card_request(url=url), views=PageViews(checkout(3788)))
    assert (outcome_of(rehearsal, pause), pause.settlements) == (("failed", "dry_run", "no"), ["failed"])
    line = outcomes(rehearsal)[0].to_dict()
    assert (line["profile_id"], line["needs_destination"]) == (profile, needs_destination)
    assert (line["would_fail"], line["quote"]["total_cents"]) == ("total_changed", 3788)
