"""Orders from their own pages, from iFood's export and from a backup, each counted once."""

import io
import json
import zipfile
from datetime import UTC, timedelta
from itertools import permutations

import pytest
from hypothesis import given, strategies as st

from support.prices import DAY, NOON, Buyer, menu, named, page, quote, shop
from upay3food_domain import InvalidInput, MarketObservation
from upay3food_domain.reading.page_reading import OrderRecord
from upay3food_files.importing import records_in

NORTE = shop("Açaí Norte")
HEADER = "restaurante,data_pedido,valor,status\n"
ROW = "Açaí Norte,2026-03-10T12:01:00Z,25.99,CONCLUDED\n"
BAG = quote(2000, delivery=500, service=99)


@pytest.fixture
def buyer():
    return Buyer()


def opens_past_order(buyer, *, cancelled=False, order="1001", tab=None):
    said = OrderRecord((NOON + timedelta(minutes=1)).astimezone().replace(tzinfo=None), cancelled)
    url = f"https://www.ifood.com.br/pedido/{order}"
    return buyer.sees(
        page("PAST_ORDER", named("Açaí Norte"), 40 * DAY, url=url, quote=BAG, past_order=said), tab=tab
    )


def orders_live(buyer):
    buyer.checkout(NORTE, BAG)
    buyer.confirms(1)


def spent(buyer):
    return [(month.month, month.orders, month.total_cents) for month in buyer.book.spending(UTC)]


def test_a_past_orders_page_is_recorded_once_on_its_own_date(buyer):
    assert [opens_past_order(buyer).effect for _ in range(2)] == ["new", "unchanged"]
    assert (spent(buyer), buyer.totals) == ([("2026-03", 1, 2599)], [2599])
    opens_past_order(buyer, order="1002")
    assert spent(buyer) == [("2026-03", 2, 5198)]


def test_its_page_orders_the_cart_whose_confirmation_was_missed(buyer):
    buyer.checkout(NORTE, BAG)
    assert opens_past_order(buyer).effect == "updated"
    assert (spent(buyer), buyer.totals) == ([("2026-03", 1, 2599)], [2599])


@pytest.mark.parametrize(
    "ways", list(permutations([orders_live, opens_past_order, lambda b: b.imports(HEADER + ROW)]))
)
def test_an_order_seen_every_way_counts_once_with_its_fees_and_is_forgotten_whole(buyer, ways):
    for way in ways:
        way(buyer)
    (order,) = buyer.book.orders()
    assert (spent(buyer), buyer.book.spending()[0].delivery_cents) == ([("2026-03", 1, 2599)], 500)
    buyer.book.forget(order.best.id)
    assert spent(buyer) == []


@pytest.mark.parametrize(
    "cancel",
    [
        lambda b: opens_past_order(b, cancelled=True),
        lambda b: b.imports(HEADER + ROW.replace("CONCLUDED", "CANCELLED")),
    ],
)
def test_a_cancelled_order_does_not_count_even_if_it_was_confirmed(buyer, cancel):
    orders_live(buyer)
    cancel(buyer)
    assert spent(buyer) == []


def test_an_order_placed_again_after_a_cancellation_counts(buyer):
    orders_live(buyer)
    buyer.imports(HEADER + ROW.replace("CONCLUDED", "CANCELLED") + ROW.replace("12:01", "12:09"))
    assert (spent(buyer), buyer.book.spending()[0].unsplit_orders) == ([("2026-03", 1, 2599)], 0)


def test_an_order_with_only_a_total_counts_in_spending_and_in_no_comparison(buyer):
    assert [buyer.imports(HEADER + ROW * 2).orders for _ in range(2)] == [2, 0]
    report = buyer.checkout(shop("Sul"), BAG, 5)
    (month,) = buyer.book.spending()
    assert (report.comparison.count, month.total_cents, month.unsplit_cents, month.fees_cents) == (
        0,
        5198,
        5198,
        0,
    )


