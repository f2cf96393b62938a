"""What is forgotten stays so while a tab still shows it, and what is kept is never lost."""

from datetime import timedelta
from itertools import chain

import pytest

from support.prices import DAY, HOUR, NOON, Buyer, menu, page, quote, shop
from upay3food_domain.prices.backup.losses import count_losses
from upay3food_domain.prices.holdings import Holdings
from upay3food_domain.reading.page_reading import OrderRecord

NORTE = shop("Açaí Norte")
HEADER = "restaurante,data_pedido,valor,status\n"
PLACED = OrderRecord((NOON - timedelta(days=9)).astimezone().replace(tzinfo=None))
PAGES = {
    "CART": {"quote": quote(3000), "menu": menu(("Pastel", 900))},
    "CHECKOUT": {"quote": quote(3000)},
    "RESTAURANT": {"menu": menu(("Pastel", 900))},
    "PAST_ORDER": {"quote": quote(3000), "past_order": PLACED, "url": "https://www.ifood.com.br/pedido/7"},
}
NOTHING = Holdings(0, 0)


def shows(buyer, context, minute, tab, *, opened=None, merchant=NORTE, **changes):
    opened_at = None if opened is None else NOON + timedelta(minutes=opened)
    return buyer.sees(
        page(context, merchant, minute, **PAGES[context] | changes), tab=tab, opened_at=opened_at
    )


def having_forgotten(context):
    shows(buyer := Buyer(), context, 1, "1", opened=0)
    assert buyer.book.holdings() != NOTHING
    buyer.now += timedelta(minutes=5)
    buyer.book.forget_all()
    return buyer


@pytest.mark.parametrize("context", PAGES)
@pytest.mark.parametrize("moved", [False, True])
def test_nothing_comes_back_from_its_tab_or_a_restored_one_until_she_opens_it_anew(context, moved):
    buyer = having_forgotten(context)
    if moved:
        backup, buyer = buyer.exports(with_tabs=True), Buyer(observer_id="host")
        assert [word for word in ("Norte", "norte", "Pastel", "500ml") if word in backup] == []
        buyer.imports(backup, as_mine=True)
    for minute, tab, opened in ((HOUR, "1", 3), (DAY, "restored", None), (2 * DAY, "restored again", None)):
        report = shows(buyer, context, minute, tab, opened=opened)
        assert (report.effect == "forgotten" or report.menu_forgotten, buyer.book.holdings()) == (
            True,
            NOTHING,
        )
    shows(buyer, context, 3 * DAY, "new", opened=3 * DAY)
    assert buyer.book.holdings() != NOTHING
    assert shows(buyer, context, 3 * DAY + 1, "1").effect != "forgotten"


@pytest.mark.parametrize("context", PAGES)
def test_marks_taken_before_a_deletion_keep_it_out_of_another_book(context):
    shows(host := Buyer(observer_id="host"), context, 1, "1", opened=0)
    marks, engine = host.book.marks_if_all_were_forgotten(), Buyer(observer_id="engine")
    assert host.book.holdings() != NOTHING
    engine.book.restore(marks, as_mine=True)
    shows(engine, context, HOUR, "1", opened=0)
    shows(engine, context, HOUR, "restored")
    assert engine.book.holdings() == NOTHING
    shows(engine, context, DAY, "new", opened=DAY)
    assert engine.book.holdings() != NOTHING


def test_a_mark_that_returns_to_the_book_which_holds_its_cart_holds_nothing_back():
    shows(host := Buyer(), "CHECKOUT", 1, "1")
    host.book.restore(host.book.marks_if_all_were_forgotten(), as_mine=True)
    assert shows(host, "CHECKOUT", 5, "1").effect == "updated"


def test_a_restored_tab_that_gets_another_tabs_old_name_takes_no_mark_away():
    buyer = having_forgotten("CHECKOUT")
    assert shows(buyer, "CHECKOUT", HOUR, "1", merchant=shop("Sul")).recorded
    assert shows(buyer, "CHECKOUT", HOUR, "2").effect == "forgotten"


