"""A relay on loopback that speaks the wire format and answers as a test tells it to.

An answer is a function of the call that gives `(status, body)`, or None to hang up without a word.
"""

import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from support.waiting import wait_until


@dataclass(frozen=True)
class Call:
    path: str
    headers: dict
    body: dict


def relayed(body='{"id": "tok_scripted", "last_four": "0000"}', *, status=200, headers=None, cookies=None):
    response = {"status": status, "headers": headers or {"content-type": "application/json"}, "body": body}
    if cookies is not None:
        response["setCookies"] = cookies
    return http_answer(200, {"outcome": "relayed", "response": response})


def refused(reason):
    return http_answer(200, {"outcome": "refused", "reason": reason})


def unknown():
    return http_answer(200, {"outcome": "unknown"})


def http_answer(status, body):
    """`body` is sent as it is when bytes, and as JSON otherwise."""
    return lambda _call: (status, body)


def hang_up():
    return lambda _call: None


def forwarded(placeholder, card):
    """Really call the destination, which must be on 127.0.0.1, with `card` in place of `placeholder`.

    As any relay must, it answers a repeated idempotency key with the first outcome, and sends nothing.
    """
    outcomes = {}

    def answer(call):
        key = call.body["idempotencyKey"]
        if key not in outcomes:
            outcomes[key] = send(call)
        return outcomes[key]

    def send(call):
        request = call.body["request"]
        assert httpx.URL(request["url"]).host == "127.0.0.1"
        response = httpx.request(
            request["method"],
            request["url"].replace(placeholder, card),
            headers=request["headers"],
            content=(request["body"] or "").replace(placeholder, card),
            trust_env=False,
            verify=False,  # Plain HTTP: loading the certificate store would only cost time.
        )
        return relayed(response.text, status=response.status_code, headers=dict(response.headers))(call)

    return answer


class WireRelay:
    """`calls` is what arrived, noted before it is answered."""

    def __init__(self):
        self.calls = []
        self._answers = [relayed()]
        self._lock = threading.Lock()
        self._released = threading.Event()
        self._released.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.relay = self
        self._server.server_bind()
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def answer(self, *answers):
        """The next calls get these in turn, and the last one repeats."""
        with self._lock:
            self._answers = list(answers)

    def hold(self):
        """Calls wait for `release`."""
        self._released.clear()

    def release(self):
        self._released.set()

    def wait_for_calls(self, count=1):
        wait_until(lambda: len(self.calls) >= count, f"{count} relay call(s)")

    def listen(self):
        self._server.server_activate()
        self._thread.start()

    def close(self):
        self.release()
        if self._thread.is_alive():
            self._server.shutdown()
        self._server.server_close()

    def _take(self, call):
        with self._lock:
            self.calls.append(call)
            answer = self._answers.pop(0) if len(self._answers) > 1 else self._answers[0]
        self._released.wait()
        return answer(call)


@contextlib.contextmanager
def wire_relay(*answers, listening=True):
    """With `listening=False` the port is reserved and refuses connections until `listen()`."""
    with contextlib.closing(WireRelay()) as relay:
        if answers:
            relay.answer(*answers)
        if listening:
            relay.listen()
        yield relay


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.relay._take(Call(self.path, headers, body))
        if answer is None:
            return
        status, content = answer
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass
