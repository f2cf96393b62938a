"""Which total a tab proves, and what may stand in for a page that shows none."""

import pytest

from support.pages import checkout, page_of
from support.pauses import SHOP, summary
from upay3food_domain import Approval, Money
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.checkout.checkout_page import Fallback, checkout_page

EXACTLY, AT_MOST = Approval(expected_total=Money(3298)), Approval(max_total=Money(3298))
DISABLED = "<button disabled>Fazer pedido</button>"


def saying(markup):
    return page_of(markup, SHOP)


def total_alone(cents):
    return saying(checkout(("Total", Money(cents)), lang="pt", items="", button="Fazer pedido"))


SPINNER, CARD_STEP = saying("<p></p>"), saying("<h1>Cartão</h1>")
THANKS = saying("<h1>Pedido confirmado</h1><p>Pedido nº 7001</p><p>Total R$ 32,98</p>")


def question(views, fallback=Fallback.LAST_PRESS):
    return checkout_page(SHOP, views, fallback).question


@pytest.mark.parametrize(
    ("approval", "views", "objection"),
    [
        (EXACTLY, PageViews(summary()), None),
        (EXACTLY, PageViews(summary(3297)), "total_changed"),
        (EXACTLY, PageViews(summary(3299)), "total_changed"),
        (AT_MOST, PageViews(summary(3297)), None),
        (AT_MOST, PageViews(summary()), None),
        (AT_MOST, PageViews(summary(3299)), "total_changed"),
        (AT_MOST, PageViews(summary(currency="USD")), "total_changed"),
        (EXACTLY, PageViews(summary(currency="USD")), "total_changed"),
        (EXACTLY, PageViews(summary(3289, off_by=9)), "quote_invalid"),
        (EXACTLY, PageViews(SPINNER), "quote_invalid"),
        (EXACTLY, PageViews(SPINNER, at_click=summary()), None),
        (EXACTLY, PageViews(SPINNER, at_click=summary(), after_click=summary(3788)), "total_changed"),
        (EXACTLY, PageViews(summary(3788), at_click=summary()), "total_changed"),
        (EXACTLY, PageViews(summary(off_by=9), at_click=summary()), "quote_invalid"),
        (EXACTLY, PageViews(summary(button=DISABLED)), "quote_invalid"),
        (EXACTLY, PageViews(summary(button=DISABLED), at_click=summary()), None),
        (EXACTLY, PageViews(summary(3788, button=DISABLED), at_click=summary()), "quote_invalid"),
        (EXACTLY, PageViews(saying(DISABLED), at_click=summary()), None),
        (EXACTLY, PageViews(total_alone(3298), at_click=summary()), None),
        (EXACTLY, PageViews(total_alone(3788), at_click=summary()), "quote_invalid"),
        (EXACTLY, PageViews(None, at_click=summary()), "quote_invalid"),
    ],
)
def test_only_the_latest_summary_proving_the_approved_total_passes(approval, views, objection):
    assert approval.objection_to(question(views)) == objection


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
    approval = Approval(max_total=Money(3298), min_proof=min_proof)
    assert approval.objection_to(question(PageViews(summary(cents, items="")))) == objection


def test_no_grade_accepts_a_total_that_its_rows_contradict_by_more_than_rounding():
    approval = Approval(max_total=Money(9999), min_proof="stated")
    assert approval.objection_to(question(PageViews(summary(off_by=9)))) == "quote_invalid"
    assert approval.objection_to(question(PageViews(summary(off_by=1)))) is None


@pytest.mark.parametrize(
    ("views", "stands_in_for"),
    [
        (PageViews(SPINNER, at_click=summary()), {Fallback.LAST_PRESS, Fallback.ANY_STEP}),
        (PageViews(CARD_STEP, earlier=[summary()]), {Fallback.SAME_AMOUNTS, Fallback.ANY_STEP}),
        (
            PageViews(saying("<p>Pague R$ 32,98</p>"), earlier=[summary()]),
            {Fallback.SAME_AMOUNTS, Fallback.ANY_STEP},
        ),
        (PageViews(saying("<p>Entrega R$ 9,00</p>"), earlier=[summary()]), {Fallback.ANY_STEP}),
        (PageViews(CARD_STEP, earlier=[saying("<p>Entrega R$ 9,00</p>"), summary()]), {Fallback.ANY_STEP}),
        (PageViews(CARD_STEP, earlier=[None, summary()]), {Fallback.ANY_STEP}),
        (PageViews(CARD_STEP, earlier=[summary(url="https://other.example")]), set()),
        (PageViews(THANKS, at_click=summary(), earlier=[summary()]), set()),
        (PageViews(None, at_click=summary(), earlier=[summary()]), set()),
    ],
)
def test_an_earlier_total_stands_in_only_where_its_fallback_says(views, stands_in_for):
    assert {each for each in Fallback if question(views, each).total == Money(3298)} == stands_in_for


def test_a_total_from_before_a_confirmation_is_no_later_presss():
    assert question(PageViews(CARD_STEP, earlier=[THANKS, summary()]), Fallback.SAME_AMOUNTS).total is None


def test_a_page_with_no_total_is_asked_with_its_amounts_and_the_reason():
    asked = question(PageViews(saying("<p>Caneca R$ 9,00</p>")))
    assert (asked.total, asked.amounts, asked.reasons) == (None, ("R$ 9,00",), ("no_summary",))
