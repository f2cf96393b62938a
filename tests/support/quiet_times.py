"""How long the guard watches a page after a press, made short for tests."""

import sys

from upay3food_domain.checkout.machine import watching

_LOOK_SECONDS = 0.1
# Long enough for a busy machine's page to follow one request with the next.
_MOST_QUIET_SECONDS = 2.0
_MAIN = "from upay3food.main import main; main()"
_SHORTEN = f"""from upay3food_domain.checkout.machine import watching as w
w.LOOK_SECONDS = {_LOOK_SECONDS}
w.QUIET_SECONDS.update({{each: min(s, {_MOST_QUIET_SECONDS}) for each, s in w.QUIET_SECONDS.items()}})"""

IMPATIENT = [sys.executable, "-c", f"{_SHORTEN}\n{_MAIN}"]
"""The `upay3food` command, with the same short times."""


def shorten_quiet_times(monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", _LOOK_SECONDS)
    for outcome, seconds in watching.QUIET_SECONDS.items():
        monkeypatch.setitem(watching.QUIET_SECONDS, outcome, min(seconds, _MOST_QUIET_SECONDS))
