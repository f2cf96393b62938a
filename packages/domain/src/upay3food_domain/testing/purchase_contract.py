"""What every `PurchaseStore` must do. Subclass it in a test module, and give it `make_store`."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from upay3food_domain.money import Money
from upay3food_domain.purchases import sending
from upay3food_domain.purchases.accounts import Account
from upay3food_domain.purchases.controls import Controls, Login
from upay3food_domain.purchases.purchase import OPEN, Kind, PixToPay, Purchase, PurchaseState, Undo
from upay3food_domain.purchases.question import OtherPrices, Question
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.purchases.store import PurchaseStore
from upay3food_domain.reading.quote import ItemLine, OrderQuote, Proof
from upay3food_domain.sent import CardSent
from upay3food_domain.vault.authorization import Authorization

_NOW = datetime(2026, 3, 10, 12, 0, 0, 123456, tzinfo=UTC)
_TODAY, _MINUTE, _SHOP = _NOW.date(), timedelta(minutes=1), "https://shop.example"


def _asked(name: str, minutes: int = 0, currency: str = "BRL", merchant: str = _SHOP) -> Purchase:
    quote = OrderQuote(currency, 1000, total_cents=1000, items=(ItemLine("Pão \0 \ud83d '); --", 2, 1000),))
    question = Question(
        merchant=merchant,
        quote=quote,
        proof=Proof.ITEMISED,
        note="<b>",
        other_prices=OtherPrices(2, 900, 950),
    )
    at = _NOW + minutes * _MINUTE
    return Purchase(id=name, question=question, asked_at=at, changed_at=at, expires_at=at + 60 * _MINUTE)


class PurchaseStoreContract:
    def make_store(self) -> PurchaseStore:
        """A store that is empty when a test starts."""
        raise NotImplementedError

    def _holding(self, *purchases: Purchase) -> PurchaseStore:
        store = self.make_store()
        with store.writing() as book:
            for purchase in purchases:
                book.put(purchase)
        return store

    def test_a_purchase_comes_back_whole(self) -> None:
        receipt = Receipt(verdict=Verdict.ACCEPTED, status=200, order_number="7", confirmed_total=Money(5))
        used = sending.card_leaving(_asked("a").approved("owner", _NOW, _TODAY, "seal"), "call", _NOW)
        used = sending.order_ended(sending.order_leaving(used, "claim", _NOW), CardSent.YES, receipt, _NOW)
        used = replace(
            used, new_account=Account("stripe", "d", "e"), earlier_id="b", waits_because=("repeat",)
        )
        pix = PixToPay(code="000201", payee="Loja", amount_cents=5, recurring=True, until=_NOW)
        used = replace(used, pix=pix, undo=Undo(PurchaseState.UNKNOWN, _NOW), told=("pix",), said_paid=True)
        used = replace(used, value=Money(7, "EUR"), cost=Money(8), is_withdrawn=True, awaits_order=True)
        with self._holding(_asked("a"), used).reading() as book:
            assert book.find("a") == used
            assert [book.find(name) for name in ("b", "A", "\0", "\ud83d")] == [None] * 4

    def test_lists_are_newest_first_and_go_on_where_they_ended(self) -> None:
        a, b, c = _asked("a", 0), _asked("b", 1), _asked("c", 1, merchant="https://other.example")
        d = _asked("d", 2).closed(PurchaseState.DENIED, _NOW + 2 * _MINUTE)
        with self._holding(b, d, a, c).reading() as book:
            assert (book.newest(2), book.newest(9, c)) == ([d, c], [b, a])
            assert (book.in_state(OPEN, 9), book.in_state(OPEN, 1)) == ([c, b, a], [c])
            assert book.changed_since(_NOW + _MINUTE, _SHOP) == [d, b]
            assert book.count_asked_since(_NOW + _MINUTE) == 3

    def test_each_kind_is_listed_apart(self) -> None:
        seals = {"placeholder_seal": "p", "account_seal": "a", "card_seal": "c"}
        authorized = replace(
            _asked("a"),
            question=Question(_SHOP, None, Proof.NONE),
            ceiling=Money(5_000_000_000, "USD"),
            authorization=Authorization(transaction_id="txn", profile_id="stripe", **seals),
        )
        went = replace(_asked("b"), state=PurchaseState.UNKNOWN, waits_because=("unapproved_order",))
        resolved = replace(went, id="c", state=PurchaseState.ORDERED)
        with self._holding(authorized, went, resolved, _asked("d")).reading() as book:
            assert book.of_kind(Kind.AUTHORIZATION, 9) == [authorized]
            assert book.of_kind(Kind.UNAPPROVED_ORDER, 1) == [resolved]
            assert book.of_kind(Kind.UNAPPROVED_ORDER, 9, PurchaseState.UNKNOWN) == [went]

    def test_a_purchase_is_listed_only_while_it_is_unfinished(self) -> None:
        a, b = (replace(_asked(name), bank_is_waiting=True) for name in "ab")
        with self._holding(a, _asked("b"), b, _asked("a")).reading() as book:
            assert book.unfinished(9) == [b]

    def test_the_controls_are_kept_and_the_revision_grows(self) -> None:
        logins = (Login("a", "Phone \0", _NOW, "seal"),)
        controls = Controls(is_paused=True, language="pt-BR", logins=logins, agent_keys=("old", "new"))
        with (store := self.make_store()).writing() as book:
            assert book.controls() == Controls()
            revision = book.revision()
            book.set_controls(controls)
        with store.reading() as book:
            assert (book.controls(), book.revision() > revision) == (controls, True)

    def test_spending_follows_every_change(self) -> None:
        yesterday = _TODAY - timedelta(days=1)
        old = _asked("old").approved("rule", _NOW, yesterday, "seal")
        new, undone = (_asked(name).approved("rule", _NOW, _TODAY, "seal") for name in ("new", "undone"))
        dollars = _asked("dollars", currency="USD").approved("rule", _NOW, _TODAY, "seal")
        dearer = Receipt(verdict=Verdict.ACCEPTED, confirmed_total=Money(1200))
        changes = (
            undone.closed(PurchaseState.DENIED, _NOW),
            sending.order_ended(new, CardSent.YES, dearer, _NOW),
        )
        with self._holding(_asked("waiting"), old, old, new, undone, dollars, *changes).reading() as book:
            assert [book.spent_since(day, "BRL") for day in (_TODAY, yesterday)] == [1200, 2200]
            assert [book.spent_since(_TODAY, currency) for currency in ("USD", "EUR")] == [1000, 0]

    def test_a_picture_is_deleted_with_the_decision(self) -> None:
        asked = replace(_asked("a"), has_picture=True)
        with self.make_store().writing() as book:
            book.put(asked, b"\0\xff")
            book.put(asked)
            assert (book.picture("a"), book.picture("b")) == (b"\0\xff", None)
            book.put(asked.closed(PurchaseState.DENIED, _NOW))
            assert book.picture("a") is None

    def test_rules_pins_and_addresses_are_kept_and_the_revision_grows(self) -> None:
        store, rules = self.make_store(), Rules(up_to_cents=1, shops=(_SHOP,), day_cents=2)
        with store.writing() as book:
            assert book.rules() == Rules()
            revisions = [book.revision()]
            book.set_rules(rules)
            revisions.append(book.revision())
            book.put(_asked("a"))
            for digest in "xyx":
                book.pin(_SHOP, digest)
                book.add_address(digest)
        with store.reading() as book:
            assert [book.has_address(digest) for digest in "xyz"] == [True, True, False]
            assert revisions[0] < revisions[1] < book.revision()
            assert (book.rules(), book.accounts(_SHOP), book.accounts("other")) == (rules, {"x", "y"}, set())

    def test_a_failed_transaction_keeps_nothing(self) -> None:
        store = self.make_store()
        with contextlib.suppress(KeyError), store.writing() as book:
            book.put(_asked("a").approved("rule", _NOW, _TODAY, "seal"))
            raise KeyError
        with store.reading() as book:
            assert (book.find("a"), book.spent_since(_TODAY, "BRL")) == (None, 0)

    def test_writers_take_turns(self) -> None:
        store = self._holding()

        def approve_if_first(name: str) -> bool:
            with store.writing() as book:
                if book.spent_since(_TODAY, "BRL"):
                    return False
                time.sleep(0.01)
                book.put(_asked(name).approved("rule", _NOW, _TODAY, "seal"))
                return True

        with ThreadPoolExecutor(8) as pool:
            assert sum(pool.map(approve_if_first, "abcdefgh")) == 1
