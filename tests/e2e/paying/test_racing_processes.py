import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from support.requirements import REPOSITORY
from support.wire_relay import unknown, wire_relay
from upay3food_storage_sql import Database


def test_eight_processes_racing_for_one_injection_make_one_call(database_url):
    with Database(database_url) as database:
        database.open()
    with wire_relay(unknown()) as relay, ExitStack() as stack:
        relay.hold()
        command = [sys.executable, Path(__file__).with_name("racer.py"), database_url, relay.url]
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        env = {**os.environ, "PYTHONPATH": str(REPOSITORY / "tests")}
        racers = [stack.enter_context(subprocess.Popen(command, env=env, **options)) for _ in range(8)]
        for racer in racers:
            stack.callback(racer.kill)
        assert [racer.stdout.readline() for racer in racers] == ["ready\n"] * 8
        for racer in racers:
            racer.stdin.close()
        assert [racer.stdout.readline() for racer in racers] == ["1 in the ledger\n"] * 8
        relay.wait_for_calls()
        relay.release()
        assert [json.loads(racer.stdout.readline()) for racer in racers] == [
            ["failed", "unknown", "maybe"]
        ] * 8
    assert len(relay.calls) == 1
