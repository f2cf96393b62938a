"""Short ways to write a checkout of $40.00 with something to choose."""

from support.pages import checkout

OFFERED = ("itemised", "USD", 4000)
SUBTOTAL, SHIPPING = ("Subtotal", "$35.00"), ("Shipping", "$5.00")


def page(before="", *rows, total="$40.00", **parts):
    return checkout(SUBTOTAL, SHIPPING, *rows, ("Total", total), before=before, **parts)


def box(caption, state="checked"):
    return f"<label><input type=checkbox {state}> {caption}</label>"


def radios(heading, chosen, *others, name="way"):
    states = [(chosen, "checked"), *((other, "") for other in others)]
    options = "".join(f"<label><input type=radio name={name} {on}> {said}</label>" for said, on in states)
    return f"<fieldset><legend>{heading}</legend>{options}</fieldset>"


CARD, TRANSFER = radios("Pay", "Credit card", "Bank transfer"), radios("Pay", "Bank transfer", "Credit card")
