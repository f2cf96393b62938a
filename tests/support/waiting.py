"""Waiting for a condition, never for time."""

import time


def wait_until(condition, what, *, timeout=60):
    """Return the first truthy value of `condition()`. The timeout only bounds a failing test."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value
