import json

import httpx
import pytest

from support.own_relay import OWNER_KEY, own_relay
from support.purchases import PICTURE, order, question, receipt, refusal, unread
from upay3food.main import main
from upay3food_domain import Money
from upay3food_domain.purchases.terms import Terms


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


@pytest.mark.parametrize("most", [("--total", "40"), ("--total", "40", "--currency", "usd")])
def test_an_unread_total_is_approved_only_with_the_most_that_she_allows(relay, run, most):
    asked = relay.agent.ask(unread("$30.00", "$32.98", caption="Pay")).id
    assert "Amounts on the page: “$30.00”, “$32.98”" in run("purchases")[1]
    status, _, complaint = run("approve", asked)
    assert (status, "--total AMOUNT" in complaint) == (1, True)
    assert "approved   up to $40.00" in run("approve", asked, *most)[1]
    assert relay.agent.find(asked).total == Money(4000, "USD")


def test_terms_a_later_charge_and_what_changed_are_shown(relay, run):
    relay.agent.ask(question(terms=Terms("Rua A, 1")))
    relay.agent.ask(question(options=("Granola",), terms=Terms("Rua B, 2", recurring="R$ 49 a month")))
    shown = run("purchases", "--limit=1")[1]
    assert "“Açaí 500 ml” (“Granola”)" in shown
    assert "R$ 32,98 today, AND LATER CHARGES" in shown
    assert "CHANGED: Deliver to was “Rua A, 1”, and is now “Rua B, 2”" in shown
    terms = json.loads(run("purchases", "--limit=1", "--json")[1])["terms"]
    assert terms == {"deliver_to": "Rua B, 2", "pay_with": None, "recurring": "R$ 49 a month"}


def test_an_unapproved_order_is_loud_and_pauses_the_relay_until_she_resolves_it(relay, run):
    went = relay.agent.report_unapproved(unread(), PICTURE, receipt()).id
    assert "WENT WITHOUT YOUR APPROVAL" in run("purchases")[1]
    assert refusal(relay.agent.ask, question()) == "paused"
    assert run("resolve", went, "--paid")[0] == 0
    assert relay.agent.ask(question()).state == "asked"


def test_she_pauses_resumes_and_ends_logins(relay, run):
    bought = relay.approved()
    assert run("pause", "--json") == (0, '{"paused": true}\n', "")
    assert refusal(relay.agent.claim, bought, "a") == "paused"
    went = relay.agent.report_unapproved(question("Pizza"), None, None).id
    code, _, complaint = run("resume")
    assert (code, "still pauses buying" in complaint) == (1, True)
    assert [run(*each)[0] for each in (("resolve", went, "--paid"), ("resume",))] == [0, 0]
    assert order(relay.agent, bought).state == "ordered"
    httpx.post(f"{relay.url}/v1/logins", headers={"x-api-key": OWNER_KEY}, trust_env=False)
    assert [run("end-logins")[1] for _ in "ab"] == ["Ended 1 login.\n", "Ended 0 logins.\n"]


def test_she_gives_a_value_corrects_it_and_exports_the_purchases(relay, run):
    relay.owner.set_rules(day_cents=5000)
    bought = relay.agent.ask(question(cents=904, currency="USD")).id
    assert run("approve", bought) == (
        1,
        "",
        "upay3food: your limits need its value in BRL (--value)\n",
    )
    assert "It counts as R$ 49,70." in run("approve", bought, "--value", "49,70")[1]
    order(relay.agent, bought)
    assert run("resolve", bought, "--paid", "--total", "51")[0] == 0
    assert ",ordered,51.00,BRL,9.04,USD," in run("purchases", "--csv")[1]
