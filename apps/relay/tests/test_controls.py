import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support.card_requests import MERCHANT
from support.own_relay import API_KEY, OWNER_KEY, own_relay
from support.purchases import question
from upay3food_domain import InvalidInput
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_relay import run_relay


def call(relay, method, path, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.request(method, f"{relay.url}/v1/{path}", headers=headers, trust_env=False, verify=False)


def test_a_pause_racing_fifty_orders_at_two_instances_lets_none_be_claimed_after_it_returns(
    tmp_path, postgres_url, monkeypatch
):
    monkeypatch.setattr("upay3food_relay_http.approvals._ANSWER_SECONDS", 120.0)
    with (
        own_relay(tmp_path / "a", database_url=postgres_url) as one,
        own_relay(tmp_path / "b", database_url=postgres_url) as other,
        ThreadPoolExecutor(16) as pool,
    ):
        one.owner.set_rules(up_to_cents=9999, shops=[MERCHANT])
        agents, has_begun, has_paused = (one.agent, other.agent), threading.Event(), threading.Event()
        approved = [agents[0].ask(question(f"item {n}")).id for n in range(50)]

        def claim(n):
            # However the race goes, the last ten come after it.
            assert n < 40 or has_paused.wait(120)
            with contextlib.suppress(PurchaseRefused):
                claimed = agents[n % 2].claim(approved[n], "claim").id
                has_begun.set()
                return claimed

        claims, owner = pool.map(claim, range(50)), one.owner
        assert has_begun.wait(120)
        owner.pause()
        has_paused.set()
        at_the_pause = {each["purchase_id"] for each in other.owner.purchases() if each["order_sent"] != "no"}
        assert set(filter(None, claims)) == at_the_pause
        assert 0 < len(at_the_pause) <= 40
        assert other.owner.resume()
        assert all(pool.map(claim, range(50)))


def test_a_key_replaced_from_the_page_holds_at_every_instance_and_start(tmp_path, caplog):
    def admitted(relay, *keys):
        return [call(relay, "GET", "agent", x_api_key=key).is_success for key in keys]

    with own_relay(tmp_path) as one, own_relay(tmp_path) as other:
        assert admitted(other, API_KEY) == [True]
        first, second = (call(one, "POST", "agent-key", x_api_key=OWNER_KEY).json()["api_key"] for _ in "ab")
        assert admitted(other, API_KEY, first, second) == [False, False, True]
        login = call(one, "POST", "logins", x_api_key=OWNER_KEY).json()["login"]
        assert call(other, "GET", "rules", x_login=login).status_code == 200
    with run_relay(None, folder=tmp_path, api_key=API_KEY, owner_key="another") as relay:
        assert admitted(relay, API_KEY, second) == [False, True]
        assert call(relay, "GET", "rules", x_login=login).status_code == 401
        assert call(relay, "GET", "logins", x_api_key="another").json() == {"logins": []}
    assert "has been replaced from the owner's page" in caplog.text
    with run_relay(None, folder=tmp_path, new_keys=True) as relay:
        assert admitted(relay, second, relay.new_api_key) == [False, True]
    kept = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert not [secret for secret in (first, second, login.split(".")[1]) if secret.encode() in kept]


def test_new_keys_says_what_it_cannot_replace(tmp_path, caplog):
    with pytest.raises(InvalidInput, match="--new-keys cannot replace"), own_relay(tmp_path, new_keys=True):
        pass
    with run_relay(None, folder=tmp_path, owner_key=OWNER_KEY, new_keys=True) as relay:
        assert relay.new_api_key
    assert "leaves the owner's key as it is" in caplog.text


def test_the_agents_key_opens_no_control(tmp_path):
    routes = [("POST", name) for name in ("pause", "resume", "agent-key", "purchases/pur_1/undo")]
    routes += [("GET", name) for name in ("logins", "shops", "purchases.csv")]
    routes += [("DELETE", "logins"), ("DELETE", "logins/1"), ("PUT", "language")]
    with own_relay(tmp_path) as relay:
        assert {call(relay, *route, x_api_key=API_KEY).status_code for route in routes} == {403}
        assert {call(relay, *route).status_code for route in routes} == {401}
