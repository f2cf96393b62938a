from dataclasses import replace
from datetime import UTC, datetime, timedelta

from support.purchases import PurchaseRig, question
from upay3food_domain import PriceBook
from upay3food_domain.purchases.journal import Journal
from upay3food_domain.reading.page_reading import PageContext, PageReading
from upay3food_domain.testing import InMemoryMenuStore, InMemoryNoteStore, InMemoryObservationStore

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def test_it_keeps_no_secret_of_an_address_and_is_forgotten_with_the_history():
    journal, asked = Journal(notes := InMemoryNoteStore(), "me"), PurchaseRig().agent.ask(question())
    at = PageReading("https://ana:pw@shop.example/pay?token=s3cret#s3cret", NOW, "", PageContext.CHECKOUT)
    journal.add(asked, at, {"Açaí": "https://shop.example/?route=a/b&product_id=4&session_id=s3cret"})
    for later in range(1, 250):
        again = replace(asked, id=f"pur_{later}", asked_at=asked.asked_at + timedelta(seconds=later))
        journal.add(again, at, {"Açaí": None})
    newest, *others = journal.newest_first("acai")
    assert (newest.purchase_id, newest.checkout_url, len(others)) == (
        "pur_249",
        "https://shop.example/pay",
        200,
    )
    assert newest.item_urls == {"Açaí": "https://shop.example/?route=a/b&product_id=4"}
    assert journal.newest_first("pizza") == Journal(notes, "another").newest_first() == []
    stores = {"observations": InMemoryObservationStore(), "menus": InMemoryMenuStore(), "notes": notes}
    PriceBook(**stores, observer_id="me", clock=lambda: NOW, new_id=str).forget_all()
    assert journal.newest_first() == []
