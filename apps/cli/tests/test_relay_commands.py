import json
import os
import subprocess

import pytest

from support.card_requests import CARD, NUMBER
from support.command import COMMAND, json_lines, upay3food
from support.own_relay import API_KEY, KEYS, own_relay, relay_process, scripted_processor
from support.requirements import posix_only
from upay3food.commands.relay.card_entry import read_card
from upay3food_domain.cards.wire import Refused
from upay3food_relay import OwnerClient

TERMS = ["--profile", "stripe", "--merchant", "Shop.example/checkout"]


@pytest.fixture
def relay(tmp_path):
    with scripted_processor() as processor, own_relay(tmp_path, processor.origin) as relay:
        yield relay


def owner(relay, *arguments, env=KEYS):
    return upay3food("relay", *arguments, "--relay", relay.url, env=env)


def test_authorize_prints_all_that_pay_needs(relay):
    result = owner(
        relay, "authorize", *TERMS, "--max-total=R$ 1.234,56", "--keep-bin", "--account=pk", "--json"
    )
    [granted] = json_lines(result)
    assert (result.returncode, result.stderr) == (0, "")
    assert (
        granted.items()
        >= {
            "relay_url": relay.url,
            "profile_id": "stripe",
            "merchant": "https://shop.example",
            "max_total_cents": 123456,
            "currency": "BRL",
            "account_pinned": True,
        }.items()
    )
    assert granted.keys() >= {"transaction_id", "injection_ref", "expires_at"}
    assert "origin" in granted["forward_headers"]
    assert list(granted["placeholder"]) == ["number", "month", "year", "cvc"]
    assert granted["placeholder"]["number"][:8] == NUMBER[:8]


def test_authorize_says_what_was_waived_and_can_be_saved_without_the_json_flag(relay):
    result = owner(relay, "authorize", *TERMS, "--no-total-check")
    assert json.loads(result.stdout)["max_total_cents"] is None
    assert "no check of the total" in result.stderr
    assert "guards against mistakes only" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "env", "named"),
    [
        (TERMS, KEYS, "either --max-total"),
        ([*TERMS, "--max-total=5", "--no-total-check"], KEYS, "either --max-total"),
        ([*TERMS, "--max-total=1.234"], KEYS, "two amounts"),
        ([*TERMS, "--max-total=5", "--profile=adyen"], KEYS, "use one of"),
        ([*TERMS, "--max-total=5"], {"UPAY3FOOD_RELAY_API_KEY": API_KEY}, "UPAY3FOOD_RELAY_OWNER_KEY"),
        ([*TERMS, "--max-total=5"], {"UPAY3FOOD_RELAY_OWNER_KEY": API_KEY}, "that is the agent's key"),
    ],
)
def test_a_bad_authorize_is_one_line_and_authorizes_nothing(relay, arguments, env, named):
    result = owner(relay, "authorize", *arguments, env=env)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert named in result.stderr
    assert relay.owner.list() == []


def test_only_an_unused_authorization_can_be_cancelled(relay):
    used, unused = relay.request(), relay.request()
    relay.agent.send(used)
    assert owner(relay, "cancel", unused.injection_ref).returncode == 0
    assert relay.agent.send(unused) == Refused("payment_released")
    too_late = owner(relay, "cancel", used.injection_ref)
    assert (too_late.returncode, "already gone" in too_late.stderr) == (1, True)
    assert [line["state"] for line in json_lines(owner(relay, "list", "--json"))] == ["cancelled", "relayed"]
    assert f"{used.injection_ref}  relayed" in owner(relay, "list").stdout


def test_keys_are_shown_on_the_first_start_alone():
    with relay_process("http://127.0.0.1:1", env={}) as first:
        assert list(first.ready) == ["event", "url", "api_key", "owner_key"]
    with relay_process("http://127.0.0.1:1", env={}) as second:
        assert second.ready == {"event": "ready", "url": second.url}
        assert OwnerClient(second.url, owner_key=first.ready["owner_key"]).list() == []


@pytest.mark.parametrize(
    ("arguments", "card", "named"),
    [
        (["--card-file=-"], json.dumps({**CARD, "year": 21}), "expired"),
        (["--card-file=-"], json.dumps({**CARD, "number": NUMBER[:-1] + "2"}), "check digit"),
        (["--card-file=-"], f'{{"number": "{NUMBER}",\n"cvc": 007}}', "not JSON at line 2"),
        ([f"--card-file={NUMBER}"], "", "cannot be read"),
        ([], "", "--card-file"),
    ],
)
def test_a_bad_card_is_refused_at_the_start_and_not_repeated(arguments, card, named):
    result = upay3food("relay", "serve", "--port=0", *arguments, input=card)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert named in result.stderr
    assert NUMBER[:12] not in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_card_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "card.json").write_text(json.dumps(CARD, indent=2), encoding, newline="\r\n")
    assert read_card(str(tmp_path / "card.json")) == CARD


@posix_only
def test_a_card_typed_at_the_prompt_is_understood_and_not_shown():
    import pty

    terminal, its_end = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
    screen = b""
    with subprocess.Popen(
        [*COMMAND, "relay", "serve", "--port=0"], start_new_session=True, **streams
    ) as process:
        os.close(its_end)
        try:
            typed = {
                b"number: ": "4012 8888 8888 1881",
                b"YY): ": f"03/{CARD['year'] % 100}",
                b"CVC: ": "737",
            }
            for prompt, answer in {**typed, b"is listening": ""}.items():
                while prompt not in screen:
                    screen += os.read(terminal, 1024)
                os.write(terminal, f"{answer}\n".encode())
        finally:
            process.kill()
            os.close(terminal)
    assert b"UPAY3FOOD_RELAY_OWNER_KEY=owner_" in screen
    assert b"8888 " not in screen
