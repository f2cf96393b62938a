"""A schedule that a test writes out: nothing fails, time passes when it is told to, and the promises hold."""

from collections import Counter
from dataclasses import replace

from support.schedules.shop import Item, Tab
from support.schedules.world import World
from upay3food_domain.checkout.browser import Press
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.order_rules import is_order

ORDER = "place order"
_A_MOMENT = 0.05


class StillTab(Tab):
    """It does nothing by itself. A test sets its `controls`, `errors`, `cents`, `terms` and `confirms`."""

    controls = frozenset({ORDER})
    takes_presses = True

    def take(self, press):
        self.follows_a_free_press = False
        return self.takes_presses

    def send(self, item, tell_the_guard):
        def answer(said):
            if item.kind == "order":
                is_taken = said in (ResponseKind.ACCEPTED, ResponseKind.UNCLEAR)
                self.process.promises.order_left(self.process, item, said, is_taken=is_taken)
            tell_the_guard(ShopResponse(said))

        item.answer = answer

    def hear(self, item, said):
        pass


class ByHand(World):
    """The owner approves each question at once, unless a test clears `approves`."""

    new_tab = StillTab

    def __init__(self, *, owner=False, known=False):
        super().__init__(0, Counter(), has_an_owner=owner)
        self.tab.checkout = self.checkout = replace(self.checkout, is_known=known)
        self.approves = True

    def chance(self, of):
        return False

    def pick(self, choices):
        return choices[0]

    def latency(self):
        return 0.001

    def tell_the_owner(self, purchase):
        if self.approves and purchase.state == "asked":
            self.later(0.005, lambda: self._rule(self._approve, purchase.id))

    def wait(self, seconds=20):
        """By default, until any outcome has been told."""
        super().wait(seconds)

    @property
    def guard(self):
        return self.processes[0]

    @property
    def tab(self):
        return self.guard.tabs[0]

    @property
    def purchases(self):
        """The oldest first."""
        return self.relay.sees.newest(99)[::-1]

    @property
    def told(self):
        """Each outcome in a word: its reason, or else its event."""
        lines = (event.to_dict() for event in self.guard.events)
        asked = ("paused", "approval_needed")
        return [line.get("reason", line["event"]) for line in lines if line["event"] not in asked]

    def press(self, key=ORDER, **how):
        press = Press(visit=self.tab.visit, key=key, **{"caption": key, "orders": key == ORDER} | how)
        return self._meet(Item(self.tab, "press", self.tab.facts(press=press), self.tab.cents))

    def send(self, kind="order", said=None, *, key=None, **facts):
        """The page sends a request. If it goes, the shop answers `said`, or else waits for its `answer`."""
        item = self._meet(self.tab.request(kind, (), key or f"{kind} {next(self.ids)}", **facts))
        if item.went and said:
            item.answer(said)
            self.wait(_A_MOMENT)
        return item

    def order(self, said=ResponseKind.UNCLEAR):
        """Press the order button, and wait for the outcome."""
        assert self.press().went
        assert self.send("order", said).went
        self.wait()

    def show(self, *controls):
        self.tab.controls = frozenset(controls)

    def confirm(self, *, after_a_free_press=False):
        self.tab.confirms, self.tab.follows_a_free_press = True, after_a_free_press
        self.promises.has_a_stray_order = True
        self.tab.tell_of_a_confirmation()
        self.wait(5)

    def resolve_on_the_agents_side(self):
        """`upay3food payments resolve --not-paid`"""
        [ref] = [entry.injection_ref for entry in self.ledger.entries() if is_order(entry.injection_ref)]
        self.ledger.change(ref, lambda entry: card_rules.resolved(entry, paid=False, now=self.relay.now))
        self.promises.resolved_in_the_ledger(ref)

    def _meet(self, item):
        self.acted_at = self.now
        self.guard.meet(item)
        self.wait(_A_MOMENT)
        return item
