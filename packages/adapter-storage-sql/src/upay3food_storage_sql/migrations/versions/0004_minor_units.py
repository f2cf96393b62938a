"""Count each stored amount in its currency's minor unit. Until now every currency was in hundredths."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004_minor_units"
down_revision = "0003_authorizations"

_WHOLE = """AFN ALL BIF CLP DJF GNF IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PYG RWF SLL SOS SYP UGX VND
VUV XAF XOF XPF YER"""
_IN_THOUSANDTHS = "BHD JOD KWD LYD OMR TND"
MINOR_UNITS = dict.fromkeys(_WHOLE.split(), 1) | dict.fromkeys(_IN_THOUSANDTHS.split(), 1000)
"""How many minor units make one, as this format fixes them, whatever CLDR says later."""

_LARGEST = 2**63 - 1


def upgrade() -> None:
    _convert_column("payment_attempts", "total_cents", _nearest)
    # A ceiling is never raised.
    _convert_column("relay_authorizations", "max_total_cents", lambda cents, units: cents * units // 100)
    _convert_documents("observations", "id", _convert_cart)
    _convert_documents("menus", "shop_key", _convert_menu)


def _nearest(cents: int, units: int) -> int:
    return (cents * units + 50) // 100


def _convert_column(name: str, column: str, convert: Callable[[int, int], int]) -> None:
    connection = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    priced = sa.select(table).where(table.c.currency.in_(MINOR_UNITS), table.c[column].is_not(None))
    for row in connection.execute(priced).mappings().all():
        amount = min(convert(row[column], MINOR_UNITS[row["currency"]]), _LARGEST)
        this_row = (key == row[key.name] for key in table.primary_key)
        connection.execute(table.update().where(*this_row).values({column: amount}))


def _convert_documents(name: str, key: str, convert: Callable[[Any], None]) -> None:
    connection = op.get_bind()
    table = sa.table(name, sa.column(key, sa.Text), sa.column("document", sa.Text))
    priced = table.c.document.regexp_match(f'"currency":"({"|".join(MINOR_UNITS)})"')
    for identity, document in connection.execute(sa.select(table).where(priced)).all():
        # A damaged record stays as it is, and is reported to whoever reads it.
        with suppress(ValueError, TypeError, KeyError):
            convert(plain := json.loads(document))
            converted = json.dumps(plain, separators=(",", ":"))
            connection.execute(table.update().where(table.c[key] == identity).values(document=converted))


def _convert_cart(cart: Any) -> None:
    """The running sum is what is rounded, so the items still make the subtotal, and the rows the total."""
    units, running = MINOR_UNITS[cart["currency"]], 0

    def step(cents: int) -> int:
        nonlocal running
        running += cents
        return _nearest(running, units) - _nearest(running - cents, units)

    for item in cart["items"]:
        item["line_total_cents"] = step(item["line_total_cents"])
    for fee in ("delivery_fee_cents", "service_fee_cents"):
        cart[fee] = step(cart[fee])
    for charge in cart["other_fees"]:
        charge["cents"] = step(charge["cents"])
    cart["other_fees_cents"] = sum(charge["cents"] for charge in cart["other_fees"])
    cart["discount_cents"] = -step(-cart["discount_cents"])
    for amount in ("subtotal_cents", "total_cents"):
        cart[amount] = _nearest(cart[amount], units)


def _convert_menu(seen: Any) -> None:
    menu = seen["menu"]
    for part in (menu, *menu["items"]):
        for key, cents in part.items():
            if key.endswith("_cents") and cents is not None:
                part[key] = _nearest(cents, MINOR_UNITS[menu["currency"]])
