"""Why the validity gate did not validate a quote, in words."""

from collections.abc import Iterable

from upay3food_domain.money import Money
from upay3food_domain.reading.quote import Reason
from upay3food_messages.catalogue import say

_NAMED_ROWS = ("items", "subtotal", "delivery_fee", "service_fee", "discount", "total")


def say_reasons(reasons: Iterable[Reason], currency: str) -> str:
    """One clause for each reason, with no capital or full stop, to go inside another sentence."""
    return "; ".join(say(f"reason.{reason.code}", **_figures(reason, currency)) for reason in reasons)


def _figures(reason: Reason, currency: str) -> dict[str, str]:
    figures = {}
    for name, figure in reason.figures.items():
        values = figure if isinstance(figure, list | tuple) else [figure]
        if name.endswith("_cents"):
            values = [str(Money(cents, currency)).replace(" ", "\u00a0") for cents in values]
        *others, last = map(str, values or [""])
        figures[name.removesuffix("_cents")] = (
            say("list.and", others=", ".join(others), last=last) if others else last
        )
    field = figures.get("field")
    row = say(f"row.{field}") if field in _NAMED_ROWS else say("row.other")
    return {**figures, "row": f"“{figures['label']}”" if "label" in figures else row}
