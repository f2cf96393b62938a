import pytest

from upay3food_domain.checkout.machine import watching
from upay3food_domain.checkout.order_step import Outcome


@pytest.fixture(autouse=True)
def quick_outcomes(monkeypatch):
    """A press that has sent nothing yet keeps its long wait, so that a test's next request is its own."""
    monkeypatch.setattr(watching, "LOOK_SECONDS", 0.005)
    monkeypatch.setattr(watching, "QUIET_SECONDS", dict.fromkeys(Outcome, 0) | {Outcome.IN_DOUBT: 60})
