"""Whose script is running, by its stack. Code that an agent's tool evaluates has no address."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile

from upay3food_cdp.lock.script import SOURCE_URL
from upay3food_cdp.protocol.connection import Params

CallSite = tuple[str, int, int]


def agents_call(stack: Params | None) -> CallSite | None:
    """Where the agent's code called into the page's or the browser's, if the agent's began it all."""
    at_the_root = list(takewhile(_is_an_agents, reversed(list(_frames(stack)))))
    return _site(at_the_root[-1]) if at_the_root else None


def agents_event(stack: Params | None) -> CallSite | None:
    """The same for the stack of one of the lock's listeners, if the agent's own code fired the event."""
    firing = next(dropwhile(lambda frame: frame["url"] == SOURCE_URL, _frames(stack)), None)
    site = agents_call(stack)
    return site if firing and site == _site(firing) else None


def _frames(stack: Params | None) -> Iterator[Params]:
    """Innermost first, through each await and timer."""
    while stack:
        yield from stack["callFrames"]
        stack = stack.get("parent")


def _is_an_agents(frame: Params) -> bool:
    return "://" not in frame["url"]


def _site(frame: Params) -> CallSite:
    return frame["scriptId"], frame["lineNumber"], frame["columnNumber"]
