"""A purchase as lines for the owner's terminal. Text that came from a page or an agent is in quotes."""

from collections.abc import Iterator
from typing import Any

from upay3food.commands.relay.owners_client import local_time
from upay3food_domain.money import Money
from upay3food_domain.purchases.question import OF_A_TOOL_CALL
from upay3food_messages import say

# Other lines say these.
_SAID_ELSEWHERE = ("unread_total", "account_changed")


def heading(purchase: dict[str, Any]) -> str:
    total = _total(purchase)
    if purchase["terms"]["recurring"]:
        total = say("purchase.line.total_and_later", total=total)
    standing = purchase["standing"] if purchase["state"] == "ordered" else purchase["state"]
    state = say(f"purchase.standing.{standing}")
    return f"{purchase['purchase_id']}  {state:<9}  {total}  {purchase['merchant']}"


def details(purchase: dict[str, Any]) -> Iterator[str]:
    when = local_time(purchase["asked_at"])
    if purchase["kind"] == "authorization":
        yield say("purchase.line.authorized", when=when)
    elif purchase["kind"] == "unapproved_order":
        yield say("purchase.line.unapproved", when=when)
        yield from _question(purchase)
    else:
        yield say(f"purchase.line.asked.{purchase['proof']}", when=when)
        yield from _question(purchase)
    if purchase["state"] == "asked":
        yield from _reasons_to_wait(purchase)
    yield from _outcome(purchase)


def _total(purchase: dict[str, Any]) -> str:
    if purchase["total_cents"] is None:
        return say(
            "purchase.line.any_total" if purchase["kind"] == "authorization" else "purchase.line.unread"
        )
    total = Money(purchase["total_cents"], purchase["currency"])
    return say("purchase.line.up_to", total=total) if purchase["proof"] == "none" else str(total)


def _question(purchase: dict[str, Any]) -> Iterator[str]:
    if purchase["shop_name"]:
        yield say("purchase.line.shop_name", name=_quoted(purchase["shop_name"]))
    if purchase["proof"] == "none":
        yield say("purchase.line.amounts", amounts=_quoted(*purchase["amounts"]))
        if purchase["reasons"]:
            yield say("purchase.line.why_unread", reasons=_quoted(*purchase["reasons"]))
        if purchase["caption"]:
            yield say("purchase.line.pressed", caption=_quoted(purchase["caption"]))
        if OF_A_TOOL_CALL in purchase["reasons"]:
            yield from (f"{_quoted(name)}: {_quoted(words)}" for name, words in purchase["chosen"].items())
    else:
        for item in purchase["quote"]["items"]:
            price = Money(item["line_total_cents"], purchase["currency"])
            title = _quoted(item["title"]) + (
                f" ({_quoted(*item['options'])})" if item.get("options") else ""
            )
            yield say("purchase.line.item", quantity=item["quantity"], title=title, price=price)
    for name, words in purchase["terms"].items():
        if words:
            yield f"{say(f'purchase.term.{name}')}: {_quoted(words)}"
    if purchase["note"]:
        yield say("purchase.line.note", note=_quoted(purchase["note"]))


def _reasons_to_wait(purchase: dict[str, Any]) -> Iterator[str]:
    for change in purchase["changes"]:
        is_named = change["what"] in ("chosen", "options")
        name = _quoted(change["name"]) if is_named else say(f"purchase.term.{change['what']}")
        yield say(
            "purchase.line.changed",
            name=name,
            before=_quoted(change["before"]),
            after=_quoted(change["after"]),
        )
    yield from (
        say(f"purchase.waits.{why}") for why in purchase["waits_because"] if why not in _SAID_ELSEWHERE
    )
    if purchase["total_cents"] is None:
        is_a_call = OF_A_TOOL_CALL in purchase["reasons"]
        yield say("purchase.line.read_the_call" if is_a_call else "purchase.line.see_the_picture")


def _outcome(purchase: dict[str, Any]) -> Iterator[str]:
    if account := purchase["new_account"]:
        yield say("purchase.line.new_account", profile=account["profile_id"], ending=account["ending"])
        yield say("purchase.line.accept_account", digest=account["digest"])
    if purchase["card_sent"] == "yes":
        yield say(
            "purchase.line.declined" if (purchase["card_status"] or 0) >= 400 else "purchase.line.card_went"
        )
    if purchase["bank_is_waiting"]:
        yield say("purchase.line.bank_is_waiting")
    if receipt := purchase["receipt"]:
        yield from _receipt(receipt)
    if purchase["standing"] == "pix_to_pay":
        yield say("purchase.line.pix_to_pay")
    if purchase["is_replaced"]:
        yield say("purchase.line.replaced")
    spent = purchase["spent"]
    if spent and (spent["cents"], spent["currency"]) != (purchase["total_cents"], purchase["currency"]):
        yield say("purchase.line.counts_as", amount=Money(spent["cents"], spent["currency"]))
    if purchase["state"] == "unknown":
        yield say(
            "purchase.line.paused" if purchase["kind"] == "unapproved_order" else "purchase.line.in_doubt"
        )


def _receipt(receipt: dict[str, Any]) -> Iterator[str]:
    number = _quoted(receipt["order_number"]) if receipt["order_number"] else say("purchase.line.not_seen")
    yield say(f"purchase.line.verdict.{receipt['verdict']}", number=number)
    if receipt["confirmed_total_cents"] is None:
        yield say("purchase.line.no_confirmed_total")
    else:
        confirmed = Money(receipt["confirmed_total_cents"], receipt["confirmed_currency"])
        yield say(
            "purchase.line.other_total" if receipt["total_differs"] else "purchase.line.confirmed",
            total=confirmed,
        )


def _quoted(*texts: str | None) -> str:
    return ", ".join(f"“{text}”" for text in texts if text) or say("purchase.line.none")
