"""The `upay3food` command, killed without warning at the step that the first argument names."""

import os
import signal
import sys

from upay3food.main import main
from upay3food_relay.processor_client import HttpProcessor
from upay3food_storage_sql import SqlAuthorizationStore

STEP = sys.argv.pop(1)
change, call = SqlAuthorizationStore.change, HttpProcessor.call


def at(step):
    if step == STEP:
        os.kill(os.getpid(), signal.SIGKILL)


def changing(store, injection_ref, how):
    def inside_the_transaction(before):
        after = how(before)
        at(f"while writing {after.state}")
        return after

    after = change(store, injection_ref, inside_the_transaction)
    at(f"after writing {after.state}")
    return after


def calling(processor, request):
    outcome = call(processor, request)
    at("after the answer")
    return outcome


SqlAuthorizationStore.change, HttpProcessor.call = changing, calling
main()
