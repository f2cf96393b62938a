"""A notification in the owner's language. No word of an agent's or a page's is in it."""

from upay3food_domain.purchases.news import News, Notification

_ENGLISH: dict[str, str] = {
    News.UNAPPROVED: "An order went without your approval",
    News.ACCOUNT: "The shop's account has changed",
    News.QUESTION: "Approve this purchase?",
    News.OTHER_TOTAL: "The shop confirmed another total",
    News.PIX: "A Pix code is ready to pay",
    News.PIX_WITHHELD: "A Pix code is not what you approved",
    News.BANK: "Your bank is waiting for you",
    News.DOUBT: "An order may have gone",
    "unread": "An unread total",
    "up_to": "Up to {}",
    "instead": "{}, not {},",
    "later": "{} today, and later charges,",
    "at": "{} at {}",
}
_PORTUGUESE: dict[str, str] = {
    News.UNAPPROVED: "Um pedido foi feito sem a sua aprovação",
    News.ACCOUNT: "A conta da loja mudou",
    News.QUESTION: "Aprovar esta compra?",
    News.OTHER_TOTAL: "A loja confirmou outro total",
    News.PIX: "Há um Pix para pagar",
    News.PIX_WITHHELD: "Um código Pix não confere com o que você aprovou",
    News.BANK: "O seu banco espera por você",
    News.DOUBT: "Um pedido pode ter sido feito",
    "unread": "Total não lido",
    "up_to": "Até {}",
    "instead": "{}, e não {},",
    "later": "{} hoje, e cobranças futuras,",
    "at": "{} em {}",
}


def title_and_body(notification: Notification) -> tuple[str, str]:
    words = _ENGLISH if notification.language == "en" else _PORTUGUESE
    purchase, total = notification.purchase, notification.total
    amount = str(total or words["unread"])
    if total and total == purchase.ceiling:
        amount = words["up_to"].format(amount)
    if notification.news is News.OTHER_TOTAL and purchase.receipt:
        amount = words["instead"].format(amount, purchase.receipt.approved_total or purchase.total)
    elif purchase.question.terms.recurring:
        amount = words["later"].format(amount)
    return words[notification.news], words["at"].format(amount, purchase.question.merchant)
