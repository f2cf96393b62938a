"""Relays that are killed without warning. Each is a fork of this process, which has paid for the imports.

For each line `[step, origin, database_url, folder]` it prints the relay's `[pid, url]`, then its exit status.
"""

import json
import os
import signal
import sys
import tempfile
import traceback
from contextlib import contextmanager

import psycopg  # noqa: F401
import sqlalchemy.dialects.postgresql  # noqa: F401

from support.own_relay import own_relay
from upay3food_relay.processor_client import HttpProcessor
from upay3food_storage_sql import SqlPurchaseStore

writing, call = SqlPurchaseStore.writing, HttpProcessor.call


def serve_until(fatal_step, origin, database_url, folder):
    def at(step):
        if step == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    @contextmanager
    def changing(store):
        with writing(store) as book:
            yield book
            card = book.newest(1)[0].card
            at(f"while writing {card}")
        at(f"after writing {card}")

    def calling(processor, request):
        outcome = call(processor, request)
        at("after the answer")
        return outcome

    SqlPurchaseStore.writing, HttpProcessor.call = changing, calling
    with own_relay(folder, origin, database_url=database_url) as relay:
        print(json.dumps([os.getpid(), relay.url]), flush=True)
        signal.pause()


with tempfile.TemporaryDirectory() as scratch, own_relay(scratch):
    pass  # The first start imports the server and the migrations.

for line in sys.stdin:
    if not os.fork():
        try:
            serve_until(*json.loads(line))
        finally:
            traceback.print_exc()
            os._exit(1)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
