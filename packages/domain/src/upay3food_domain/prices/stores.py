"""The storage ports. A store decides nothing; every failure is a `StorageError` and changes nothing."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol, TypeAlias

from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation

Revision: TypeAlias = Callable[[Sequence[MarketObservation]], MarketObservation | None]
"""From the carts found to the one to save, if any."""

Note: TypeAlias = Mapping[str, Any]
"""Anything that JSON can hold."""
AGENTS_PURCHASES = "agents_purchases"
"""The kind of the notes on what an agent has asked for. They are forgotten with the history."""
NoteRevision: TypeAlias = Callable[[Mapping[str, Note]], Mapping[str, Note | None]]
"""From a folder's notes, by key, to those to save. None deletes one."""


class ObservationStore(Protocol):
    """Keeps carts and orders.

    Observations come newest first, by `observed_at`. Bounds in time are inclusive.
    """

    def carts(self, observer_id: str, since: datetime, until: datetime) -> Sequence[MarketObservation]:
        """The observer's carts last seen at `since` or later, and started at `until` or earlier."""

    def revise(self, observer_id: str, since: datetime, until: datetime, decide: Revision) -> None:
        """Call `decide` once with those carts, and save what it returns in place of any with that id.

        No other revision for the observer, in any process, comes between the reading and the saving.
        """

    def filed_under(
        self,
        keys: Sequence[str],
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> Sequence[MarketObservation]:
        """Each observation, once, that has any of `keys` among its `filing_keys`."""

    def newest_first(self) -> Iterator[MarketObservation]:
        """Every observation."""

    def forget(self, observation_id: str) -> bool:
        """False when there is none with that id."""

    def forget_all(self) -> int:
        """How many there were."""


class MenuStore(Protocol):
    """Keeps the latest menu of each shop."""

    def remember(self, seen: SeenMenu) -> bool:
        """Replace the menu with the same key. False, and no change, if that one was seen later."""

    def kept_since(self, since: datetime) -> Sequence[SeenMenu]:
        """The menus kept from `since` or later, the one seen last first."""

    def forget_before(self, moment: datetime) -> None:
        """Delete the menus kept from before `moment`."""

    def forget_all(self) -> int:
        """How many there were."""


class NoteStore(Protocol):
    """All else that a price book keeps. A note has a kind, a folder within it, and a key within that."""

    def folder(self, kind: str, folder: str) -> Mapping[str, Note]:
        """Its notes by key, found without looking at any other folder."""

    def revise(
        self, kind: str, folder: str, decide: NoteRevision, keys: Collection[str] | None = None
    ) -> None:
        """Call `decide` once, with the folder's notes or only those of a few thousand `keys`.

        It changes no other key. No other revision of the folder comes between the reading and the saving.
        """

    def every(self, kind: str) -> Iterator[Note]:
        """Those of every folder."""

    def forget_all(self, kind: str) -> None: ...

    def wipe(self) -> None:
        """Destroy whatever copies of deleted notes the store still has."""
