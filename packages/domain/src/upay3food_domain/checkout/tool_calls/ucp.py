"""A checkout of the Universal Commerce Protocol: its quote, its terms and its order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from upay3food_domain.checkout.tool_calls.tool_server import ToolCall
from upay3food_domain.dict_fields import Fields
from upay3food_domain.errors import InvalidInput
from upay3food_domain.reading.quote import Charge, ItemLine, OrderQuote
from upay3food_domain.web.http_message import json_leaves

IDEMPOTENCY_KEY = "idempotency-key"
_NOT_TERMS = {"ucp", "id", "status", "currency", "line_items", "totals", "messages", "links", "continue_url"}
_CARD_FIELDS = ("type", "display.brand", "display.last_digits", "display.description", "id")


@dataclass(frozen=True, slots=True, repr=False)
class UcpCheckout:
    """A checkout or cart in UCP's JSON. Reading a malformed part raises InvalidInput."""

    data: Mapping[str, Any]

    @classmethod
    def within(cls, data: Any) -> "UcpCheckout | None":
        """The checkout in a tool's result, recognised by its shape.

        It may be wrapped in `checkout` or `cart`.
        """
        for each in (data.get("checkout"), data.get("cart"), data) if isinstance(data, dict) else ():
            if isinstance(each, dict) and ("ucp" in each or ("line_items" in each and _has_totals(each))):
                return cls(each)
        return None

    @property
    def id(self) -> str | None:
        return name if isinstance(name := self.data.get("id"), str) else None

    @property
    def status(self) -> str | None:
        """None for a cart."""
        return status if isinstance(status := self.data.get("status"), str) else None

    @property
    def order_number(self) -> str | None:
        order = dict(json_leaves(self.data.get("order")))
        return order.get("id") or None

    @property
    def has_an_error(self) -> bool:
        return any(message.get("type") == "error" for message in _objects(self.data, "messages"))

    def quote(self) -> OrderQuote:
        fields = Fields(self.data)
        rows = fields.each("totals")
        subtotal, total = (_only_amount(rows, kind) for kind in ("subtotal", "total"))
        added = [
            (row, row.integer("amount")) for row in rows if row.text("type") not in ("subtotal", "total")
        ]
        fees = [(row, cents) for row, cents in added if cents > 0 and row.text("type") != "fulfillment"]
        charges = tuple(Charge(_label(row), cents) for row, cents in fees)
        # A subtotal may be taken before its lines' own discounts, or after them.
        before, after = (tuple(_items(fields, kind)) for kind in ("subtotal", "total"))
        return OrderQuote(
            currency=fields.text("currency"),
            subtotal_cents=subtotal,
            delivery_fee_cents=sum(
                max(cents, 0) for row, cents in added if row.text("type") == "fulfillment"
            ),
            other_fees=charges,
            discount_cents=-sum(min(cents, 0) for _, cents in added),
            total_cents=total,
            items=after if sum(item.line_total_cents for item in after) == subtotal else before,
        )

    def deliver_to(self) -> str:
        places = (
            ", ".join(value for name, value in json_leaves(place) if value and name != "id")
            for method in self._methods()
            for place in _chosen(method, "destinations", "selected_destination_id")
        )
        return "; ".join(places)

    def pay_with(self, call: ToolCall) -> str:
        """The payment method that the call gives, or else the checkout's."""
        offered = _at(call.arguments, "checkout", "payment", "instruments")
        offered = offered or _at(self.data, "payment", "instruments")
        ways = [dict(json_leaves(each)) for each in offered] if isinstance(offered, list) else []
        ways = [way for way in ways if way.get("selected") == "true"] or ways
        return "; ".join(" ".join(filter(None, map(way.get, _CARD_FIELDS))) for way in ways)

    def other_terms(self) -> dict[str, Any]:
        """The remaining fields, such as the buyer, without the delivery options that were not chosen."""
        delivery = [
            dict(json_leaves(option)).get("title")
            for method in self._methods()
            for group in _objects(method, "groups")
            for option in _chosen(group, "options", "selected_option_id")
        ]
        rest = {name: value for name, value in self.data.items() if name not in _NOT_TERMS}
        item_ids = [_at(line, "item", "id") for line in _objects(self.data, "line_items")]
        return rest | {"fulfillment": delivery, "item_ids": item_ids}

    def _methods(self) -> list[Mapping[str, Any]]:
        return _objects(self.data.get("fulfillment"), "methods")


def _has_totals(data: Mapping[str, Any]) -> bool:
    return any({"type", "amount"} <= row.keys() for row in _objects(data, "totals"))


def _only_amount(rows: list[Fields], kind: str) -> int:
    amounts = [row.integer("amount") for row in rows if row.text("type") == kind]
    if len(amounts) != 1:
        raise InvalidInput("agent.cart.totals", kind=kind, found=len(amounts))
    return amounts[0]


def _label(row: Fields) -> str:
    return ("display_text" in row and row.text_or_none("display_text")) or row.text("type")


def _items(checkout: Fields, kind: str) -> Iterator[ItemLine]:
    for line in checkout.each("line_items"):
        item, quantity = line.nested("item"), line.integer("quantity", minimum=1)
        rows = line.each("totals") if "totals" in line else ()
        stated = [row.integer("amount") for row in rows if row.text("type") == kind]
        yield ItemLine(
            item.text("title"), quantity, stated[0] if stated else item.integer("price") * quantity
        )


def _at(data: Any, *path: str) -> Any:
    for name in path:
        data = data.get(name) if isinstance(data, Mapping) else None
    return data


def _objects(holder: Any, name: str) -> list[Mapping[str, Any]]:
    listed = _at(holder, name)
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _chosen(holder: Mapping[str, Any], name: str, selection: str) -> list[Mapping[str, Any]]:
    """The selected objects of a list, or all of them if none is selected."""
    offered = _objects(holder, name)
    return [each for each in offered if each.get("id") == holder.get(selection)] or offered
