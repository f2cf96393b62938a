"""A purchase in words, for the owner's terminal. A page's or an agent's own words are in quotes."""

from collections.abc import Iterator
from typing import Any

from upay3food.commands.relay.owners_client import local_time
from upay3food_domain.money import Money
from upay3food_domain.purchases.question import OF_A_TOOL_CALL

_WAITS = {
    "over_day_limit": "it would pass the day's limit",
    "over_month_limit": "it would pass the month's limit",
    "above_rule": "it is above what your rule approves",
    "stated_total": "the page states a total that nothing proves",
    "assumed_currency": "the page does not say its currency",
    "other_currency": "it is not in your currency, so a limit needs its --value",
    "no_rule": "no rule of yours lists this shop",
    "replaces_earlier": "it replaces an earlier approval of this order, which no longer counts then",
    "repeat": "the same basket has just been ordered",
    "denied_before": "you have just denied the same basket",
    "recurring_charge": "approving also allows the later charges, which your limits do not count",
    "new_address": "you have not approved this address before",
}
_TERMS = {"deliver_to": "Deliver to", "pay_with": "Pay with", "recurring": "Later charges", "total": "Total"}


def heading(purchase: dict[str, Any]) -> str:
    total = _total(purchase) + " today, AND LATER CHARGES" * bool(purchase["terms"]["recurring"])
    state = purchase["standing"] if purchase["state"] == "ordered" else purchase["state"]
    return f"{purchase['purchase_id']}  {state:<9}  {total}  {purchase['merchant']}"


def details(purchase: dict[str, Any]) -> Iterator[str]:
    when = local_time(purchase["asked_at"])
    if purchase["kind"] == "authorization":
        yield f"Authorized in advance, {when}."
    elif purchase["kind"] == "unapproved_order":
        yield f"THIS ORDER WENT WITHOUT YOUR APPROVAL. It was reported {when}."
        yield from _question(purchase)
    else:
        yield f"Asked {when}; the total is {'unread' if purchase['proof'] == 'none' else purchase['proof']}."
        yield from _question(purchase)
    if purchase["state"] == "asked":
        yield from _what_to_weigh(purchase)
    yield from _outcome(purchase)


def _total(purchase: dict[str, Any]) -> str:
    if purchase["total_cents"] is None:
        return "any total" if purchase["kind"] == "authorization" else "total not read"
    return f"{'up to ' * (purchase['proof'] == 'none')}{Money(purchase['total_cents'], purchase['currency'])}"


def _question(purchase: dict[str, Any]) -> Iterator[str]:
    if purchase["shop_name"]:
        yield f"The shop calls itself {_quoted(purchase['shop_name'])}."
    if purchase["proof"] == "none":
        yield f"Amounts on the page: {', '.join(map(_quoted, purchase['amounts'])) or 'none'}"
        if purchase["reasons"]:
            yield f"Why no total was read: {', '.join(map(_quoted, purchase['reasons']))}"
        if purchase["caption"]:
            yield f"Button pressed: {_quoted(purchase['caption'])}"
        if OF_A_TOOL_CALL in purchase["reasons"]:
            yield from (f"{_quoted(name)}: {_quoted(words)}" for name, words in purchase["chosen"].items())
    else:
        for item in purchase["quote"]["items"]:
            price = Money(item["line_total_cents"], purchase["currency"])
            options = f" ({', '.join(map(_quoted, item['options']))})" if item.get("options") else ""
            yield f"The page lists: {item['quantity']} × {_quoted(item['title'])}{options}, {price}"
    yield from (f"{_TERMS[name]}: {_quoted(words)}" for name, words in purchase["terms"].items() if words)
    if purchase["note"]:
        yield f"The agent says: {_quoted(purchase['note'])}"


def _what_to_weigh(purchase: dict[str, Any]) -> Iterator[str]:
    for change in purchase["changes"]:
        name = _TERMS.get(change["what"]) or _quoted(change["name"])
        yield f"CHANGED: {name} was {_quoted(change['before'])}, and is now {_quoted(change['after'])}"
    yield from (f"Note that {_WAITS[why]}." for why in purchase["waits_because"] if why in _WAITS)
    if purchase["total_cents"] is None:
        look = (
            "Read the shop's words"
            if OF_A_TOOL_CALL in purchase["reasons"]
            else "See its picture on your page"
        )
        yield f"{look}, and approve with --total AMOUNT, the most that you allow."


def _outcome(purchase: dict[str, Any]) -> Iterator[str]:
    if account := purchase["new_account"]:
        yield f"The shop's account is new: {account['profile_id']}, ending in “{account['ending']}”."
        yield f"To accept it, approve with --account {account['digest']}"
    if purchase["card_sent"] == "yes":
        yield "The card was declined." if (purchase["card_status"] or 0) >= 400 else "The card went."
    if purchase["bank_is_waiting"]:
        yield "Your bank is waiting for you to confirm."
    if receipt := purchase["receipt"]:
        yield from _receipt(receipt)
    if purchase["standing"] == "pix_to_pay":
        yield "It has a Pix code to pay, on your page."
    if purchase["is_replaced"]:
        yield "A later approval replaced it."
    if (spent := purchase["spent"]) and (spent["cents"], spent["currency"]) != (
        purchase["total_cents"],
        purchase["currency"],
    ):
        yield f"It counts as {Money(spent['cents'], spent['currency'])}."
    if purchase["state"] == "unknown" and purchase["kind"] == "unapproved_order":
        yield "All buying is paused. Ask the shop, then run `relay resolve`."
    elif purchase["state"] == "unknown":
        yield "It may have gone. Ask the shop, then run `relay resolve`."


def _quoted(words: str | None) -> str:
    return f"“{words}”" if words else "none"


def _receipt(receipt: dict[str, Any]) -> Iterator[str]:
    said = {"accepted": "accepted the order", "rejected": "rejected the order"}
    number = f"“{receipt['order_number']}”" if receipt["order_number"] else "not seen"
    yield f"The shop {said.get(receipt['verdict'], 'gave no clear answer')}. Order number: {number}."
    if receipt["confirmed_total_cents"] is None:
        yield "No total was seen on a confirmation page."
    else:
        confirmed = Money(receipt["confirmed_total_cents"], receipt["confirmed_currency"])
        yield (
            f"THE SHOP CONFIRMED ANOTHER TOTAL: {confirmed}."
            if receipt["total_differs"]
            else f"Confirmed: {confirmed}."
        )
