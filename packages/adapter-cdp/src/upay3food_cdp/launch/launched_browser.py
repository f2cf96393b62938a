"""A browser of our own that fails closed: without interception, it reaches nothing."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from upay3food_cdp.interception.interceptor import Interceptor
from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.launch.checks import preloads_nothing, replace_first_tabs, require_use_of
from upay3food_cdp.tunnel.proxy import Tunnel
from upay3food_domain.checkout.browser import RequestGuard
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.errors import BrowserError, InvalidInput
from upay3food_domain.reading.page import Page

# A flag that starts like one of these would take the browser past the tunnel, or off our profile or port.
_RESERVED_FLAGS = ("proxy-", "no-proxy-server", "user-data-dir", "profile-directory", "remote-debugging-")


class LaunchedBrowser:
    """A guarded browser behind our tunnel. Make one with `start`, and give `cdp_url` to the agent."""

    def __init__(self, cdp_url: str, interceptor: Interceptor, ending: contextlib.ExitStack) -> None:
        self.cdp_url = cdp_url
        self.interceptor = interceptor
        self._ending = ending
        self._closing = threading.Lock()

    @classmethod
    def start(
        cls,
        guard: RequestGuard | Payment | None,
        *,
        executable: str | Path | None = None,
        profile: str | Path | None = None,
        headless: bool = False,
        cdp_port: int | None = None,
        loopback_only: bool = False,
        browser_args: Sequence[str] = (),
        capture_script: str | None = None,
        parse_capture: Callable[[str], Page] | None = None,
    ) -> Self:
        """Return once the guard sees every request. Until then the browser can load nothing.

        `profile` is a folder to keep between runs. With `loopback_only`, only this machine can be reached.
        """
        _refuse_reserved(browser_args)
        # Closed in reverse: fail what is held, cut the tunnel, detach, end the browser, free the port.
        with contextlib.ExitStack() as ending:
            tunnel = ending.enter_context(Tunnel(loopback_only=loopback_only))
            flags = [*_flags_for(tunnel.port, loopback_only), *browser_args]
            start = partial(
                BrowserProcess.start,
                executable,
                profile=profile,
                headless=headless,
                cdp_port=cdp_port,
                args=flags,
            )
            process = ending.enter_context(_start_without_preloading(start, is_kept=profile is not None))
            require_use_of(tunnel, process)
            interceptor = ending.enter_context(
                Interceptor.attach(
                    process.ws_url,
                    guard,
                    capture_script=capture_script,
                    parse_capture=parse_capture,
                    sending_once=tunnel.sending_once,
                )
            )
            ending.callback(tunnel.cut)
            ending.callback(interceptor.close_the_guard)
            interceptor.on_lost(tunnel.cut)
            replace_first_tabs(process)
            tunnel.open(interceptor.is_alive)
            return cls(process.cdp_url, interceptor, ending.pop_all())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def on_lost(self, handler: Callable[[], object]) -> None:
        """Run `handler` once if the browser or its socket goes before `close`; at once if it already has."""
        self.interceptor.on_lost(handler)

    def close(self) -> None:
        """Fail what is held, cut the tunnel, end the browser, remove a temporary profile. Safe to repeat."""
        with self._closing:
            self._ending.close()


def _flags_for(tunnel_port: int, loopback_only: bool) -> list[str]:
    flags = [
        f"--proxy-server=socks5://127.0.0.1:{tunnel_port}",
        # Loopback would otherwise go direct.
        "--proxy-bypass-list=<-loopback>",
        "--disable-quic",
        # Playwright does not notice when a page is restored from that cache.
        "--disable-back-forward-cache",
        # In a narrow window, shops fold the order's summary away.
        "--window-size=1366,900",
    ]
    if loopback_only:
        flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    return flags


def _refuse_reserved(browser_args: Sequence[str]) -> None:
    for argument in browser_args:
        # Only the name is shown: a proxy's address can hold a password.
        name = argument.strip().partition("=")[0]
        if not name.startswith("-") or not name.strip("-"):
            raise InvalidInput("browser.argument_not_a_flag")
        if name.lstrip("-").lower().startswith(_RESERVED_FLAGS):
            raise InvalidInput("browser.argument_reserved", flag=name)


def _start_without_preloading(start: Callable[..., BrowserProcess], *, is_kept: bool) -> BrowserProcess:
    """Start a browser that obeys our preference against preloads, which would bypass interception.

    One with a private /tmp cannot see a profile there, so the second try puts the profile in the home folder.
    """
    for within in (None,) if is_kept else (None, Path.home()):
        with contextlib.ExitStack() as ending:
            process = ending.enter_context(start(within=within))
            if preloads_nothing(process):
                ending.pop_all()
                return process
    raise BrowserError("browser.ignores_preferences")
