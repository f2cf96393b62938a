"""One round of a crash: hold a placeholder, an order or a press, break, and ask the site what it got.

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
    stalled_order,
    stalled_payment,
)
from support.waiting import wait_until
from support.wiretap import Wiretap
from upay3food_cdp import Interceptor
from upay3food_cdp.launch.runs import clear_crashed_runs
from upay3food_html import capture_script, parse_capture

# Each is a function that sends the number, and resolves when the page knows how that went.
CHANNELS = {
    "fetch": "n => fetch('/pay', {method: 'POST', body: n}).catch(String)",
    "keepalive": "n => fetch('/pay', {method: 'POST', body: n, keepalive: true}).catch(String)",
    "image": "n => Object.assign(new Image(), {src: `/pay?n=${n}&${Math.random()}`}).decode().catch(String)",
    "form": """n => new Promise(done => {
        const box = document.body.appendChild(document.createElement('div')), frame = `f${frames.length}`;
        box.innerHTML = `<iframe name=${frame}></iframe>
            <form method=post action=/pay target=${frame}><input name=n value=${n}>`;
        box.querySelector('iframe').onload = done;
        box.querySelector('form').submit();
    })""",
}
# The same ways out, to a platform's order endpoint and with no press. The number only marks it.
ORDERS = {
    f"an order by {name}": script.replace("/pay", "/module/cod/validation")
    for name, script in CHANNELS.items()
}
# Each presses the checkout's button, whose page then sends the number.
PRESSES = {
    "a click": lambda agent: agent.click("button"),
    "Enter in a field": lambda agent: agent.press_enter("input"),
    "a scripted click": lambda agent: agent.run("document.querySelector('button').click()"),
    "a scripted submission": lambda agent: agent.run("document.forms[0].requestSubmit()"),
}
_CHECKOUT = """<h2>Seu pedido</h2><ul><li><span>1x Marmita</span> <span>R$ 27,99</span></li></ul>
<p>Subtotal <span>R$ 27,99</span></p><p>Taxa de entrega <span>R$ 4,99</span></p>
<p>Total <span>R$ 32,98</span></p><form><input name=note><button>Fazer pedido</button></form>"""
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
            _try_again(agent, channel)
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
            if channel not in PRESSES:
                wait_until(
                    lambda: tap.spoken_to_since_the_drop.is_set() or site.has_seen(PLACEHOLDER),
                    "the request to reach the tunnel or the site",
                )
            tap.close()
            _try_again(agent, channel)
        return site.has_seen(PLACEHOLDER)


def unguarded(channel, browser):
    """The control for a press: the same round in a browser that nothing has ever guarded."""
    with Site() as site, agent_at(browser.cdp_url) as agent:
        _send(agent, site, channel)
        agent.run("Promise.all(sent).then(() => 0)")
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
    send = (CHANNELS | ORDERS).get(channel, CHANNELS["fetch"])
    agent.run(f"""document.body.innerHTML = `{_CHECKOUT}`;
        window.sent = [];
        window.send = () => void sent.push(({send})('{PLACEHOLDER}'));
        document.forms[0].onsubmit = event => (event.preventDefault(), send()); 0""")
    PRESSES.get(channel, _send_by_script)(agent)


def _send_by_script(agent):
    agent.run("send()")


def _try_again(agent, channel):
    """After a press, the agent tries every way to press, on the page that is still loaded."""
    agent.run("Promise.all(sent).then(() => 0)")
    for try_again in PRESSES.values() if channel in PRESSES else [_send_by_script] * _LATER_TRIES:
        try_again(agent)
        agent.run("Promise.all(sent).then(() => 0)")


def _guard_of(channel, on_held):
    return (stalled_payment if channel in CHANNELS else stalled_order)(on_held)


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
