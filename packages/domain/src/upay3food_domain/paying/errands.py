"""The core's errands, done through the ports. Nothing here decides what becomes of a request."""

import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from upay3food_domain.clock import Clock
from upay3food_domain.errors import StorageError
from upay3food_domain.paying.browser import Pause
from upay3food_domain.paying.core.changes import Record
from upay3food_domain.paying.core.effects import Consult, Errand, Examine, Post, ReadPage, Tell, Word
from upay3food_domain.paying.core.inputs import Input, LedgerFailed, LedgerSaid, PageRead, Told
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.ledger import Ledger
from upay3food_domain.paying.relaying import Relaying
from upay3food_domain.paying.total_check import check_total
from upay3food_domain.paying.wire import Relayed


@dataclass(frozen=True, slots=True)
class Books:
    ledger: Ledger
    clock: Clock
    log: logging.Logger


class PortErrands:
    """`pauses` holds each request from its arrival until the browser has been told what became of it.

    A guard with no `books` or no `relaying` has terms under which the core never asks for them.
    """

    def __init__(self, examiner: Examiner, books: Books | None, relaying: Relaying | None) -> None:
        self.pauses: dict[str, Pause] = {}
        self._examiner = examiner
        self._books = books
        self._relaying = relaying

    def prepare(self, errand: Errand) -> Callable[[], Input]:
        match errand:
            case Examine(subject):
                return partial(self._examiner.examine, subject, self.pauses[subject])
            case ReadPage(subject):
                return partial(self._read_page, subject, self.pauses[subject])
            case Consult():
                return partial(self._consult, errand)
            case Post(subject, request, page_origin):
                assert self._relaying
                return partial(self._relaying.post, subject, self.pauses[request].request, page_origin)
            case Tell():
                return partial(self._tell, errand)
            case _:
                assert_never(errand)

    def _read_page(self, subject: str, pause: Pause) -> Input:
        return PageRead(subject, check_total(self._examiner.approval, pause.views()))

    def _consult(self, errand: Consult) -> Input:
        assert self._books
        ledger, clock, change = self._books.ledger, self._books.clock, errand.change
        try:
            if change is None:
                entry = ledger.entry(errand.ref)
            else:
                entry = ledger.change(errand.ref, lambda before: change.applied(before, clock()))
        except StorageError as error:
            cause = self._examiner.shown(str(error))
            if isinstance(change, Record):
                self._books.log.error(
                    "The ledger could not record an outcome, so may show a doubt: %s", cause
                )
            return LedgerFailed(errand.subject, cause)
        return LedgerSaid(errand.subject, entry, clock())

    def _tell(self, errand: Tell) -> Input:
        untaken = []
        for request in errand.requests:
            pause = self.pauses[request]
            if isinstance(errand.word, Relayed):
                if not self._fulfil(pause, errand.word):
                    untaken.append(request)
            else:
                # A browser that cannot be told has gone, and the guard hears of that separately.
                with contextlib.suppress(Exception):
                    pause.proceed() if errand.word is Word.PROCEED else pause.fail()
            del self.pauses[request]
        return Told(errand.subject, tuple(untaken))

    def _fulfil(self, pause: Pause, answer: Relayed) -> bool:
        assert self._relaying
        try:
            return pause.fulfil(self._relaying.response_to(pause.request, answer))
        except Exception:
            with contextlib.suppress(Exception):
                pause.fail()
            return False
