"""Runs the state machine's effects on the browser."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from upay3food_domain.cards.matching import Match
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.checkout.browser import LockedPress, Pause, Survey, TabView
from upay3food_domain.checkout.checkout_page import Fallback, checkout_page
from upay3food_domain.checkout.machine import effects, inputs
from upay3food_domain.checkout.machine.state import State
from upay3food_domain.checkout.page_after_order import PageAfterOrder, page_after_order
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.checkout.shop_response import read_response
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.web.requests import BrowserRequest, ShopAnswer
from upay3food_runtime.placeholders import Placeholders
from upay3food_runtime.pool import submit
from upay3food_runtime.questions import Questions

_TABS_KEPT = 100


class BrowserEffects:
    """Keeps each held press and request by its id until it is settled, and runs the effects on them."""

    def __init__(
        self,
        payment: Payment,
        placeholders: Placeholders,
        questions: Questions,
        feed: Callable[[inputs.Input], None],
    ) -> None:
        self.pauses: dict[str, Pause] = {}
        self.presses: dict[str, LockedPress] = {}
        self.platform_at: dict[str, Platform] = {}
        self._payment, self._placeholders, self._questions, self._feed = (
            payment,
            placeholders,
            questions,
            feed,
        )
        self._tabs: dict[str, TabView] = {}

    def tab_of(self, name: str) -> TabView:
        return self.pauses.get(name) or self.presses.get(name) or self._tabs[name]

    def keep_tab(self, name: str, tab: TabView) -> None:
        self._tabs = dict([*self._tabs.items(), (name, tab)][-_TABS_KEPT:])

    def examine(self, effect: effects.Examine, state: State) -> inputs.Input:
        if locked := self.presses.get(effect.subject):
            return inputs.Examined(effect.subject, self._placeholders.examiner.press(locked))
        pause = self.pauses[effect.subject]
        if self._payment.approver and self._placeholders.examiner.match(pause.request)[0].is_certain:
            with suppress(Upay3foodError):
                self._placeholders.refresh()
        shops = partial(self._shops_to_check, state, pause)
        return inputs.Examined(
            effect.subject, self._placeholders.examiner.request(pause, self.platform_at, shops)
        )

    def read_page(self, effect: effects.ReadPage) -> inputs.Input:
        tab, locked = self.tab_of(effect.subject), self.presses.get(effect.subject)
        is_surveyed = effect.in_full and self._payment.platforms is not None
        views = tab.views()
        # The browser surveys the page while its capture is read here.
        survey = submit(tab.survey if is_surveyed else Survey)
        caption = self._placeholders.examiner.masked(locked.press.caption) if locked else ""
        page = checkout_page(effect.shop, views, effect.fallback, caption)
        return inputs.PageRead(effect.subject, page.with_survey(survey.result()))

    def fulfil_or_fail(self, effect: effects.FulfilOrFail) -> inputs.Input:
        not_fulfilled = []
        for name in effect.held:
            # A browser that cannot be told has gone, and the guard hears of that separately.
            with suppress(Exception):
                if effect.why:
                    self.tab_of(name).explain(self._payment.explain(effect.why))
            if name in self.pauses and not self._fulfil(self.pauses[name], effect.answer):
                not_fulfilled.append(name)
            self.abandon(name)
        return inputs.RequestsSettled(effect.subject, tuple(not_fulfilled))

    def release(self, effect: effects.Release) -> inputs.Input:
        subject, name = effect.subject, effect.held
        try:
            if locked := self.presses.get(name):
                if not locked.deliver():
                    return inputs.NotDelivered(subject, name)
            elif subject:
                pause = self.pauses[name]
                pause.release(partial(self._on_shop_answer, subject, name, pause.request))
            else:
                self.pauses[name].proceed()
        finally:
            self.abandon(name)
        return inputs.RequestsSettled(inputs.NOBODY)

    def check_tab(self, effect: effects.CheckTab) -> inputs.Input:
        seen = self._tabs[effect.press].page_after()
        page = seen and self._masked(page_after_order(*seen))
        return inputs.TabChecked(effect.subject, effect.press, page, effect.origin in self.platform_at)

    def read_confirmation(self, name: str, tab: TabView, visit: str, *, follows_a_free_press: bool) -> None:
        """Read a page that the lock takes for a confirmation, and tell the machine if it is one."""
        if (
            (seen := tab.page_after())
            and (page := self._masked(page_after_order(*seen))).confirms
            and page.origin
        ):
            views = replace(tab.views(), now=seen[0])
            question = checkout_page(page.origin, views, Fallback.SAME_AMOUNTS).question
            self.keep_tab(name, tab)
            self._feed(
                inputs.ConfirmationShown(
                    name, visit=visit, page=page, question=question, follows_a_free_press=follows_a_free_press
                )
            )

    def abandon(self, name: str) -> None:
        """Forget a press or a request. A request that has not been settled is failed."""
        if pause := self.pauses.get(name):
            with suppress(Exception):
                pause.fail()
        self.pauses.pop(name, None)
        self.presses.pop(name, None)

    def _fulfil(self, pause: Pause, answer: Relayed | None) -> bool:
        with suppress(Exception):
            return answer is not None and pause.fulfil(
                self._placeholders.forwarder("any").response_to(pause.request, answer)
            )
        return False

    def _on_shop_answer(self, order: str, name: str, request: BrowserRequest, answer: ShopAnswer) -> None:
        known = self._placeholders.examiner.order_in(request)
        response = read_response(answer, known.platform if known else None, request.url)
        number = response.number and self._placeholders.examiner.masked(response.number)
        self._feed(inputs.ShopAnswered(order, name, replace(response, number=number), answer.abandoned))

    def _masked(self, page: PageAfterOrder) -> PageAfterOrder:
        return replace(page, number=page.number and self._placeholders.examiner.masked(page.number))

    def _shops_to_check(self, state: State, pause: Pause, match: Match) -> Collection[str] | None:
        """The origins at which a request that only might hold a placeholder is failed. None means all."""
        merchant = self._payment.approval.merchant
        if state.order_in(pause.request.visit):
            return None
        if self._payment.approver:
            return self._questions.shops if match is Match.UNREADABLE else None
        # Nothing says at which shop an earlier payment's placeholder was typed.
        is_of_an_earlier_payment = match is Match.ENCRYPTED and self._placeholders.examiner.retired
        return None if merchant is None or is_of_an_earlier_payment else {merchant}
