"""What was approved, and how the page's total compares with it."""

from upay3food_domain.checkout.total_check import Approval, TotalCheck
from upay3food_messages import say
from upay3food_messages.reasons import say_reasons


def limits(approval: Approval) -> str:
    """Such as "at most R$ 50,00, at https://shop.example"."""
    total = _approved_total(approval) or say("total.any")
    return say("total.at_merchant", total=total, merchant=approval.merchant) if approval.merchant else total


def compared_totals(check: TotalCheck) -> str:
    approved = _approved_total(check.approval)
    return _page_total(check) + (f" {say('total.approved', total=approved)}" if approved else "")


def _approved_total(approval: Approval) -> str | None:
    if approval.expected_total:
        return str(approval.expected_total)
    return say("total.at_most", total=approval.max_total) if approval.max_total else None


def _page_total(check: TotalCheck) -> str:
    if (quote := check.quote) is None:
        return say("total.no_summary")
    if check.offered:
        return say("total.adds_up" if quote.valid else "total.graded", total=check.offered, proof=quote.proof)
    why = say_reasons(quote.reasons, quote.quote.currency)
    unproved = say("total.unproved" if check.page_total else "total.none", total=check.page_total, why=why)
    return f"{unproved} {say('total.lower_grade', proof=quote.proof)}" if quote.offered else unproved
