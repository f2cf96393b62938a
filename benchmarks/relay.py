"""What the relay costs a call, and how soon it answers its owner while processors stall.

The relay is `relay serve` in its own process, on SQLite. The processor is on loopback, and answers with 1 KB
of JSON that shows the expiry. A direct call also makes a new connection, as the relay does.
"""

import json
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil

from benchmarks.measuring import Row, interleaved_figures
from support.own_relay import KEYS, relay_process, scripted_processor
from support.waiting import wait_until
from upay3food_domain import Relayed

_ROUNDS = 100
_SLOW_CALLS = 100
_CARD = {"last4": "1881", "exp_month": 11, "exp_year": 2034, "cvc_check": "unchecked"}
_TOKEN = {
    "id": "tok_1NXWPnLkdIwHu7ixKUBBz4Ui",
    "card": _CARD,
    **{f"address_line_{n}": None for n in range(36)},
}
_ANSWER = 200, [("content-type", "application/json")], json.dumps(_TOKEN).encode()


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, scripted_processor() as processor:
        env = {**KEYS, "UPAY3FOOD_HOME": home, "UPAY3FOOD_DATABASE_URL": ""}
        with relay_process(processor.origin, env=env) as relay:
            threading.Thread(target=relay.process.stderr.read, daemon=True).start()
            yield from _one_call(relay, processor)
            yield _cancelling(relay, processor)


def _one_call(relay, processor) -> Iterator[Row]:
    processor.answer = lambda _: _ANSWER
    requests = [relay.request(relay.authorize("stripe")) for _ in range(_ROUNDS + 1)]
    agent, sample, process = relay.agent, requests[0], psutil.Process(relay.process.pid)

    def relayed() -> None:
        assert isinstance(agent.send(requests.pop()), Relayed)

    with httpx.Client(trust_env=False) as client:

        def direct() -> None:
            client.post(sample.url, headers=sample.headers, content=sample.body).raise_for_status()

        before = sum(process.cpu_times()[:2])
        medians = interleaved_figures(
            {"ours": lambda: _took(relayed), "direct": lambda: _took(direct)}, _ROUNDS
        )
    cpu = (sum(process.cpu_times()[:2]) - before) * 1000 / (_ROUNDS + 1)
    yield Row("A relayed call", "a direct one", medians["ours"], medians["direct"], "ms", None)
    yield Row("A relayed call: time added", "", medians["ours"] - medians["direct"], None, "ms", 15)
    yield Row("A relayed call: the relay's CPU", "", cpu, None, "ms", None)


def _cancelling(relay, processor) -> Row:
    release, agent, owner = threading.Event(), relay.agent, relay.owner
    processor.answer = lambda _: release.wait() and _ANSWER
    processor.received.clear()
    requests = [relay.request() for _ in range(_SLOW_CALLS)]
    spares = [relay.authorize()["injection_ref"] for _ in range(40)]
    with ThreadPoolExecutor(_SLOW_CALLS) as pool:
        try:
            answers = pool.map(agent.send, requests)
            # Spread over four seconds, so that some meet the calls' arrival and some the renewal of leases.
            times = [time.sleep(0.1) or _took(lambda ref=ref: owner.cancel(ref)) for ref in spares]
            wait_until(lambda: len(processor.received) == _SLOW_CALLS, "every call to reach the processor")
        finally:
            release.set()
        assert all(isinstance(answer, Relayed) for answer in answers)
    return Row(
        f"The slowest of 40 cancels, under {_SLOW_CALLS} stalled calls", "", max(times), None, "ms", 1000
    )


def _took(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000
