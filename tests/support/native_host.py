"""Speaking to the native host as the extension does."""

import contextlib
import json
import struct
import subprocess
import sys
import time

HOST_COMMAND = [sys.executable, "-m", "upay3food.native_host"]


def request(kind, **fields):
    return json.dumps({"protocol": 1, "id": 7, "type": kind, **fields}).encode()


def checkout_capture(total="32,98"):
    """A capture of a checkout that adds up to R$ 32,98."""
    rows = [("1x Açaí 700ml", "31,99"), ("Subtotal", "31,99"), ("Taxa de entrega", "0,00")]
    rows += [("Taxa de serviço", "0,99"), ("Total", total)]
    nodes = [["html", 0, {}], ["body", 0, {}], ["section", 0, {}]]
    for label, amount in rows:
        nodes += [["div", 0, {}], ["span", 0, {}], label, 0, ["span", 0, {}], f"R$ {amount}", 0, 0]
    nodes += [["button", 0, {}], "Fazer pedido", 0, 0, 0, 0]
    url = "https://www.ifood.com.br/pedido/finalizar"
    return json.dumps({"format": 1, "time": int(time.time() * 1000), "url": url, "nodes": nodes})


class HostProcess:
    def __init__(self, process):
        self.process = process

    def send(self, payload):
        self.process.stdin.write(struct.pack("=I", len(payload)) + payload)
        self.process.stdin.flush()

    def reply(self):
        (length,) = struct.unpack("=I", self.process.stdout.read(4))
        return json.loads(self.process.stdout.read(length))

    def ask(self, kind, **fields):
        self.send(request(kind, **fields))
        return self.reply()


@contextlib.contextmanager
def running_host(command=HOST_COMMAND, env=None):
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield HostProcess(process)
