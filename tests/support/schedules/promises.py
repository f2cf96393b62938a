"""What must hold in every schedule, judged by what really happened and not by the machine's records."""

from collections import Counter, defaultdict

from support.schedules.process import ECHO, UNSENT
from support.schedules.shop import LIMIT
from upay3food_domain.cards.wire import Refused, Relayed, Unknown
from upay3food_domain.checkout.events import (
    CardRelayed,
    Ordered,
    RelayRefused,
    RequestFailed,
    UnapprovedOrder,
)
from upay3food_domain.checkout.machine import effects, inputs
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.purchases.purchase import PurchaseState

_AT_REST = (Stage.OPEN, Stage.CONFIRMED, Stage.NOT_PLACED, Stage.PAUSED, Stage.REPORTING)


class Promises:
    """`orders` and `cards` are what went, by purchase."""

    def __init__(self, world):
        self.world, self.seen = world, world.seen
        self.orders, self.cards, self.known_gone = defaultdict(list), defaultdict(dict), set()
        self.was_resolved = self.has_a_stray_order = False
        self._ended_at, self._resolved, self._paused, self._closed, self._spent = (
            {},
            set(),
            set(),
            set(),
            set(),
        )
        # These are by process and purchase.
        self._doubts, self._told, self._unknown, self._calls = set(), set(), set(), Counter()

    def ruled(self, purchase):
        self.seen[f"the owner made it {purchase.state}"] += 1
        if purchase.expires_at <= self.world.relay.now:
            self._ended_at.setdefault(purchase.id, self.world.now)

    def resolved_in_the_ledger(self, ref):
        self._resolved.add(ref)
        self.known_gone.add(ref)
        self.was_resolved |= not self.world.has_an_owner

    def booking(self, item, purchase):
        relay = self.world.relay
        if not self.world.has_an_owner or relay.agent.find(purchase).is_in_force(relay.now):
            item.booked_under = purchase

    def was_charged_in(self, tab):
        return any(
            item.tab is tab and item.kind == "charge" for items in self.orders.values() for item in items
        )

    def order_left(self, process, item, said, *, is_taken):
        if said not in (ResponseKind.REJECTED, ResponseKind.NEVER_LEFT):
            self._doubts.add((process, order_ref(item.purchase)))
        if is_taken:
            self._placed(item.purchase, item)

    def card_went(self, purchase, item, answer, *, is_paid):
        self.seen["a card went"] += 1
        self.cards[purchase][item.facts.key_hash] = answer
        assert len(self.cards[purchase]) == 1, "a card was sent twice"
        assert item.cents <= self._allowed(purchase), "a card went for a total that was not approved"
        if item.kind == "charge" and is_paid:
            self._doubts.add((item.tab.process, order_ref(purchase)))
            # Where the shop has the order already, this is its payment.
            if not self.orders[purchase]:
                self._placed(purchase, item)

    def call_ended(self, process, purchase, outcome):
        if outcome not in UNSENT and not (isinstance(outcome, Refused) and self.world.has_an_owner):
            self._doubts.add((process, purchase))
        if isinstance(outcome, Relayed):
            self.known_gone.add(purchase)

    def hearing(self, process, event):
        if isinstance(event, inputs.Closing):
            self._closed.add(process)
        call = process.state.subjects.get(event.subject)
        if call and call.stage is Stage.CALLING and isinstance(event, inputs.RelayAnswered | inputs.Failed):
            self._calls[process, call.purchase.id] -= 1
            if isinstance(event, inputs.RelayAnswered) and event.outcome == Unknown():
                self._unknown.add((process, call.purchase.id))

    def check(self, process, effect):
        match effect:
            case effects.Publish(event):
                self._published(process, event)
            case effects.FulfilOrFail():
                assert effect.answer is not ECHO, "the page was given the placeholder"
                for name in effect.held:
                    _settle(process.held[name])
            case effects.Release():
                _settle(item := process.held[effect.held])
                order = process.state.subjects.get(effect.subject)
                self.letting_go(process, item, order and order.purchase.id)
            case effects.CallRelay():
                self._calling(process, process.held[effect.request], effect.purchase)
            case effects.Record(change=change) if change:
                assert not process.state.settings.dry_run, "a dry run wrote to the ledger"

    def letting_go(self, process, item, purchase):
        item.purchase, item.went = purchase, True
        assert not item.facts.is_card, "a placeholder was delivered"
        if item.kind not in ("press", "order"):
            return
        assert purchase is not None, f"an unapproved {item.kind} went"
        if item.booked_under:
            self._told.discard((process, purchase))
        if item.kind == "press":
            self.seen["a press was delivered"] += 1
            assert item.booked_under == purchase, "a press went with no approval in force"
            assert self._covers(purchase, item.page.question), "a press went for a page that was not approved"
            assert process not in self._paused or self.was_resolved, "a press went while paused"
            assert process not in self._closed or self.cards[purchase] or purchase in self._resolved, (
                "a press went after the end"
            )
        else:
            assert item.cents <= self._allowed(purchase), "an order went for a total that was not approved"
            is_late = (process, purchase) in self._told and self._ended_at.get(
                purchase, 1e9
            ) < item.arrived_at
            is_knowable = item.is_a_retry or item.facts.order
            assert not (is_late and is_knowable), "an order went after the owner had ended its approval"

    def at_the_end(self, process):
        assert all(item.settled for item in process.held.values()), "a press or a request stayed held"
        left = {each.stage.name for each in process.state.subjects.values() if each.stage not in _AT_REST}
        assert not left, f"something stayed {left}"
        for purchase in self.world.relay.sees.newest(100):
            assert purchase.order != "no" or not self.orders[purchase.id], "the relay calls an order not sent"
            is_free = purchase.state in (PurchaseState.APPROVED, PurchaseState.DENIED)
            assert not (is_free and self.orders[purchase.id]), "an order left its approval unused"

    def _placed(self, purchase, item):
        self.seen["an order was placed" + " by a retry" * item.is_a_retry] += 1
        self.orders[purchase].append(item)
        assert len(self.orders[purchase]) == 1, "an order was placed twice"

    def _allowed(self, purchase):
        return (self.world.relay.agent.find(purchase).total if self.world.has_an_owner else LIMIT).cents

    def _covers(self, purchase, page):
        if not self.world.has_an_owner:
            return page.total is not None and page.total.cents <= LIMIT.cents
        asked = self.world.relay.agent.find(purchase).question
        if page.total is None:
            return asked.total is None
        return page.total.cents <= self._allowed(purchase) and asked.has_items_of(page)

    def _calling(self, process, item, purchase):
        self._calls[process, purchase] += 1
        item.went = True
        assert not process.state.settings.dry_run, "a dry run sent the card"
        assert (item.kind != "header", item.settled) == (True, 0), "a request that was failed was sent"
        assert process not in self._closed | self._spent, "a card went after the payment had ended"
        if not (self.cards[purchase] or purchase in self._resolved):
            assert (process, purchase) not in self._unknown, "a card went after `unknown`"

    def _published(self, process, event):
        if isinstance(event, UnapprovedOrder):
            self.seen["unapproved order"] += 1
            self._paused.add(process)
        if not isinstance(event, CardRelayed | Ordered | RelayRefused | RequestFailed):
            return
        purchase, receipt = event.injection_ref, getattr(event, "receipt", None)
        self.seen[str(getattr(event, "reason", None) or (receipt.verdict if receipt else "relayed"))] += 1
        if receipt and not process.state.is_ordering:
            self._told.add((process, purchase))
        if process.state.settings.once and not receipt and getattr(event, "order_sent", None) is None:
            self._spent.add(process)
        if event.card_sent == "no" and purchase not in self._resolved:
            assert (process, purchase) not in self._doubts, "a card that may have gone was called not sent"
            assert not self._calls[process, purchase], "a card in flight was called not sent"
        if getattr(event, "order_sent", None) == "no" and order_ref(purchase) not in self._resolved:
            assert (process, order_ref(purchase)) not in self._doubts, "an order was called not sent"
        if isinstance(event, Ordered) and receipt.verdict == "accepted":
            assert any(self.orders.values()) or self.has_a_stray_order, "an order was made up"
        assert event.card_sent != "yes" or self.cards[purchase], "a card that never went was called sent"


def _settle(item):
    item.settled += 1
    assert item.settled == 1, "a press or a request was settled twice"
