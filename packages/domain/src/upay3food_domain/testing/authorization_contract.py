"""What every store of authorizations must do."""

import threading
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from upay3food_domain.errors import StorageError
from upay3food_domain.money import Money
from upay3food_domain.vault.authorization import Authorization, AuthorizationState, AuthorizationStore

_NOW = datetime(2026, 3, 1, 19, 30, 0, 123456, tzinfo=timezone(timedelta(hours=-3)))
_FIRST = Authorization(
    injection_ref="inj_1",
    transaction_id="txn_1",
    profile_id="stripe",
    merchant="https://shop.example",
    max_total=Money(5_000_000_000, "USD"),
    created_at=_NOW,
    expires_at=_NOW + timedelta(minutes=15),
    placeholder_seal="a" * 64,
    account_seal="b" * 64,
    keys_seal="c" * 64,
    card_seal="d" * 64,
)
_SECOND = replace(_FIRST, injection_ref="inj_2", max_total=None, account_seal=None)


class AuthorizationStoreContract(ABC):
    """Subclass it in your tests."""

    @abstractmethod
    def make_store(self) -> AuthorizationStore:
        """An empty store."""

    def _store_with(self, *authorizations: Authorization) -> AuthorizationStore:
        store = self.make_store()
        for authorization in authorizations:
            store.add(authorization)
        return store

    def test_what_is_added_is_found_whole(self) -> None:
        store = self._store_with(_FIRST, _SECOND)
        assert store.find("inj_1") == _FIRST
        assert store.find("inj_2") == _SECOND

    def test_only_the_exact_reference_finds_or_changes_it(self) -> None:
        store = self._store_with(_FIRST)
        for other in ("inj_2", "INJ_1", "inj_1 ", "inj_%", "", "inj_1\0", "\ud800"):
            assert store.find(other) is None
            assert store.change(other, lambda kept: kept.cancelled(_NOW)) is None
        assert store.newest(10) == [_FIRST]

    def test_a_reference_is_never_added_twice(self) -> None:
        store = self._store_with(_FIRST.cancelled(_NOW))
        try:
            store.add(_FIRST)
        except StorageError:
            assert store.find("inj_1") == _FIRST.cancelled(_NOW)
        else:
            raise AssertionError("the second add must raise StorageError")

    def test_the_newest_come_first_up_to_the_limit(self) -> None:
        made = {
            second: replace(
                _FIRST, injection_ref=f"inj_{second}", created_at=_NOW + timedelta(seconds=second)
            )
            for second in (1, 3, 2)
        }
        assert self._store_with(*made.values()).newest(2) == [made[3], made[2]]

    def test_a_change_is_kept_and_touches_no_other(self) -> None:
        store = self._store_with(_FIRST, _SECOND)
        claimed = store.change("inj_1", lambda kept: kept.claimed("flight", _NOW))
        assert claimed == store.find("inj_1") == _FIRST.claimed("flight", _NOW) != _FIRST
        store.change("inj_1", lambda kept: kept.landed("flight", AuthorizationState.RELAYED))
        assert store.find("inj_1") == replace(_FIRST, state=AuthorizationState.RELAYED)
        assert store.find("inj_2") == _SECOND

    def test_a_change_that_raises_changes_and_locks_nothing(self) -> None:
        def broken(_: Authorization) -> Authorization:
            raise ZeroDivisionError

        store = self._store_with(_FIRST)
        with suppress(ZeroDivisionError):
            store.change("inj_1", broken)
        assert store.change("inj_1", lambda kept: kept) == _FIRST

    def test_of_racing_claims_exactly_one_wins(self) -> None:
        store, flights = self._store_with(_FIRST), [f"flight_{number}" for number in range(8)]
        start, overlap = threading.Barrier(len(flights)), threading.Barrier(2)

        def wins(flight: str) -> bool:
            def claim(kept: Authorization) -> Authorization:
                # A store that lets two changes overlap lets them meet here. A sound one never does.
                with suppress(threading.BrokenBarrierError):
                    overlap.wait(0.2)
                return kept.claimed(flight, _NOW)

            start.wait()
            claimed = store.change("inj_1", claim)
            return claimed is not None and claimed.flight_id == flight

        with ThreadPoolExecutor(len(flights)) as threads:
            assert sum(threads.map(wins, flights)) == 1
