"""What `pay` and `payments` make of their options, before any browser is involved."""

import array
import asyncio
import json
import signal
import subprocess
import threading
from contextlib import contextmanager

import pytest

from support.command import COMMAND, upay3food
from support.pauses import PLACEHOLDER
from support.pay_command import SECRETS, through
from support.postgres import free_port
from support.requirements import REPOSITORY, posix_only
from support.waiting import wait_until
from upay3food.agents.sync_or_async import SyncOrAsyncContext
from upay3food.container import Container
from upay3food.files.authorization import read_authorization
from upay3food_domain import Approval, Money
from upay3food_domain.cards.wire import RefusalReason
from upay3food_domain.errors import InvalidInput
from upay3food_domain.failure_reason import FailureReason
from upay3food_messages import say

SHOP = "https://shop.example"
GRANTED = {
    "relay_url": f"http://127.0.0.1:{free_port()}",
    "transaction_id": "txn_1",
    "injection_ref": "inj_1",
    "profile_id": "stripe",
    "merchant": SHOP,
    "max_total_cents": 5000,
    "currency": "USD",
    "placeholder": {"number": PLACEHOLDER},
}
WAIVED = GRANTED | {"max_total_cents": None, "currency": None}


def guard(authorization=GRANTED, **terms):
    container = Container()
    with container.database():
        return container.payments().by_card({"api_key": "key"} | terms, read_authorization(authorization))


@pytest.mark.parametrize(
    ("terms", "expected", "maximum"),
    [
        ({}, None, Money(5000, "USD")),
        ({"expect_total": "32.98"}, Money(3298, "USD"), Money(5000, "USD")),
        ({"max_total": "40", "merchant": "shop.example"}, None, Money(4000, "USD")),
        ({"authorization": WAIVED}, None, None),
        ({"authorization": WAIVED, "max_total": "90"}, None, Money(9000)),
    ],
)
def test_an_authorization_turns_the_check_on_and_options_can_narrow_it(terms, expected, maximum):
    assert guard(**terms).approval == Approval(expected_total=expected, max_total=maximum, merchant=SHOP)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"max_total": "50.01"}, "not within"),
        ({"max_total": "R$ 10"}, "not within"),
        ({"expect_total": "50.01"}, "not within"),
        ({"expect_total": "1.234"}, "two amounts"),
        ({"expect_total": ""}, "not an amount"),
        ({"max_total": 32.98}, "bare number"),
        ({"merchant": "other.example"}, "authorization is for"),
        ({"injection_ref": "inj_2"}, "--injection-ref differs"),
        ({"api_key": None}, "UPAY3FOOD_RELAY_API_KEY is not set"),
        ({"authorization": None}, "UPAY3FOOD_PLACEHOLDER is not set"),
        ({"authorization": None, "placeholder": PLACEHOLDER}, "--relay .* is missing"),
        (
            {"authorization": {k: v for k, v in GRANTED.items() if k != "max_total_cents"}},
            "max_total_cents is missing",
        ),
        ({"authorization": json.dumps(GRANTED)}, "name of a file"),
        ({"authorization": "no-such-file.json"}, "cannot be read"),
        ({"authorization": __file__}, "is not JSON"),
        ({"min_proof": "none"}, "itemised, summed, stated"),
        ({"timeout": float("nan")}, "timeout"),
    ],
)
def test_terms_that_are_unclear_or_wider_than_the_authorization_are_refused(terms, cause):
    with pytest.raises(InvalidInput, match=cause) as error:
        guard(**terms)
    assert PLACEHOLDER not in str(error.value)


def test_a_misspelt_limit_is_not_taken_for_no_limit():
    with pytest.raises(TypeError, match="expected_total"):
        guard(expected_total="32,98")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pay"], "either --cdp URL or --launch"),
        (["pay", "--cdp=x", "--headless"], "--headless needs --launch"),
        (["pay", "--cdp=x", "--expect-total=1", "--max-total=2"], "either --expect-total or --max-total"),
        (["payments", "resolve", "inj_1"], "either --paid or --not-paid"),
        (["payments", "resolve", "inj_1", "--paid"], "no payment with that reference"),
    ],
)
def test_bad_usage_is_one_line(arguments, cause):
    result = upay3food(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_browser_that_is_not_there_is_one_line_without_its_token():
    address = f"http://127.0.0.1:{free_port()}"
    result = upay3food("pay", "--cdp", f"{address}/?token=s3cret", *through(address), "--json", env=SECRETS)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert f"no browser answers at {address};" in result.stderr
    assert "s3cret" not in result.stderr


@posix_only
def test_ctrl_c_ends_a_wait_for_the_authorization():
    import fcntl
    import termios

    with subprocess.Popen([*COMMAND, "pay", "--cdp=x", "--authorization=-"], stdin=subprocess.PIPE) as pay:
        pay.stdin.write(b" ")
        pay.stdin.flush()
        unread = array.array("i", [0])
        wait_until(lambda: fcntl.ioctl(pay.stdin, termios.FIONREAD, unread) or not unread[0], "it to read")
        wait_until(lambda: pay.send_signal(signal.SIGINT) or pay.poll() is not None, "it to end")
    assert pay.returncode in (130, -signal.SIGINT)


def test_every_reason_has_words_and_a_row_in_the_manual():
    codes = [f"failure.{each}" for each in FailureReason] + [
        f"advice.refused.{each}" for each in RefusalReason
    ]
    assert [code for code in codes if say(code) == code] == []
    manual = (REPOSITORY / "docs/reference/paying.md").read_text("utf-8")
    assert [reason for reason in FailureReason if f"| `{reason}` |" not in manual] == []


def test_what_a_cancelled_async_with_was_opening_is_closed():
    opening, may_open, steps = threading.Event(), threading.Event(), []

    @contextmanager
    def slow_browser():
        opening.set()
        may_open.wait(60)
        yield steps.append("opened")
        steps.append("closed")

    async def agent():
        entering = asyncio.create_task(SyncOrAsyncContext(slow_browser(), str, str).__aenter__())
        await asyncio.to_thread(opening.wait, 60)
        entering.cancel()
        may_open.set()
        with pytest.raises(asyncio.CancelledError):
            await entering

    asyncio.run(agent())
    assert steps == ["opened", "closed"]