def test_spending_splits_delivery_service_and_discounts_by_shop(buyer):
    orders_live(buyer)
    buyer.checkout(shop("Sul"), quote(9000, delivery=700, service=199, discount=1000), DAY)
    buyer.confirms(DAY + 1, "1002")
    buyer.imports(HEADER + "AÇAI NORTE,2026-01-05,10.00,CONCLUDED")
    assert [
        (
            one.merchant.id,
            one.orders,
            one.total_cents,
            one.delivery_cents,
            one.service_cents,
            one.discount_cents,
        )
        for one in buyer.book.spending_by_shop()
    ] == [("id-sul", 1, 8899, 700, 199, 1000), (NORTE.id, 2, 3599, 500, 99, 0)]


@pytest.mark.parametrize(
    "table",
    [
        'restaurante;data_pedido;valor;status\r\nForno;03/11/2025 18:51;"R$ 1.080,76";Concluído\r\n;;;\r\n',
        "sep=;\nMeus pedidos\n\nStatus;Valor (R$);Data do pedido;id;Restaurante\n"
        "CONCLUDED;1080,76;3 nov 2025 18h51;7;Forno",
        HEADER + "Forno,11/3/2025 6:51 PM,1080.7600000000002,CONCLUDED",
        HEADER + "Forno,2025-11-03 18:51,1.08076E+03,CONCLUDED",
        HEADER + '"\nForno",2025-11-03 18:51,"1 080,76",CONCLUDED',
        HEADER + '"Forno","segunda-feira, 3 de novembro de 2025 às 18:51",1080.76,CONCLUDED',
        HEADER + 'Forno,"Mon, Nov 3, 2025 6:51:09 p.m.",1080.76,CONCLUDED',
        HEADER + "Forno,03-nov.-25 18:51,1080.76,CONCLUDED",
        HEADER + "Forno,03.11.25 - 18:51,1080.76,CONCLUDED",
        HEADER + "Forno,2025/11/03 18:51,1080.76,CONCLUDED",
        HEADER + "Forno,45964.785417,1080.76,CONCLUDED",
        HEADER + '"Forno,2025-11-03 18:51:09,""1080,76"",CONCLUDED"',
    ],
)
def test_a_table_reads_the_same_however_a_spreadsheet_saved_it(buyer, table):
    assert buyer.imports(HEADER + "Forno,2025-11-03 18:51:09,1080.76,CONCLUDED").orders == 1
    again = buyer.imports(table)
    assert (again.orders, again.known, again.problems) == (0, 1, ())


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Forno,ontem,10.00,CONCLUDED", "date"),
        ("Forno,31/02/2026,10.00,CONCLUDED", "date"),
        ("Forno,nov 2025,10.00,CONCLUDED", "date"),
        ("Forno,03/11,10.00,CONCLUDED", "date"),
        ("Forno,2025-11-03 18:51 GMT-3,10.00,CONCLUDED", "date"),
        ("Forno,2025-11-03 25:51,10.00,CONCLUDED", "date"),
        ("Forno,2062-03-10,10.00,CONCLUDED", "future_date"),
        ("Forno,3/4/2026,10.00,CONCLUDED", "ambiguous_date"),
        ("Forno,2026-01-01,1.234,CONCLUDED", "amount"),
        ("Forno,2026-01-01,-10.00,CONCLUDED", "amount"),
        ("Forno,2026-01-01,10,50,CONCLUDED", "cells"),
        ('"Forno,2026-01-01', "cells"),
        ("Forno,2026-01-01,10.00,PLACED", "status"),
        (",2026-01-01,10.00,CONCLUDED", "shop"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_is_not_lost(buyer, row, fault):
    added = buyer.imports(f"{HEADER}{ROW}{row}\n{ROW}")
    assert (added.orders, [(one.line, one.fault) for one in added.problems]) == (2, [(3, fault)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_long_files_encoding_is_judged_by_whole_characters(encoding, shift):
    table = HEADER + ROW + "x" * shift + ("🍇" * 999 + ".") * 300
    first = next(records_in(io.BytesIO(table.encode(encoding)), NOON))
    assert first.merchant.name == "Açaí Norte"


def zipped(**files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"dados/{name}.csv", text)
    return stream.getvalue()


def test_of_ifoods_zip_only_the_orders_are_read(buyer):
    assert buyer.imports(zipped(enderecos="Rua das Flores", pedidos=HEADER + ROW)).orders == 1
    assert "Flores" not in buyer.exports()
    for content, message in [
        (zipped(a="b"), "no pedidos"),
        (zipped(pedidos=ROW)[:50], "damaged"),
        (ROW, "columns"),
        ("", "empty"),
        ("\ufeff \r\n", "empty"),
        (zipped(pedidos=""), "empty"),
    ]:
        with pytest.raises(InvalidInput, match=message):
            buyer.imports(content)


@pytest.mark.parametrize("with_carts", [True, False])
@pytest.mark.parametrize("one_record_a_line", [True, False])
def test_a_backup_restores_everything_once(buyer, with_carts, one_record_a_line):
    for day in (0, 9):
        buyer.browses(NORTE, menu(*((f"Prato {n}", 900 + day) for n in range(150))), day * DAY)
        if with_carts:
            buyer.checkout(NORTE, BAG, day * DAY)
    buyer.imports(HEADER + ROW)
    backup, other = buyer.exports(one_record_a_line=one_record_a_line), Buyer(observer_id="new computer")
    other.now = buyer.now + timedelta(hours=2)
    added, again = other.imports(backup), other.imports(backup)
    assert (added.carts, added.orders, added.menus, added.item_prices) == (2 * with_carts, 1, 1, 150)
    assert (again.carts, again.orders, again.menus, again.item_prices) == (0, 0, 0, 0)
    kept_from = (f'"kept_from": "{one.now.isoformat()}"' for one in (other, buyer))
    assert other.exports(one_record_a_line=one_record_a_line).replace(*kept_from) == backup
    if with_carts and not one_record_a_line:
        assert [
            MarketObservation.from_dict(json.loads(line)).total_cents for line in backup.splitlines()
        ] == [2599] * 2


def test_an_older_backup_undoes_no_order_and_its_damaged_line_loses_no_other(buyer):
    buyer.checkout(NORTE, BAG)
    before = buyer.exports()
    buyer.confirms(1)
    added = buyer.imports(before[:40] + "\n" + before.replace("2599", "1") + before)
    assert ([one.line for one in added.problems], added.known, spent(buyer)) == (
        [1, 2],
        1,
        [("2026-03", 1, 2599)],
    )


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5), lambda inner: st.lists(inner, max_size=2)
)


@given(st.data())
def test_any_changed_backup_or_row_is_imported_or_named(data):
    buyer = Buyer()
    buyer.browses(NORTE, menu(("Pudim", 900)))
    orders_live(buyer)
    buyer.imports(HEADER + ROW)
    place = line = json.loads(buyer.exports().splitlines()[0])
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (place[key] and isinstance(place[key], dict | list)) or data.draw(st.booleans()):
            break
        place = place[key]
    place[key] = data.draw(JSON)
    other = Buyer()
    other.imports(json.dumps(line))
    other.imports(HEADER + ",".join(["Forno", data.draw(st.text("0123456789/-:. Tam")), "1", "CONCLUDED"]))
    assert json.dumps([other.book.best("pudim").to_dict(), spent(other), other.exports()])


def test_an_overview_counts_and_adds_up_every_order_but_holds_only_the_newest(buyer):
    orders_live(buyer)
    rows = [f"Sul,2025-01-{day:02}T12:00:00Z,10.00,CONCLUDED\n" for day in range(1, 21)]
    rows += [f"Sul,2025-02-{day:02}T12:00:00Z,10.00,CANCELLED\n" for day in range(1, 6)]
    buyer.imports(HEADER + ROW + "".join(rows))

    overview = buyer.book.overview(limit=2)

    held = [f"{order.ordered_at:%m-%d}" for order in overview.orders]
    assert held == ["03-10", "02-05", "02-04", "01-20", "01-19"]
    assert (overview.order_count, overview.total_only_count) == (26, 20)
    assert [month.total_cents for month in overview.by_month.lines()] == [2599, 20_000]
    assert overview.by_shop.lines() == buyer.book.spending_by_shop()
    assert buyer.book.orders(limit=3) == buyer.book.orders()[:3]
