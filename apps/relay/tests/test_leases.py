import threading
from types import SimpleNamespace

from upay3food_relay.running import _renewing_flights


def test_leases_are_still_renewed_after_a_fault_whose_text_is_not_logged(caplog):
    faults, renewed = [ValueError("4242424242424242")], threading.Event()

    def renew_flights():
        if faults:
            raise faults.pop()
        renewed.set()

    with _renewing_flights(SimpleNamespace(renew_flights=renew_flights)):
        assert renewed.wait(20)
    assert "ValueError" in caplog.text
    assert "4242" not in caplog.text
