"""`upay3food pay`: hold a placeholder in a browser, and pay through a relay."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any, TextIO, cast

import click

from upay3food.output import complain, console, emit, inert, json_option

if TYPE_CHECKING:
    from upay3food_domain.paying.events import PaymentEvent
    from upay3food_domain.paying.guard import Guard

_STATUS = {"yes": 0, "no": 1, "maybe": 3}
_STYLE = {"relayed": "green", "refused": "red", "failed": "red"}
_LAUNCH_ONLY = ("headless", "cdp_port", "loopback_only", "browser_args", "keep_profile")
_POLL_SECONDS = 0.05


@click.command("pay")
@click.option(
    "--cdp", "cdp_url", metavar="URL", help="Attach to the browser at this http(s) or ws(s) address."
)
@click.option(
    "--launch", is_flag=True, help="Start a browser that delivers nothing even if this program dies."
)
@click.option("--headless", is_flag=True, help="With --launch: show no window.")
@click.option(
    "--cdp-port", type=click.IntRange(0, 65535), metavar="N", help="With --launch: the agent's port."
)
@click.option("--loopback-only", is_flag=True, help="With --launch: refuse every host but this machine.")
@click.option(
    "--browser-arg", "browser_args", multiple=True, metavar="ARG", help="With --launch: a flag for it."
)
@click.option("--keep-profile", is_flag=True, help="With --launch: keep logins and cookies for the next run.")
@click.option("--authorization", metavar="FILE", help="What `relay authorize --json` printed; - reads stdin.")
@click.option("--relay", "relay_url", metavar="URL", help="The relay: https, or http on loopback.")
@click.option("--transaction", "transaction_id", metavar="ID", help="The relay's transaction.")
@click.option("--injection-ref", metavar="REF", help="The relay's reference for the placeholder.")
@click.option("--profile", "profile_id", metavar="ID", help="The processor profile, such as stripe.")
@click.option("--expect-total", metavar="AMOUNT", help="Pay only a page that proves exactly this total.")
@click.option("--max-total", metavar="AMOUNT", help="Pay only a page that proves at most this total.")
@click.option("--currency", metavar="CODE", help="For an amount with no symbol.  [default: BRL]")
@click.option("--merchant", metavar="ORIGIN", help="Pay only from a top page of this origin.")
@click.option(
    "--min-proof",
    type=click.Choice(["itemised", "summed", "stated"]),
    default="itemised",
    show_default=True,
    help="How well the page must prove its total.",
)
@click.option("--retry", is_flag=True, help="Repeat a call that failed in passing, until --timeout.")
@click.option(
    "--timeout",
    type=float,
    default=55,
    show_default=True,
    metavar="SECONDS",
    help="How long a request may wait.",
)
@click.option("--once", is_flag=True, help="End at the first outcome.")
@click.option(
    "--linger",
    type=click.FloatRange(0, 3600),
    default=3,
    show_default=True,
    metavar="SECONDS",
    help="With --once: how long the page stays guarded, to place its order, after the card went.",
)
@click.option("--dry-run", is_flag=True, help="Report what would be paid, and never call the relay.")
@json_option
def command(
    cdp_url: str | None, launch: bool, once: bool, linger: float, as_json: bool, **options: Any
) -> int:
    """Hold a placeholder card, and hand the request that carries it to a relay.

    Reads UPAY3FOOD_PLACEHOLDER and UPAY3FOOD_RELAY_API_KEY, and runs until Ctrl-C or SIGTERM.

    The exit status says whether the card was sent: 0 yes, 1 no, 3 maybe.
    """
    browser = {name: options.pop(name) for name in _LAUNCH_ONLY}
    if launch == (cdp_url is not None):
        raise click.UsageError("Give either --cdp URL or --launch.")
    if not launch and (stray := next((name for name, value in browser.items() if value), None)):
        raise click.UsageError(f"--{stray.replace('_args', '_arg').replace('_', '-')} needs --launch.")
    if options["expect_total"] is not None and options["max_total"] is not None:
        raise click.UsageError("Give either --expect-total or --max-total.")

    from upay3food.containers.paying import PayingContainer
    from upay3food.paying.entry import holding, kept_profile
    from upay3food.paying.terms import Terms
    from upay3food.settings import load_settings

    container, stop = PayingContainer(settings=load_settings()), threading.Event()

    def arm(guard: "Guard") -> AbstractContextManager[object]:
        nonlocal cdp_url
        # Until now nothing is held, and a signal may end the program as usual.
        _stop_on_signals(stop)
        if once:
            guard.close_at_first_outcome()
        if cdp_url is not None:
            return container.interceptor(cdp_url, guard)
        profile = kept_profile(container) if browser.pop("keep_profile") else None
        launched = container.launched_browser(guard, executable=None, profile=profile, **browser)
        cdp_url = launched.cdp_url
        return launched

    # A person sees each refusal as an event, and does not need it again as a log line.
    logging.getLogger("upay3food.paying").setLevel(logging.WARNING if as_json else logging.ERROR)
    logging.lastResort = _Warnings(logging.WARNING)
    with holding(cast(Terms, options), container, arm, warn=_warn) as guard:
        _announce(guard, cdp_url or "", as_json=as_json)
        guard.events.subscribe(lambda event: _show(event, as_json=as_json))
        _hold(guard, stop, linger)
    return _conclude(guard, as_json=as_json)


def _stop_on_signals(stop: threading.Event) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # `nohup` has set SIGHUP aside, and that stands.
        if number is not None and (name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN):
            signal.signal(number, lambda *_: stop.set())


def _hold(guard: "Guard", stop: threading.Event, linger: float) -> None:
    from upay3food_domain.paying.events import CardRelayed

    def wait_until(done: Callable[[], bool]) -> None:
        while not (stop.is_set() or guard.events.ended or done()):
            time.sleep(_POLL_SECONDS)

    wait_until(lambda: guard.is_spent)
    guard.flush()
    if any(isinstance(event, CardRelayed) for event in guard.events.so_far()):
        # The page holds only a token so far. It has yet to place the order, and may resend the form.
        end = time.monotonic() + linger
        wait_until(lambda: time.monotonic() >= end)


def _shown_address(cdp_url: str) -> str | None:
    """The path and the query of a hosted browser's address hold its token."""
    from upay3food_domain.paying.origins import origin_of

    origin = origin_of(cdp_url)
    # Nothing answers at the bare origin of Chromium's own socket, but its discovery address does.
    return origin.replace("ws://", "http://") if origin and "/devtools/browser/" in cdp_url else origin


