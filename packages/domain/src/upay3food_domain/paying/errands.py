"""The core's errands, done through the ports. Nothing here decides what becomes of a request."""

import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias, assert_never

from upay3food_domain.cards.wire import Relayed
from upay3food_domain.checkout.browser import Pause
from upay3food_domain.checkout.events import PaymentOutcome
from upay3food_domain.checkout.shop_response import Said, ShopResponse, hear
from upay3food_domain.clock import Clock
from upay3food_domain.errors import StorageError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.entries import Ledger
from upay3food_domain.paying.core.changes import Ending
from upay3food_domain.paying.core.effects import (
    Consult,
    Errand,
    Examine,
    Hear,
    Look,
    Post,
    ReadPage,
    Tell,
    Word,
)
from upay3food_domain.paying.core.inputs import (
    Input,
    LedgerFailed,
    LedgerSaid,
    Looked,
    PageRead,
    ShopSaid,
    Told,
)
from upay3food_domain.paying.core.state import State
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.orders.sighting import sight
from upay3food_domain.paying.relaying import Relaying

Explain: TypeAlias = Callable[[PaymentOutcome], str]
"""Words a failure for the page's console, which the shop can read."""


class Withheld(StorageError):
    """From a ledger that needs another's leave to book an order, and did not get it."""

    def __init__(self, reason: FailureReason, cause: str) -> None:
        super().__init__(cause)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Books:
    ledger: Ledger
    clock: Clock
    log: logging.Logger


class PortErrands:
    """`pauses` holds each request from its arrival until the browser has been told what became of it.

    A guard with no `books` or no `relaying` has terms under which the core never asks for them.
    """

    def __init__(
        self,
        examiner: Examiner,
        books: Books | None,
        relaying: Relaying | None,
        timeout: float,
        explain: Explain,
    ) -> None:
        self.pauses: dict[str, Pause] = {}
        self._examiner = examiner
        self._books = books
        self._relaying = relaying
        self._timeout = timeout
        self._explain = explain
        self._released: dict[str, Pause] = {}
        self._last_released: Pause | None = None

    def prepare(self, errand: Errand, state: State) -> Callable[[], Input]:
        match errand:
            case Examine(subject):
                return partial(self._examiner.examine, subject, self.pauses[subject], state)
            case ReadPage(subject):
                return partial(self._read_page, errand, self.pauses[subject])
            case Consult():
                return partial(self._consult, errand)
            case Post(subject, request, page_origin):
                assert self._relaying
                return partial(self._relaying.post, subject, self.pauses[request].request, page_origin)
            case Tell():
                return partial(self._tell, errand)
            case Hear(_, request):
                return partial(self._hear, errand, self._released.pop(request))
            case Look(subject):
                return partial(self._look, subject)
            case _:
                assert_never(errand)

    def _read_page(self, errand: ReadPage, pause: Pause) -> Input:
        return PageRead(errand.subject, self._examiner.check(pause.views(), or_earlier=errand.or_earlier))

    def _consult(self, errand: Consult) -> Input:
        assert self._books
        ledger, clock, change = self._books.ledger, self._books.clock, errand.change
        try:
            if change is None:
                entry = ledger.entry(errand.ref)
            else:
                entry = ledger.change(errand.ref, lambda before: change.applied(before, clock()))
        except Withheld as withheld:
            return LedgerFailed(errand.subject, str(withheld), withheld.reason)
        except StorageError as error:
            cause = self._examiner.shown(str(error))
            if isinstance(change, Ending):
                self._books.log.error(
                    "The ledger could not record an outcome, so may show a doubt: %s", cause
                )
            return LedgerFailed(errand.subject, cause)
        return LedgerSaid(errand.subject, entry, clock())

    def _tell(self, errand: Tell) -> Input:
        untaken = []
        for request in errand.requests:
            pause, taken = self.pauses[request], False
            # A browser that cannot be told has gone, and the guard hears of that separately.
            with contextlib.suppress(Exception):
                if errand.why:
                    pause.explain(self._explain(errand.why))
            try:
                taken = self._settle(request, pause, errand.word)
            except Exception:
                with contextlib.suppress(Exception):
                    pause.fail()
            untaken += [] if taken else [request]
            del self.pauses[request]
        return Told(errand.subject, errand.requests, tuple(untaken))

    def _settle(self, request: str, pause: Pause, word: Word | Relayed) -> bool:
        if isinstance(word, Relayed):
            assert self._relaying
            return pause.fulfil(self._relaying.response_to(pause.request, word))
        if word is Word.WATCH:
            if not pause.release():
                return False
            self._released[request] = self._last_released = pause
        elif word is Word.PROCEED:
            pause.proceed()
        else:
            pause.fail()
        return True

    def _hear(self, errand: Hear, pause: Pause) -> Input:
        try:
            hearing = hear(pause.answer(self._timeout), errand.platform)
        except Exception:
            hearing = ShopResponse(Said.NOTHING)
        number = hearing.number and self._examiner.shown(hearing.number)
        return ShopSaid(errand.subject, errand.request, replace(hearing, number=number))

    def _look(self, subject: str) -> Input:
        page = self._last_released.page_after() if self._last_released else None
        if page is None:
            return Looked(subject, None)
        seen = sight(page)
        return Looked(subject, replace(seen, number=seen.number and self._examiner.shown(seen.number)))