def test_a_menu_stays_forgotten_though_it_loads_in_parts():
    buyer = having_forgotten("RESTAURANT")
    assert shows(buyer, "RESTAURANT", HOUR, "restored", menu=menu(("Caldo", 700))).menu_forgotten
    assert shows(buyer, "RESTAURANT", HOUR, "other", merchant=shop("Sul")).menu_remembered


def test_a_forgotten_bag_follows_its_tab_until_she_changes_it_or_checks_out():
    buyer = Buyer()
    buyer.book.forget(shows(buyer, "CART", 0, "1").observation.id)
    assert shows(buyer, "CART", 5, "1", opened=4).effect == "forgotten"
    assert shows(buyer, "CART", 6, "1", quote=quote(3100)).recorded
    assert (shows(buyer, "CART", 7, "1").recorded, buyer.totals) == (True, [3000])

    buyer = having_forgotten("CART")
    assert shows(buyer, "CHECKOUT", 9, "1", opened=8).recorded
    assert buyer.confirms(10, tab="1").ordered.total_cents == 3000


@pytest.mark.parametrize("reinstalled", [False, True])
def test_after_an_import_an_open_cart_is_the_same_cart(reinstalled):
    shows(buyer := Buyer(), "CART", 0, "1")
    backup = buyer.exports()
    buyer.book.forget_all()
    buyer = Buyer(observer_id="new") if reinstalled else buyer
    buyer.imports(backup)
    report = shows(buyer, "CART", 9, "1")
    assert (report.effect, report.menu_forgotten, report.comparison.count) == ("updated", False, 0)
    assert buyer.totals == [3000]


def test_a_backup_from_before_the_history_moved_undoes_no_order():
    shows(engine := Buyer(observer_id="engine"), "CHECKOUT", 0, "1")
    backup, host = engine.exports(with_tabs=True), Buyer(observer_id="host")
    host.imports(backup, as_mine=True)
    host.confirms(1, tab="1")
    host.now += timedelta(days=9)
    assert (host.imports(backup).known, len(host.book.orders())) == (1, 1)


def test_a_newer_backup_loses_nothing_of_an_older_and_an_older_loses_what_came_since():
    buyer, backups = Buyer(), []
    for step in (
        lambda: buyer.checkout(NORTE, quote(3000)),
        lambda: buyer.confirms(1),
        lambda: buyer.browses(NORTE, menu(("Pastel", 900)), 2),
        lambda: buyer.browses(NORTE, menu(("Pastel", 900)), 2 * DAY),
        lambda: buyer.browses(NORTE, menu(("Pastel", 900)), 4 * DAY),
        lambda: buyer.browses(NORTE, menu(("Pastel", 950)), 6 * DAY),
        lambda: buyer.imports(HEADER + "Forno,2026-01-05,10.00,CONCLUDED"),
        lambda: buyer.imports(HEADER + "Forno,2026-01-05,10.00,CANCELLED"),
    ):
        step()
        backups.append(list(chain(*buyer.book.backup())))
    for at, older in enumerate(backups):
        for newer in backups[at + 1 :]:
            assert (count_losses(older, newer), count_losses(newer, older) > 0) == (0, True)


def test_a_table_longer_than_a_batch_counts_each_row_once_and_its_shops_add_up():
    buyer = Buyer()
    rows = "".join(f"Loja {number % 70},2026-01-05,10.00,CONCLUDED\n" for number in range(5100))
    added = buyer.imports(HEADER + rows + "Loja,ontem,1,CONCLUDED\n" * 150)
    assert (added.orders, added.problem_count, len(added.problems)) == (5100, 150, 100)
    *named, rest = buyer.book.spending_by_shop(most=50)
    assert (len(named), rest.shops, sum(one.total_cents for one in (*named, rest))) == (50, 20, 5_100_000)
