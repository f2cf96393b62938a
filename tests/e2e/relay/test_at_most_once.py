import json
import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest

from support.card_requests import NUMBER
from support.own_relay import KEYS, OwnRelay, own_relay, relay_process, scripted_processor, token
from support.requirements import REPOSITORY
from support.waiting import wait_until
from upay3food_domain.cards.wire import NoAnswer, Refused, Relayed, Unknown
from upay3food_domain.purchases.purchase import LEASE
from upay3food_relay.container import RelayContainer
from upay3food_storage_sql import Database, SqlPurchaseStore


@pytest.fixture(scope="module")
def dying_relays():
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("dying_relay.py")],
        env={**os.environ, "PYTHONPATH": str(REPOSITORY / "tests")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as parent:
        yield parent
        os.killpg(parent.pid, signal.SIGKILL)


@pytest.fixture
def processor():
    with scripted_processor() as processor:
        yield processor


def named(outcome):
    return outcome.reason if isinstance(outcome, Refused) else type(outcome).__name__


def test_200_concurrent_requests_across_two_instances_reach_the_processor_once(
    processor, postgres_url, tmp_path
):
    def instance(name):
        env = {**KEYS, "UPAY3FOOD_DATABASE_URL": postgres_url, "UPAY3FOOD_HOME": str(tmp_path / name)}
        return relay_process(processor.origin, env=env)

    with instance("a") as a, instance("b") as b:
        granted, start = a.authorize(), threading.Barrier(200)

        def send(number):
            relay = (a, b)[number % 2]
            agent, request = relay.agent, relay.request(granted, name=f"buyer {number}")
            start.wait()
            return named(agent.send(request))

        with ThreadPoolExecutor(200) as threads:
            outcomes = Counter(threads.map(send, range(200)))
        assert [body.count(NUMBER) for body in processor.received] == [1]
        assert outcomes.pop("Relayed") == 1
        # On a machine so busy that a lease lapses, the others hear `unknown`.
        assert set(outcomes) <= {"already_relayed", "relay_in_progress", "Unknown"}
        assert isinstance(b.agent.send(b.request(a.authorize())), Relayed)


@pytest.mark.parametrize(
    ("step", "cards_before", "afterwards"),
    [
        ("while writing maybe", 0, ["Relayed", "already_relayed"]),
        ("after writing maybe", 0, ["Unknown", "Unknown"]),
        ("with the processor", 1, ["Unknown", "Unknown"]),
        ("after the answer", 1, ["Unknown", "Unknown"]),
        ("while writing yes", 1, ["Unknown", "Unknown"]),
        ("after writing yes", 1, ["already_relayed", "already_relayed"]),
    ],
)
def test_a_relay_killed_at_any_step_never_sends_the_card_again(
    dying_relays, processor, database_url, tmp_path, step, cards_before, afterwards
):
    print(
        json.dumps([step, processor.origin, database_url, str(tmp_path)]), file=dying_relays.stdin, flush=True
    )
    pid, url = json.loads(dying_relays.stdout.readline())
    doomed = OwnRelay(url, processor.origin)
    if step == "with the processor":
        processor.answer = lambda _: os.kill(pid, signal.SIGKILL)
    try:
        granted = doomed.authorize()
        outcome = doomed.agent.send(doomed.request(granted))
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
        status = int(dying_relays.stdout.readline())
    assert (type(outcome), status) == (NoAnswer, -signal.SIGKILL)
    assert len(processor.received) == cards_before

    processor.answer = token
    with (
        RelayContainer.clock.override(lambda: datetime.now(UTC) + LEASE),
        own_relay(tmp_path, processor.origin, database_url=database_url) as relay,
    ):
        outcomes = [relay.agent.send(relay.request(granted, name=name)) for name in ("João", "another")]
    assert list(map(named, outcomes)) == afterwards
    assert len(processor.received) == cards_before + afterwards.count("Relayed") <= 1


def test_the_first_answer_after_a_kill_and_a_restart_is_unknown(processor, home):
    with relay_process(processor.origin) as doomed:
        processor.answer = lambda _: doomed.process.kill()
        request = doomed.request()
        doomed.agent.send(request)
    with own_relay(home / "relay", processor.origin) as relay:
        assert relay.agent.send(request) == Unknown()
    assert len(processor.received) == 1


def test_a_slow_call_keeps_its_lease_and_is_finished_before_the_relay_stops(processor, home):
    release = threading.Event()
    processor.answer = lambda body: release.wait(60) and token(body)
    with (
        relay_process(processor.origin) as relay,
        Database(f"sqlite:///{home}/relay/relay.sqlite3") as database,
        ThreadPoolExecutor(1) as thread,
    ):
        request, store = relay.request(), SqlPurchaseStore(database)

        def stored():
            with store.reading() as book:
                return book.find(request.injection_ref)

        outcome = thread.submit(relay.agent.send, request)
        wait_until(lambda: processor.received, "the card")
        relay.process.terminate()
        first = stored().card_call.lease_until
        wait_until(lambda: stored().card_call.lease_until > first, "a renewal")
        release.set()
        assert isinstance(outcome.result(), Relayed)
        assert relay.process.wait() == 0
        assert stored().card == "yes"
