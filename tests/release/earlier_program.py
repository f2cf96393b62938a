"""A program written against the first release. It prints all that it could rely on, a fact a line.

`test_released_interface.py` runs it on each release and on this checkout, so it imports no test support.
"""

import binascii
import contextlib
import io
import json
import os
import shutil
import struct
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import click
import httpx

from upay3food import main

FIXTURES = Path(__file__).parents[1] / "fixtures"
PIX = "00020126290014br.gov.bcb.pix0107a@b.com520400005303986540532.985802BR5904Loja6005Natal62070503***6304"
CARD = {"number": "4242424242424242", "month": 12, "year": datetime.now(UTC).year + 3, "cvc": "314"}
PROFILE, AGENT, OWNER = "shopify-card-vault", "agent-key-for-tests", "owner-key-for-tests"
COMMAND = [sys.executable, "-m", "upay3food"]


def note_keys(where, value):
    """Every key, with the type of what it holds. A null may become a value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            print(f"{where}.{key}")
            note_keys(f"{where}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            note_keys(f"{where}[]", inner)
    elif value is not None:
        print(f"{where} is {type(value).__name__}")


def note_flags(path, command):
    context = click.Context(command)
    print(f"{path} exists")
    required = sorted(parameter.opts[0] for parameter in command.params if parameter.required)
    print(f"{path} requires {' '.join(flag if flag.startswith('-') else 'ARGUMENT' for flag in required)}")
    for option in (parameter for parameter in command.params if isinstance(parameter, click.Option)):
        for flag in option.opts + option.secondary_opts:
            print(f"{path} {flag} takes {'nothing' if option.is_flag else option.nargs}")
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            note_flags(f"{path} {name}", command.get_command(context, name))


def run(name, *arguments):
    sys.argv = ["upay3food", *map(str, arguments)]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            main.main()
        except SystemExit as ending:
            status = ending.code
    print(f"{name} ends with {status}")
    lines = [json.loads(line) for line in output.getvalue().splitlines() if "--json" in arguments]
    note_keys(name, lines)
    return lines


def read_and_compare():
    now = datetime.now(UTC).isoformat()
    for page in ("restaurant", "dish", "bag", "checkout-coupon", "checkout-wrong-total", "checkout", "pix"):
        run(f"read {page}", "read", FIXTURES / "pages" / f"{page}.html", f"--observed-at={now}", "--json")
    run("read --debug", "read", FIXTURES / "pages" / "checkout.html", "--no-record", "--debug", "--json")
    run("read nothing", "read", "absent.html", "--json")
    run("best", "best", "açaí", "--json")
    run("pix", "pix", f"{PIX}{binascii.crc_hqx(PIX.encode(), 0xFFFF):04X}", "--expect-total=32,98", "--json")
    for flags in ([], ["--baskets"], ["--spending"]):
        run(" ".join(["history", *flags]), "history", *flags, "--json")
    run("export", "history", "export", "carts.jsonl")
    note_keys("export", list(map(json.loads, Path("carts.jsonl").read_text("utf-8").splitlines())))
    run("export to a sheet", "history", "export", "carts.csv")
    for place, heading in enumerate(Path("carts.csv").read_text("utf-8-sig").splitlines()[0].split(";")):
        print(f"column {place} is {heading}")
    run("payments", "payments", "--json")


def talk_to_the_host():
    rows = [
        ("1x Açaí 700ml", "31,99"),
        ("Subtotal", "31,99"),
        ("Taxa de entrega", "1,00"),
        ("Total", "32,99"),
    ]
    nodes = [["html", 0, {}], ["body", 0, {}], ["section", 0, {}]]
    for label, amount in rows:
        nodes += [["div", 0, {}], ["span", 0, {}], label, 0, ["span", 0, {}], f"R$ {amount}", 0, 0]
    page = {"format": 1, "time": int(time.time() * 1000), "url": "https://www.ifood.com.br/pedido/finalizar"}
    capture = json.dumps({**page, "nodes": [*nodes, ["button", 0, {}], "Fazer pedido", 0, 0, 0, 0]})
    fields = {"protocol": 1, "id": 1, "capture": capture, "text": "açaí", "observation_id": "none"}
    kinds = ["hello", "snapshot", "excerpt", "best", "history", "forget", "forget_all", "no such type"]
    payloads = [json.dumps({**fields, "type": kind}).encode() for kind in kinds]
    frames = b"".join(struct.pack("=I", len(payload)) + payload for payload in payloads)
    host = [sys.executable, "-m", "upay3food.native_host"]
    replies = io.BytesIO(subprocess.run(host, input=frames, stdout=subprocess.PIPE, check=True).stdout)
    for kind in kinds:
        note_keys(f"host {kind}", json.loads(replies.read(*struct.unpack("=I", replies.read(4)))))


def install_the_extension():
    Path("profile").mkdir()
    run("doctor", "doctor", "--user-data-dir=profile", "--json")
    run("extension install", "extension", "install", "--user-data-dir=profile", "--json")
    run("doctor", "doctor", "--user-data-dir=profile", "--json")
    run("extension uninstall", "extension", "uninstall", "--user-data-dir=profile", "--json")


def call_the_routes(url, granted):
    terms = {"profile_id": PROFILE, "merchant": "https://shop.example", "max_total_cents": 100}
    terms |= {"currency": "BRL", "account": None, "keep_bin": False, "expires_in_seconds": 60}
    request = {"method": "POST", "url": "https://vault.example/sessions", "headers": {}, "body": ""}
    call = {"injectionRef": "none", "profileId": PROFILE, "pageOrigin": "https://shop.example"}
    for name, method, path, body in [
        ("authorize", "POST", "authorizations", terms),
        ("authorize badly", "POST", "authorizations", {}),
        ("list", "GET", "authorizations", None),
        ("cancel", "POST", f"authorizations/{granted['injection_ref']}/cancel", None),
        (
            "relay",
            "POST",
            "transactions/t/payment/relay",
            {**call, "request": request, "idempotencyKey": "k"},
        ),
    ]:
        for key in (OWNER, AGENT, "wrong"):
            headers = {"x-api-key": key}
            answer = httpx.request(method, f"{url}/v1/{path}", json=body, headers=headers, trust_env=False)
            print(f"route {name} with {key} gives {answer.status_code}")
            note_keys(f"route {name} with {key}", answer.json())


def pay_in_a_browser(site, granted):
    from upay3food_cdp.connection import Connection
    from upay3food_demo import PracticeAgent

    Path("granted.json").write_text(json.dumps(granted), "utf-8")
    flags = ["--launch", "--headless", "--loopback-only", "--authorization=granted.json", "--json"]
    with subprocess.Popen([*COMMAND, "pay", *flags], stdout=subprocess.PIPE, text=True) as pay:
        try:
            ready = json.loads(pay.stdout.readline())
            note_keys("pay ready", ready)
            with Connection.open(ready["cdp_url"]) as connection:
                agent = PracticeAgent(connection)
                for variant, holders in (({"fee_on_click": True}, "A"), ({}, "AB")):
                    agent.open_checkout(site.checkout_url(**variant))
                    for holder in holders:
                        agent.type_card(granted["placeholder"], holder=holder)
                        agent.pay()
        finally:
            pay.terminate()
        for event in map(json.loads, pay.stdout):
            note_keys(f"pay {event['event']}", event)
    print(f"pay ends with {pay.returncode}")
    run("payments", "payments", "--json")


def pay_through_a_relay():
    from upay3food_demo import practice_checkout
    from upay3food_relay import run_relay

    os.environ |= {"UPAY3FOOD_RELAY_API_KEY": AGENT, "UPAY3FOOD_RELAY_OWNER_KEY": OWNER}
    with contextlib.ExitStack() as stack:
        site = stack.enter_context(practice_checkout())
        options = {
            "api_key": AGENT,
            "owner_key": OWNER,
            "allow_destinations": [(PROFILE, site.processor_origin)],
        }
        url = stack.enter_context(run_relay(CARD, folder=Path("relay"), **options)).url
        at = [f"--relay={url}", "--json"]
        terms = [f"--profile={PROFILE}", f"--merchant={site.shop_origin}", f"--max-total={site.total}"]
        used, cancelled, spare = (run("relay authorize", "relay", "authorize", *terms, *at)[0] for _ in "123")
        run("relay cancel", "relay", "cancel", cancelled["injection_ref"], *at)
        call_the_routes(url, spare)
        pay_in_a_browser(site, used)
        run("relay list", "relay", "list", *at)


def use_the_commands():
    home = Path(os.environ["UPAY3FOOD_HOME"])
    home.mkdir()
    shutil.copy(FIXTURES / "releases" / "0003_authorizations.sqlite3", home / "upay3food.sqlite3")
    note_flags("upay3food", main._upay3food)
    read_and_compare()
    talk_to_the_host()


def pay_and_install():
    pay_through_a_relay()
    install_the_extension()


if __name__ == "__main__":
    {"commands": use_the_commands, "paying": pay_and_install}[sys.argv[1]]()
