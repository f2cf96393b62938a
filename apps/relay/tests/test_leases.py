import threading
from datetime import timedelta

from upay3food_relay.running import _repeating


def test_leases_are_still_renewed_after_a_fault_whose_text_is_not_logged(caplog):
    faults, renewed = [ValueError("4242424242424242")], threading.Event()

    def renew_leases():
        if faults:
            raise faults.pop()
        renewed.set()

    with _repeating(renew_leases, timedelta(milliseconds=10)):
        assert renewed.wait(20)
    assert "ValueError" in caplog.text
    assert "4242" not in caplog.text
