"""The smallest UCP checkout, for tests that need no server."""

from upay3food_domain.checkout.tool_calls.tool_server import ToolCall

COMPLETE = ToolCall("complete_checkout", {"meta": {}, "id": "c1", "checkout": {"payment": {}}})


def checkout(title="Mug", **more):
    return {
        "ucp": {},
        "id": "c1",
        "status": "ready_for_complete",
        "currency": "BRL",
        "line_items": [{"item": {"id": "1", "title": title, "price": 1000}, "quantity": 2}],
        "totals": [{"type": kind, "amount": 2000} for kind in ("subtotal", "total")],
        **more,
    }
