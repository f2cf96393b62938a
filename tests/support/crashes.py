"""One round of a crash: hold a placeholder or an order, break, and ask the site what it got.

Each returns whether it was delivered. It attaches to `browser`, or, without one, launches.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from unittest import mock

from support.launching import (
    PLACEHOLDER,
    Site,
    agent_at,
    launch,
    processes_naming,
    stalled_gate,
    stalled_payment,
)
from support.waiting import wait_until
from support.wiretap import Wiretap
from upay3food_cdp import Interceptor
from upay3food_cdp.runs import clear_crashed_runs
from upay3food_html import capture_script, parse_capture

# Each is a function that sends the number, and resolves when the page knows how that went.
CHANNELS = {
    "fetch": "n => fetch('/pay', {method: 'POST', body: n}).catch(String)",
    "keepalive": "n => fetch('/pay', {method: 'POST', body: n, keepalive: true}).catch(String)",
    "image": "n => Object.assign(new Image(), {src: `/pay?n=${n}&${Math.random()}`}).decode().catch(String)",
    "form": """n => new Promise(done => {
        document.body.innerHTML = `<iframe name=f></iframe>
            <form method=post action=/pay target=f><input name=n value=${n}>`;
        document.querySelector('iframe').onload = done;
        document.forms[0].submit();
    })""",
}
# The same ways out, to a platform's order endpoint or after an order button. The number only marks it.
ORDERS = {
    f"an order by {name}": script.replace("/pay", "/module/cod/validation")
    for name, script in CHANNELS.items()
}
ORDERS["an order by its button"] = f"""n => {{
    document.body.innerHTML = '<button>Fazer pedido</button>';
    document.querySelector('button').click();
    return ({CHANNELS["fetch"]})(n);
}}"""
_LATER_TRIES = 3
_READING = {"capture_script": capture_script(), "parse_capture": parse_capture}


def killed(channel, browser=None):
    """The paying process gets SIGKILL."""
    with Site() as site, tempfile.TemporaryDirectory() as scratch:
        with (
            paying_process(scratch, browser, channel=channel) as (payer, cdp_url),
            agent_at(cdp_url) as agent,
        ):
            _send(agent, site, channel)
            assert payer.stdout.readline() == "held\n"
            assert not site.has_seen(PLACEHOLDER)
            payer.kill()
            payer.wait()
            _try_again(agent)
        assert not processes_naming(scratch)
        return site.has_seen(PLACEHOLDER)


def dropped(channel, browser=None):
    """The browser's end of the CDP socket closes. Ours hears of it only after the request has been let go."""
    held = threading.Event()
    attach = Interceptor.attach
    with Site() as site, contextlib.closing(Wiretap()) as tap:

        def attach_through_the_tap(ws_url, guard, **options):
            return attach(tap.in_front_of(ws_url), guard, **options)

        with mock.patch.object(Interceptor, "attach", attach_through_the_tap):
            guard = _guard_of(channel, held.set)
            paying = (
                Interceptor.attach(browser.ws_url, guard, **_READING)
                if browser
                else launch(guard, **_READING)
            )
        with paying, contextlib.closing(tap), agent_at((browser or paying).cdp_url) as agent:
            _send(agent, site, channel)
            wait_until(held.is_set, "the request to be held")
            assert not site.has_seen(PLACEHOLDER)
            tap.drop_the_browsers_end()
            wait_until(
                lambda: tap.spoken_to_since_the_drop.is_set() or site.has_seen(PLACEHOLDER),
                "the request to reach the tunnel or the site",
            )
            tap.close()
            _try_again(agent)
        return site.has_seen(PLACEHOLDER)


FAULTS = {"SIGKILL": killed, "dropped socket": dropped}


@contextlib.contextmanager
def paying_process(scratch, browser=None, profile=None, channel=""):
    """Its temporary files are in `scratch`, where no other launch looks for what a crash has left."""
    environment = {**os.environ, "TMPDIR": str(scratch), "PYTHONPATH": str(Path(__file__).parents[1])}
    command = [
        sys.executable,
        "-m",
        __name__,
        browser.cdp_url if browser else "",
        str(profile or ""),
        channel,
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as payer:
        try:
            yield payer, payer.stdout.readline().strip()
        finally:
            payer.kill()
            payer.wait()
            with mock.patch.object(tempfile, "tempdir", str(scratch)):
                clear_crashed_runs()


def _send(agent, site, channel):
    """The page's own connection is still open, so the request needs no new one."""
    assert agent.visit(site.url) is None
    agent.run(f"window.send = {(CHANNELS | ORDERS)[channel]}; window.first = send('{PLACEHOLDER}'); 0")


def _try_again(agent):
    agent.run("first.then(() => 0)")
    for _ in range(_LATER_TRIES):
        agent.run(f"send('{PLACEHOLDER}').then(() => 0)")


def _guard_of(channel, on_held):
    return (stalled_gate if channel in ORDERS else stalled_payment)(on_held)


def _pay(cdp_url, profile, channel):
    payment = _guard_of(channel, lambda: print("held", flush=True))
    with (
        Interceptor.attach(cdp_url, payment, **_READING)
        if cdp_url
        else launch(payment, profile=profile or None, **_READING) as paying
    ):
        print(cdp_url or paying.cdp_url, flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    _pay(*sys.argv[1:])
