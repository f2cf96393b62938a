"""What every `NoteStore` must do. Plain assertions, for any runner that collects `test_` methods."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from upay3food_domain.prices.stores import Note, NoteStore

_ODD = {"title": "'); -- %s :a \x00 \ud83c 🍇", "points": [1, None, 2**40]}


class NoteStoreContract(ABC):
    """Subclass it with a name that your test runner collects."""

    @abstractmethod
    def make_store(self) -> NoteStore:
        """An empty store."""

    def test_a_revision_saves_replaces_and_deletes_within_its_own_folder(self) -> None:
        store = self.make_store()
        for kind, folder in (("a", "x"), ("a", "y"), ("b", "x")):
            store.revise(kind, folder, lambda _: {"kept": {}, "replaced": {}, "deleted": {}})
        store.revise("a", "x", lambda _: {"replaced": _ODD, "deleted": None, "absent": None})
        assert store.folder("a", "x") == {"kept": {}, "replaced": _ODD}
        assert [len(store.folder(*place)) for place in (("a", "y"), ("b", "x"), ("b", "y"))] == [3, 3, 0]

    def test_a_revision_of_some_keys_sees_only_those(self) -> None:
        store = self.make_store()
        store.revise("a", "x", lambda _: {"asked": {}, "other": {}})
        store.revise("a", "x", lambda notes: {"new": {"saw": list(notes)}, "asked": None}, ["asked", "new"])
        assert store.folder("a", "x") == {"other": {}, "new": {"saw": ["asked"]}}

    def test_every_note_of_a_kind_comes_once_until_that_kind_is_forgotten(self) -> None:
        store = self.make_store()
        store.revise("a", "x", lambda _: {str(number): {"n": number} for number in range(2500)})
        store.revise("a", "y", lambda _: {"0": {"n": 2500}})
        store.revise("b", "x", lambda _: {"0": {"n": -1}})
        assert sorted(note["n"] for note in store.every("a")) == list(range(2501))
        store.forget_all("a")
        store.wipe()
        assert (list(store.every("a")), list(store.every("b"))) == ([], [{"n": -1}])

    def test_revisions_at_the_same_time_each_see_the_one_before(self) -> None:
        store = self.make_store()

        def count(notes: Mapping[str, Note]) -> Mapping[str, Note]:
            time.sleep(0.001)  # Lets the other threads run in between.
            return {"count": {"n": notes.get("count", {"n": 0})["n"] + 1}}

        with ThreadPoolExecutor(4) as threads:
            list(threads.map(lambda _: store.revise("a", "x", count), range(24)))
        assert store.folder("a", "x") == {"count": {"n": 24}}
