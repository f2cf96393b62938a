"""Notes that last as long as the process, and reading notes that may be damaged."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TypeVar

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.stores import Note, NoteRevision

Value = TypeVar("Value")


def readable(notes: Iterable[Note | None], from_dict: Callable[[Note], Value]) -> Iterator[Value]:
    """One damaged note must not keep the others from being read."""
    for note in filter(None, notes):
        with suppress(InvalidInput):
            yield from_dict(note)


class TemporaryNotes:
    """Notes in memory. Threads may share them only if they are given a re-entrant `lock`."""

    def __init__(self, lock: AbstractContextManager[object] | None = None) -> None:
        self._lock = lock or nullcontext()
        self._kinds: defaultdict[str, dict[str, dict[str, Note]]] = defaultdict(dict)

    def folder(self, kind: str, folder: str) -> Mapping[str, Note]:
        with self._lock:
            return self._kinds[kind].get(folder, {})

    def revise(
        self, kind: str, folder: str, decide: NoteRevision, keys: Collection[str] | None = None
    ) -> None:
        with self._lock:
            notes = self.folder(kind, folder)
            asked = notes if keys is None else {key: notes[key] for key in keys if key in notes}
            revised = {**notes, **decide(asked)}
            self._kinds[kind][folder] = {key: note for key, note in revised.items() if note is not None}

    def every(self, kind: str) -> Iterator[Note]:
        with self._lock:
            return iter([note for folder in self._kinds[kind].values() for note in folder.values()])

    def forget_all(self, kind: str) -> None:
        with self._lock:
            self._kinds.pop(kind, None)

    def wipe(self) -> None:
        pass
