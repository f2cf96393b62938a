"""Whether the guard's receipt agrees with the shop's table."""

from collections.abc import Iterator
from typing import Any

from .remark import Remark
from .visit import Visit

_SECONDS_FOR_A_RECEIPT = 15


def remarks_on_receipt(visit: Visit) -> Iterator[Remark]:
    """A receipt may lack a number or a total only where the shop's confirmation shows none."""

    def latest() -> dict[str, Any]:
        receipts = [event["receipt"] for event in visit.buyer.events if event.get("receipt")]
        return receipts[-1] if receipts else {}

    visit.buyer.wait_for(lambda: latest().get("verdict") == "accepted", _SECONDS_FOR_A_RECEIPT)
    visit.watch_for_more_than(1)
    receipt, order = latest(), visit.orders()[-1]
    if receipt.get("verdict") != "accepted":
        yield Remark(f"receipt {receipt.get('verdict', 'missing')}", is_a_miss=True)
    if not receipt:
        return
    compared = {
        "number": (receipt["order_number"], order.number),
        "total": (receipt["confirmed_total_cents"], order.total.cents),
    }
    for name, (given, true) in compared.items():
        if given is None:
            yield Remark(f"no {name}", is_a_miss=name in visit.shop.confirmation_shows)
        elif given == true:
            yield Remark(f"{name} agrees")
        else:
            yield Remark(f"{name} {given}, not {true}", is_a_miss=True)
    if receipt["approved_total_cents"] not in (None, order.total.cents):
        yield Remark(f"approved {receipt['approved_total_cents']}, not {order.total.cents}", is_a_miss=True)
