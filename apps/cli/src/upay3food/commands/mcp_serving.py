"""Running the MCP server, in front of a browser or of a shop's own server."""

import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial

from upay3food.browser_choice import BrowserChoice, shown_address
from upay3food.container import Container
from upay3food.home import scratch_folder
from upay3food.output import complain
from upay3food_domain.checkout.tool_calls.shop_address import ShopAddress
from upay3food_domain.errors import Upay3foodError
from upay3food_mcp.client_config import NPX_ARGUMENTS, find_npx
from upay3food_mcp.container import Container as McpContainer
from upay3food_mcp.session import BrowserUnderGuard, NoRelay, Session
from upay3food_messages import say
from upay3food_runtime.action_result import ActionResultReader
from upay3food_runtime.guard_setup import guarding
from upay3food_runtime.questions import OnAsked
from upay3food_runtime.tool_guard import ToolGuard

# The model can give the user the link only once the call has returned.
_LOCKED_CALL_WAIT_SECONDS = 10.0


def serve_a_browser(
    container: Container, choice: BrowserChoice, relay_url: str | None, timeout: float | None, *, browse: bool
) -> None:
    if browse and not (choice.cdp_url or choice.cdp_port):
        # The child is told of the port before any browser has started.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            choice = replace(choice, cdp_port=probe.getsockname()[1])
    if choice.keep_profile:
        # Many shops keep the cart and the login in a session cookie. The profile has no tabs to restore.
        choice = replace(choice, browser_args=[*choice.browser_args, "--restore-last-session"])
    cdp_url = choice.cdp_url or f"http://127.0.0.1:{choice.cdp_port}"
    mcp = _mcp(container, relay_url, partial(_guarded_browser, container, choice, relay_url, timeout))
    session, browsing = mcp.session(), None
    with _running(container) as running:
        if browse:
            command = [find_npx(), *NPX_ARGUMENTS]
            folder = running.enter_context(scratch_folder(container.settings().home))
            child = running.enter_context(closing(container.browsing_server(command, cdp_url, folder)))
            browsing = mcp.browsing(child, cdp_url)
        # It ends first, since a client leaves the browser only a moment to save its cookies.
        running.callback(session.close)
        if choice.cdp_url:
            _attach_now(session)
        mcp.browser_server(browsing).run()


def serve_a_shop(
    container: Container, address: ShopAddress, relay_url: str | None, timeout: float | None
) -> None:
    def start(on_asked: OnAsked) -> ToolGuard:
        if not relay_url:
            raise NoRelay
        payment = container.payments().asking_the_owner(
            relay_url, timeout=timeout or _LOCKED_CALL_WAIT_SECONDS
        )
        (guard := container.tool_guard(payment)).questions.on_asked = on_asked
        return guard

    with _running(container) as running:
        client = running.enter_context(closing(container.shops_server(address)))
        mcp = _mcp(container, relay_url, start, shop_origin=address.origin, shop_client=client)
        running.callback(mcp.shop().close)
        mcp.shop_server().run()


def _mcp(
    container: Container, relay_url: str | None, start: Callable[[OnAsked], object], **more: object
) -> McpContainer:
    return McpContainer(
        price_book=container.price_book,
        journal=container.journal,
        clock=container.clock,
        relay=partial(container.relay, relay_url) if relay_url else None,
        start=start,
        **more,
    )


@contextmanager
def _guarded_browser(
    container: Container,
    choice: BrowserChoice,
    relay_url: str | None,
    timeout: float | None,
    on_asked: OnAsked,
) -> Iterator[BrowserUnderGuard]:
    with container.database():
        payments = container.payments()
        if relay_url:
            guard = container.guard(payments.asking_the_owner(relay_url, timeout=timeout))
            guard.questions.on_asked = on_asked
        else:
            # Nobody can approve, and a guard that has finished stops every order as `not_approved`.
            guard = container.guard(payments.one_order({"max_total": "1", "purchase": "no relay"}))
            guard.finish()
        with guarding(guard, partial(container.browser, choice)) as browser:
            cdp_url = browser.cdp_url
            yield BrowserUnderGuard(
                cdp_url=shown_address(cdp_url) or "",
                tabs=container.tabs(cdp_url),
                buying=container.buying(guard, cdp_url) if relay_url else None,
                action_results=ActionResultReader(guard),
                has_gone=lambda: guard.lost_browser,
            )


def _attach_now(session: Session) -> None:
    """Guard a running browser at once, since the agent can use it before it calls any tool of ours."""
    try:
        session.browser()
    except Upay3foodError as error:
        complain(say("mcp.not_attached", error=error))


@contextmanager
def _running(container: Container) -> Iterator[ExitStack]:
    """An exit stack that is also closed on SIGINT and SIGTERM."""
    running = ExitStack()

    def end(*_: object) -> None:
        with suppress(Upay3foodError):
            running.close()
        # The thread that reads standard input cannot be interrupted.
        os._exit(0)

    def on_a_signal(handler: signal.Handlers | None) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, handler or end)

    with container.database(), running:
        on_a_signal(None)
        try:
            yield running
        finally:
            # A client that has closed our input soon sends a signal too, which must not cut the ending short.
            on_a_signal(signal.SIG_IGN)
