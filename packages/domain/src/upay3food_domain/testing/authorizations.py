"""Authorizations kept in memory."""

import threading
from collections.abc import Callable

from upay3food_domain.errors import StorageError
from upay3food_domain.vault.authorization import Authorization


class InMemoryAuthorizationStore:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[str, Authorization] = {}

    def add(self, authorization: Authorization) -> None:
        with self._lock:
            if authorization.injection_ref in self._kept:
                raise StorageError("an authorization with this reference is already kept")
            self._kept[authorization.injection_ref] = authorization

    def find(self, injection_ref: str) -> Authorization | None:
        return self._kept.get(injection_ref)

    def newest(self, limit: int) -> list[Authorization]:
        with self._lock:
            return sorted(self._kept.values(), key=lambda kept: kept.created_at, reverse=True)[:limit]

    def change(
        self, injection_ref: str, change: Callable[[Authorization], Authorization]
    ) -> Authorization | None:
        with self._lock:
            if injection_ref in self._kept:
                self._kept[injection_ref] = change(self._kept[injection_ref])
            return self._kept.get(injection_ref)
