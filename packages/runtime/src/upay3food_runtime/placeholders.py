"""The placeholder that a guard holds now, and the earlier ones that its browser may still send."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

from upay3food_domain.cards.forwarding import CardForwarder
from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.checkout.browser import Pause
from upay3food_domain.checkout.dry_run import dry_run
from upay3food_domain.checkout.examiner import Examiner
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.web.requests import BrowserRequest
from upay3food_runtime.questions import Questions

_NO_REFERENCE = "no purchase"


class BrowserMemory(Protocol):
    """The placeholders that were held in a browser's profile. A site may have stored any of them."""

    def __iter__(self) -> Iterator[str]: ...

    def add(self, number: str, /) -> None: ...


class EarlierPlaceholders:
    """A browser's guard until its first payment. It only fails requests with an earlier run's placeholder."""

    reads_pages = False

    def __init__(self, memory: BrowserMemory) -> None:
        self._earlier = [HeldPlaceholder(number, _NO_REFERENCE) for number in memory]

    def holds(self, request: BrowserRequest) -> bool:
        return any(placeholder.match(request).is_certain for placeholder in self._earlier)

    def settle(self, pause: Pause) -> None:
        pause.fail()

    def close(self) -> None:
        """Does nothing, as no request is ever kept waiting."""

    def browser_lost(self) -> None:
        """Does nothing, as nobody waits for an outcome."""


class Placeholders:
    """Keeps an `examiner` that knows the current placeholder and all the earlier ones."""

    def __init__(self, payment: Payment, questions: Questions) -> None:
        self._payment, self._questions = payment, questions
        self._memory: BrowserMemory = set[str]()
        platforms = None if payment.platforms is None else tuple(payment.platforms)
        self.examiner = Examiner(payment.key_secret, platforms)
        if payment.dry_run and payment.placeholder:
            try_card = partial(
                dry_run, payment.profiles, payment.placeholder, payment.approval, payment.profile_id or None
            )
            self.examiner = replace(self.examiner, dry_run=try_card)
        self._update()

    def remember_in(self, memory: BrowserMemory) -> None:
        self._memory = memory
        self._update()

    def refresh(self) -> None:
        """Fetch the relay's current placeholder. The one that it replaces is still looked for."""
        self._questions.info = self._questions.approver.relay_info()
        self._update()

    def forwarder(self, purchase: str) -> CardForwarder:
        """What sends a purchase's card requests to the relay.

        At the owner's relay, its id is both the transaction and the injection.
        """
        payment, held = self._payment, self.examiner.placeholder
        assert held
        assert payment.relay
        return CardForwarder(
            HeldPlaceholder(held.number, purchase),
            payment.relay,
            transaction_id=purchase if payment.approver else payment.transaction_id,
            profile_id="any" if payment.approver else payment.profile_id,
            forward_headers=self._questions.info.headers_for if payment.approver else payment.forward_headers,
            profiles=payment.profiles,
        )

    def _update(self) -> None:
        card, held = self._questions.info.placeholder, self._payment.placeholder
        held = HeldPlaceholder(card.number, _NO_REFERENCE) if card else held
        if held:
            self._memory.add(held.number)
        others = sorted(set(self._memory) - {held.number if held else ""})
        retired = tuple(HeldPlaceholder(number, _NO_REFERENCE) for number in others)
        self.examiner = replace(self.examiner, placeholder=held, retired=retired)
