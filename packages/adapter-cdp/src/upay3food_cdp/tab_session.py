"""Capturing one tab from a world of our own, which the page's scripts can neither see nor change."""

from collections.abc import Iterator
from contextlib import contextmanager

from upay3food_cdp.connection import Connection
from upay3food_domain.errors import UnreadablePage

_WORLD = "upay3food-reading"


@contextmanager
def attached(connection: Connection, tab: str) -> Iterator[str]:
    """A session on the tab."""
    session = connection.call("Target.attachToTarget", {"targetId": tab, "flatten": True})["sessionId"]
    try:
        yield session
    finally:
        connection.send("Target.detachFromTarget", {"sessionId": session})


def evaluate_apart(connection: Connection, tab: str, session: str, script: str, timeout: float) -> str:
    """The text that `script` gives, or promises, in the tab's top frame."""
    world = connection.call(
        "Page.createIsolatedWorld", {"frameId": tab, "worldName": _WORLD}, session, timeout
    )
    question = {"expression": script, "contextId": world["executionContextId"], "awaitPromise": True}
    answer = connection.call("Runtime.evaluate", question, session, timeout)
    text = answer["result"].get("value")
    if "exceptionDetails" in answer or not isinstance(text, str):
        raise UnreadablePage("tab.not_captured")
    return text
