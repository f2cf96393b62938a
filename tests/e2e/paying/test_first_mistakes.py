"""With our relay, a payment that could never go ends before any browser is touched."""

from datetime import timedelta

import pytest

from support.own_relay import API_KEY, OWNER_KEY, own_relay, scripted_processor
from support.waiting import wait_until
from upay3food.container import Container
from upay3food.files.authorization import read_authorization
from upay3food_domain import InvalidInput, NotSent, Relayed
from upay3food_relay_http import HttpRelay


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    with (
        scripted_processor() as processor,
        own_relay(tmp_path_factory.mktemp("r"), processor.origin) as relay,
    ):
        yield relay


def start(granted, api_key=API_KEY):
    container = Container()
    with container.database():
        payment = container.payments().by_card({"api_key": api_key}, read_authorization(granted))
        return container.guard(payment).card_sent


@pytest.mark.parametrize("key", [API_KEY[:-1], OWNER_KEY])
def test_a_wrong_key_is_named_and_leaves_no_doubt(relay, key):
    granted = relay.authorize()
    with pytest.raises(InvalidInput, match="does not take that API key"):
        start(granted, key)
    assert isinstance(HttpRelay(relay.url, api_key=key).send(relay.request(granted)), NotSent)
    assert start(granted) == "no"


def test_an_authorization_that_is_cancelled_expired_or_unknown_is_named(relay):
    cancelled, expired = relay.authorize(), relay.authorize(lifetime=timedelta(milliseconds=1))
    relay.owner.cancel(cancelled["injection_ref"])
    wait_until(lambda: "expired" in [each["state"] for each in relay.owner.list()], "it to expire")
    mistyped = relay.authorize() | {"transaction_id": "txn/2"}
    for granted, words in ((cancelled, "was cancelled"), (expired, "has expired"), (mistyped, "not know it")):
        with pytest.raises(InvalidInput, match=words):
            start(granted)


def test_a_used_authorization_still_starts_so_that_its_request_can_be_repeated(relay):
    assert isinstance(relay.agent.send(relay.request(granted := relay.authorize())), Relayed)
    assert start(granted) == "no"
