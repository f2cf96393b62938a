"""Running a script in a tab's isolated world, which the page's scripts can neither see nor change."""

from collections.abc import Iterator
from contextlib import contextmanager

from upay3food_cdp.protocol.connection import Connection
from upay3food_domain.errors import UnreadablePage

_WORLD = "upay3food-reading"


@contextmanager
def attached(connection: Connection, tab: str) -> Iterator[str]:
    """Attach to a tab, and yield the session's id."""
    session = connection.call("Target.attachToTarget", {"targetId": tab, "flatten": True})["sessionId"]
    try:
        yield session
    finally:
        connection.send("Target.detachFromTarget", {"sessionId": session})


def evaluate_isolated(connection: Connection, tab: str, session: str, script: str, timeout: float) -> str:
    """Run `script` in the tab's top frame, and return the string that it evaluates or resolves to."""
    world = connection.call(
        "Page.createIsolatedWorld", {"frameId": tab, "worldName": _WORLD}, session, timeout
    )
    question = {"expression": script, "contextId": world["executionContextId"], "awaitPromise": True}
    answer = connection.call("Runtime.evaluate", question, session, timeout)
    text = answer["result"].get("value")
    if "exceptionDetails" in answer or not isinstance(text, str):
        raise UnreadablePage("tab.not_captured")
    return text
