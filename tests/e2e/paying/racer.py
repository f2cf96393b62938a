"""One of several processes that each hold a request of their own for one injection."""

import json
import sys
import uuid

from support.pauses import ScriptedPause, card_request, guard_through, outcome_of
from upay3food_relay_http import HttpRelay
from upay3food_storage_sql import Database, SqlLedger


class AtTheStartingLine(SqlLedger):
    """Waits between being told to send and claiming, so only the claim keeps the racers apart."""

    started = False

    def change(self, injection_ref, decide):
        if self.started:
            return super().change(injection_ref, decide)
        self.started = True
        print("ready", flush=True)
        sys.stdin.readline()
        entry = super().change(injection_ref, decide)
        print(f"{len(entry.attempts)} in the ledger", flush=True)
        return entry


if __name__ == "__main__":
    database_url, relay_url = sys.argv[1:]
    ledger = AtTheStartingLine(Database(database_url))
    guard = guard_through(HttpRelay(relay_url, api_key="key"), ledger=ledger, timeout=280)
    print(json.dumps(outcome_of(guard, ScriptedPause(card_request(uuid.uuid4().hex)))))
