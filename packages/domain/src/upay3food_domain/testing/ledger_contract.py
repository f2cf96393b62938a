"""What every ledger must do."""

import threading
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from upay3food_domain.ledger.card_rules import claimed
from upay3food_domain.ledger.entries import Attempt, AttemptStatus, Ledger, LedgerEntry
from upay3food_domain.money import Money

_NOW = datetime(2026, 3, 1, 19, 30, 0, 123456, tzinfo=timezone(timedelta(hours=-3)))
_CALL = Attempt(
    id="call_1",
    key_hash="a" * 64,
    started_at=_NOW,
    lease_until=_NOW + timedelta(seconds=12),
    merchant="https://shop.example",
    destination="https://vault.example",
    total=Money(5_000_000_000, "USD"),
)


def _put(ledger: Ledger, injection_ref: str, *attempts: Attempt) -> LedgerEntry:
    return ledger.change(injection_ref, lambda entry: replace(entry, attempts=attempts))


class LedgerContract(ABC):
    """Subclass it in your tests."""

    @abstractmethod
    def make_ledger(self) -> Ledger:
        """An empty ledger."""

    def test_an_injection_never_tried_has_no_attempts_and_is_not_listed(self) -> None:
        ledger = self.make_ledger()
        assert ledger.change("inj_1", lambda entry: entry) == LedgerEntry("inj_1")
        assert ledger.entry("inj_1") == LedgerEntry("inj_1")
        assert ledger.entries() == []

    def test_attempts_come_back_whole_and_in_the_order_given(self) -> None:
        ledger = self.make_ledger()
        attempts = (
            *(replace(_CALL, id=f"z{standing}", standing=standing) for standing in AttemptStatus),
            replace(_CALL, id="b", total=None, refusal="não'; --", started_at=_NOW - timedelta(days=1)),
            replace(_CALL, id="a", total=Money(0)),
        )
        assert _put(ledger, "inj_1", *attempts) == LedgerEntry("inj_1", attempts)
        assert ledger.entry("inj_1") == LedgerEntry("inj_1", attempts)

    def test_an_attempt_can_change_while_another_is_added(self) -> None:
        ledger = self.make_ledger()
        _put(ledger, "inj_1", _CALL)
        later = (
            replace(_CALL, standing=AttemptStatus.UNANSWERED, lease_until=_NOW),
            replace(_CALL, id="call_2"),
        )
        _put(ledger, "inj_1", *later)
        assert ledger.entry("inj_1").attempts == later

    def test_a_change_touches_only_the_exact_reference(self) -> None:
        ledger = self.make_ledger()
        _put(ledger, "inj_1", _CALL)
        for other in ("INJ_1", "inj_1 ", "inj_%", "inj_10"):
            assert ledger.entry(other).attempts == ()
            _put(ledger, other, _CALL)
            _put(ledger, other, replace(_CALL, standing=AttemptStatus.RELAYED))
        assert ledger.entry("inj_1").attempts == (_CALL,)

    def test_entries_are_listed_by_their_latest_attempt_newest_first(self) -> None:
        ledger = self.make_ledger()
        for ref, hours in (("a", [1]), ("b", [0, 3]), ("c", [2])):
            times = [_NOW + timedelta(hours=hour) for hour in hours]
            _put(ledger, ref, *(replace(_CALL, id=str(time), started_at=time) for time in times))
        assert ledger.entries() == [ledger.entry(ref) for ref in "bca"]

    def test_a_decision_that_raises_changes_nothing_and_holds_nothing(self) -> None:
        ledger = self.make_ledger()
        _put(ledger, "inj_1", _CALL)

        def object_to(entry: LedgerEntry) -> LedgerEntry:
            raise LookupError

        with suppress(LookupError):
            ledger.change("inj_1", object_to)
            raise AssertionError("the decision's exception was swallowed")
        assert ledger.change("inj_1", lambda entry: entry).attempts == (_CALL,)

    def test_of_racing_claims_exactly_one_is_in_flight(self) -> None:
        ledger, racers = self.make_ledger(), 4
        all_deciding = threading.Barrier(racers)

        def claim(racer: int) -> bool:
            call = replace(_CALL, id=f"call_{racer}", key_hash=str(racer))

            def decide(entry: LedgerEntry) -> LedgerEntry:
                # Only a ledger that lets changes overlap can have every racer here at once.
                with suppress(threading.BrokenBarrierError):
                    all_deciding.wait(0.3)
                return claimed(entry, call, _NOW)

            return call in ledger.change("inj_1", decide).attempts

        with ThreadPoolExecutor(racers) as pool:
            assert sum(pool.map(claim, range(racers))) == 1
        assert len(ledger.entry("inj_1").attempts) == 1
