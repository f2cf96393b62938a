"""A notification in the owner's language. No word of an agent's or a page's is in it."""

from upay3food_domain.purchases.notifications import Notification, Topic
from upay3food_messages import in_language, say


def title_and_body(notification: Notification) -> tuple[str, str]:
    with in_language(notification.language):
        return say(f"notification.title.{notification.topic}"), _body(notification)


def _body(notification: Notification) -> str:
    purchase, total = notification.purchase, notification.total
    shop, amount = purchase.question.merchant, str(total) if total else say("notification.unread_total")
    if total and total == purchase.ceiling:
        amount = say("notification.up_to", total=total)
    if notification.topic is Topic.OTHER_TOTAL and purchase.receipt:
        approved = purchase.receipt.approved_total or purchase.total
        return say("notification.body_other_total", amount=amount, approved=approved, shop=shop)
    if purchase.question.terms.recurring:
        return say("notification.body_recurring", amount=amount, shop=shop)
    return say("notification.body", amount=amount, shop=shop)
