"""Questions to ask, and the relay's purchases with no network."""

import base64
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from support.card_requests import MERCHANT, card_request
from support.vault import VaultRig
from upay3food_domain.money import Money
from upay3food_domain.purchases.agent_actions import AgentActions
from upay3food_domain.purchases.approver import RelayInfo, RelayUnreachable
from upay3food_domain.purchases.documents import (
    public_document,
    purchase_fields,
    question_document,
    question_fields,
)
from upay3food_domain.purchases.owner_controls import OwnerControls
from upay3food_domain.purchases.owner_decisions import OwnerDecisions
from upay3food_domain.purchases.owner_queries import OwnerQueries
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.reading.quote import ItemLine, OrderQuote, Proof
from upay3food_domain.sent import CardSent
from upay3food_files.profiles import BUILTIN_PROFILES

PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def question(
    title="Açaí 500 ml", cents=3298, *, fee=0, options=(), merchant=MERCHANT, currency="BRL", **more
):
    items = (ItemLine(title, 1, cents, options),)
    quote = OrderQuote(currency, cents, delivery_fee_cents=fee, total_cents=cents + fee, items=items)
    return Question(**{"merchant": merchant, "quote": quote, "proof": Proof.ITEMISED, **more})


def unread(*amounts, merchant=MERCHANT, **more):
    amounts = amounts or ("R$ 30,00", "R$ 32,98")
    return Question(merchant, None, Proof.NONE, amounts=amounts, reasons=("no_total",), **more)


def receipt(cents=3298, *, confirmed=None, number="1042", verdict=Verdict.ACCEPTED):
    totals = {"approved_total": Money(cents), "confirmed_total": Money(confirmed or cents)}
    return Receipt(verdict=verdict, status=200, order_number=number, **totals)


def refusal(call, *arguments):
    with pytest.raises(PurchaseRefused) as refused:
        call(*arguments)
    return refused.value.reason


def order(agent, purchase_id, told=None):
    agent.claim(purchase_id, "claim")
    return agent.report(purchase_id, "claim", CardSent.YES, told or receipt())


def purchase_card_request(purchase_id, placeholder, profile_id, origin=None, **changes):
    """The profile shapes the request, and is not named to the relay."""
    granted = {"transaction_id": purchase_id, "injection_ref": purchase_id, "merchant": MERCHANT}
    granted |= {"profile_id": profile_id, "placeholder": placeholder.to_dict()}
    origin = origin or BUILTIN_PROFILES[profile_id].origins[0].replace("{shop}", "pk_shop")
    return replace(card_request(granted, origin, **changes), profile_id="any")


class PurchaseRig(VaultRig):
    def restart(self, **options):
        super().restart(**options)
        self.agent = AgentActions(self.register, self._ids.__next__)
        self.owner, self.sees = OwnerDecisions(self.register), OwnerQueries(self.register)
        self.controls = OwnerControls(self.register, self._ids.__next__)

    def approved(self, *what, **more):
        return self.owner.approve(self.agent.ask(question(*what, **more)).id).id

    def state(self, purchase_id):
        return self.agent.find(purchase_id).state

    def spent_today(self):
        self.register.sweep()
        return self.sees.overview(0).spent.day_cents

    def pay(self, purchase_id, profile_id="stripe", **changes):
        request = purchase_card_request(purchase_id, self.vault.placeholder, profile_id, **changes)
        return self.send(request)


class Line:
    """The relay's own rules behind the `Approver` port. The calls named in `down` do not get through."""

    def __init__(self, rig):
        self.rig, self.down, self.while_waiting = rig, set(), rig.owner.approve

    def relay_info(self):
        hosts = ("relay.example", "127.0.0.1:8402")
        return RelayInfo(
            page_url="https://relay.example", page_hosts=hosts, placeholder=self.rig.vault.placeholder
        )

    def find(self, purchase_id, *, unless=None, wait=0):
        if wait:
            self.while_waiting(purchase_id)
        return self.rig.agent.find(purchase_id)

    def __getattr__(self, name):
        def call(*arguments, **options):
            if name in self.down:
                raise RelayUnreachable("no answer")
            return getattr(self.rig.agent, name)(*arguments, **options)

        return call

    @property
    def newest(self):
        return self.rig.sees.newest(1)[0]


def as_the_agent_reads(purchase):
    return TypeAdapter(Purchase).validate_python(purchase_fields(public_document(purchase)))


def as_the_relay_reads(asked):
    return TypeAdapter(Question).validate_python(question_fields(question_document(asked)))
