import json

import pytest

from support.own_relay import OWNER_KEY, own_relay
from support.purchases import order, question, receipt
from upay3food.main import main


@pytest.fixture
def relay(tmp_path, monkeypatch):
    monkeypatch.setenv("UPAY3FOOD_RELAY_OWNER_KEY", OWNER_KEY)
    with own_relay(tmp_path, card=None) as relay:
        yield relay


@pytest.fixture
def run(relay, capsys, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["upay3food", "relay", *arguments, "--relay", relay.url])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_the_owner_lists_approves_denies_and_resolves(relay, run):
    first, second, third = (relay.agent.ask(question(title)).id for title in "abc")
    assert [run(*each)[0] for each in [("approve", first), ("deny", second), ("approve", third)]] == [0] * 3
    order(relay.agent, first)
    relay.agent.claim(third, "claim")
    assert run("resolve", third, "--not-paid")[0] == 0
    lines = [json.loads(line) for line in run("purchases", "--json")[1].splitlines()]
    assert [line["state"] for line in lines] == ["cancelled", "denied", "ordered"]
    wanted = {
        "purchase_id": first,
        "merchant": "https://shop.example",
        "total_cents": 3298,
        "currency": "BRL",
    }
    assert lines[2].items() >= (wanted | {"proof": "itemised", "receipt": receipt().to_dict()}).items()
    assert run("approve", second) == (1, "", "upay3food: it cannot be approved, as it is denied\n")
    assert run("approve", "pur_none")[0] == 2


def test_an_agents_words_cannot_drive_the_terminal_and_another_total_is_loud(relay, run):
    hostile = "\x1b[2J\r\npur_1 approved\u202e\ud83d"
    relay.owner.approve(bought := relay.agent.ask(question(hostile, note=hostile)).id)
    order(relay.agent, bought, receipt(confirmed=9298, number=hostile))
    shown = run("purchases")[1]
    assert all(line.isprintable() and line.startswith(("  ", bought)) for line in shown.splitlines())
    assert shown.count("pur_1 approved") == 3
    assert "THE SHOP CONFIRMED ANOTHER TOTAL: R$ 92,98" in shown