def _announce(guard: "Guard", cdp_url: str, *, as_json: bool) -> None:
    from upay3food.paying.sentences import approved, standing_of_the_card

    address = _shown_address(cdp_url)
    total, merchant = approved(guard.approval), guard.approval.merchant
    if (card_sent := guard.card_sent) != "no":
        earlier = standing_of_the_card(card_sent, guard.placeholder.injection_ref)
        _warn(f"this injection has been tried before. {earlier}")
    terms = (f" for {total}" if total else "") + (f" at {merchant}" if merchant else "")
    words = f"Ready: holding the placeholder{terms}. The agent's browser is at {address}"
    _print({"event": "ready", "cdp_url": address} if as_json else words, "bold")


def _show(event: "PaymentEvent", *, as_json: bool) -> None:
    from upay3food.paying.sentences import sentence

    line = event.to_dict()
    _print(line | {"message": sentence(event)} if as_json else sentence(event), _STYLE.get(line["event"]))


def _conclude(guard: "Guard", *, as_json: bool) -> int:
    from upay3food.paying.sentences import standing_of_the_card

    card_sent = guard.card_sent
    words = standing_of_the_card(card_sent, guard.placeholder.injection_ref)
    if guard.lost_browser:
        fix = " Start it again to go on." if card_sent == "no" else ""
        _warn(f"the browser has closed or its connection was lost. {words}{fix}")
    elif not as_json:
        _print(words, "bold")
    return _STATUS[card_sent]


def _print(line: dict[str, Any] | str, style: str | None) -> None:
    with _even_if_unread(sys.stdout):
        if isinstance(line, dict):
            emit(line)
        elif sys.stdout.isatty():
            console().print(inert(line), style=style, soft_wrap=True)
        else:
            print(inert(line), flush=True)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _warn(record.getMessage())


def _warn(message: str) -> None:
    with _even_if_unread(sys.stderr):
        complain(message)


@contextmanager
def _even_if_unread(stream: TextIO) -> Iterator[None]:
    """A reader that has left must neither end the payment nor change its exit status."""
    try:
        yield
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
