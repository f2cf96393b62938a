"""Our relay on loopback, in this process or in its own, and a processor that misbehaves on request."""

import contextlib
import json
import os
import socket
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.card_requests import CARD, MERCHANT, card_request
from support.command import COMMAND
from support.purchases import purchase_card_request, question
from support.requirements import slow
from upay3food_domain.money import Money
from upay3food_files.profiles import BUILTIN_PROFILES
from upay3food_relay import OwnerClient, run_relay
from upay3food_relay_http.approvals import HttpApprovals

API_KEY, OWNER_KEY = "agent-key-for-tests", "owner-key-for-tests"
KEYS = {"UPAY3FOOD_RELAY_API_KEY": API_KEY, "UPAY3FOOD_RELAY_OWNER_KEY": OWNER_KEY}


def token(_body):
    return 200, [("content-type", "application/json")], b'{"id": "tok_1"}'


def hang_up(_body):
    return None


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.received.append(body.decode())
        self.server.last_headers = self.headers
        if answer := self.server.answer(body):
            status, headers, content = answer
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                for name, value in {"content-length": len(content), **dict(headers)}.items():
                    for one in value if isinstance(value, list) else [value]:
                        self.send_header(name, one)
                self.end_headers()
                self.wfile.write(content)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def scripted_processor(tls=None):
    """`received` holds each body. `answer(body)` gives status, headers and content, or None to hang up."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.received, server.answer = [], token
        server.origin = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@dataclass
class OwnRelay:
    """Both sides of a relay. Its requests are addressed to `processor_origin`, and never to a real host."""

    url: str
    processor_origin: str

    @property
    def owner(self):
        return OwnerClient(self.url, owner_key=OWNER_KEY)

    @property
    def agent(self):
        return HttpApprovals(self.url, api_key=API_KEY)

    def approved(self, *what, **more):
        return self.owner.approve(self.agent.ask(question(*what, **more)).id)["purchase_id"]

    def pay(self, purchase_id, **changes):
        placeholder = self.agent.relay_info().placeholder
        return self.agent.send(
            purchase_card_request(purchase_id, placeholder, "stripe", self.processor_origin, **changes)
        )

    def authorize(self, profile_id="shopify-card-vault", **terms):
        terms = {"merchant": MERCHANT, "max_total": Money(5000), **terms}
        return self.owner.authorize(profile_id=profile_id, **terms)

    def request(self, granted=None, **changes):
        return card_request(granted or self.authorize(), self.processor_origin, **changes)


@contextlib.contextmanager
def refusing_origin():
    """A port that we hold and do not listen on, so that a call to it reaches no other program."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@contextlib.contextmanager
def own_relay(folder, origin=None, *, card=CARD, **options):
    slow("a server")
    keys = {"api_key": API_KEY, "owner_key": OWNER_KEY}
    with contextlib.nullcontext(origin) if origin else refusing_origin() as processor:
        allowed = [(profile_id, processor) for profile_id in BUILTIN_PROFILES]
        with run_relay(card, folder=folder, allow_destinations=allowed, **keys, **options) as relay:
            yield OwnRelay(relay.url, processor)


@contextlib.contextmanager
def relay_process(origin, *, env=KEYS):
    """`upay3food relay serve`, given the card on standard input. `ready` is its first line."""
    slow("a server")
    allowed = [f"--allow-destination={profile_id}={origin}" for profile_id in BUILTIN_PROFILES]
    with subprocess.Popen(
        [*COMMAND, "relay", "serve", "--json", "--port=0", "--card-file=-", *allowed],
        env={**os.environ, **env},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            process.stdin.write(json.dumps(CARD))
            process.stdin.close()
            line = process.stdout.readline()
            assert line, process.stderr.read()
            relay = OwnRelay(json.loads(line)["url"], origin)
            relay.process, relay.ready = process, json.loads(line)
            yield relay
        finally:
            process.kill()
