"""What the messages mean, over any transport. `send` takes a request's JSON to a host with no history."""

import json
from base64 import b64encode

import pytest

from support.native_host import checkout_capture, request
from upay3food_extension_host.actions import ACTIONS


class HostContract:
    @pytest.fixture
    def ask(self, send):
        def result(kind, **fields):
            reply = send(request(kind, **fields))
            assert reply["ok"], reply
            return reply["result"]

        return result

    def test_a_reply_names_the_protocol_and_its_request(self, send):
        reply = send(request("hello", added_later=True))
        assert (reply["protocol"], reply["id"], reply["ok"]) == (1, 7, True)
        assert (reply["result"]["comparison_days"], reply["result"]["menu_hours"]) == (7, 24)
        assert reply["host_version"]

    def test_the_same_snapshot_twice_is_one_observation(self, ask):
        capture = checkout_capture()
        first, second = (ask("snapshot", capture=capture) for _ in range(2))
        assert first["report"]["quote"]["total_cents"] == 3298
        assert first["report"]["recorded"]
        assert first["snapshot_id"] == second["snapshot_id"]
        assert first["observed_at"] <= first["read_at"]
        assert ask("history")["count"] == 1

    def test_a_total_that_does_not_add_up_is_reported_and_not_recorded(self, ask):
        report = ask("snapshot", capture=checkout_capture("32,99"))["report"]
        assert (report["quote"]["valid"], report["recorded"]) == (False, False)
        assert ask("history")["count"] == 0

    def test_only_debug_mode_gets_the_explanation(self, ask):
        assert ask("snapshot", capture=checkout_capture())["explanation"] is None
        assert ask("snapshot", capture=checkout_capture(), debug=True)["explanation"]

    def test_neither_an_excerpt_nor_a_mere_look_records_anything(self, ask):
        assert "32,98" in ask("excerpt", capture=checkout_capture())["html"]
        assert ask("snapshot", capture=checkout_capture(), record=False)["report"]["quote"]["valid"]
        assert ask("history")["count"] == 0

    def test_history_counts_all_that_matches_and_lists_up_to_the_limit(self, ask):
        ask("snapshot", capture=checkout_capture())
        found = ask("history", text="acai", limit=0)
        assert (found["count"], found["observations"]) == (1, [])
        assert ask("history", text="pizza")["count"] == 0

    def test_forgetting_says_how_much_was_forgotten(self, ask):
        seen = ask("snapshot", capture=checkout_capture())["report"]["observation"]
        assert [ask("forget", observation_id=seen["id"])["forgotten"] for _ in range(2)] == [1, 0]
        ask("snapshot", capture=checkout_capture())
        assert [ask("forget_all")["forgotten"] for _ in range(2)] == [1, 0]

    def test_an_export_comes_back_whole_and_once(self, ask):
        seen = ask("snapshot", capture=checkout_capture())["report"]["observation"]
        data = b64encode(ask("export")["text"].encode()).decode()
        ask("forget_all")
        assert [ask("import", data=data)["carts"] for _ in range(2)] == [1, 0]
        assert ask("history")["observations"] == [seen]

    def test_best_has_no_offer_before_any_menu_is_seen(self, ask):
        assert ask("best", text="açaí 500ml")["offers"] == []

    def test_a_language_is_loaded_when_a_page_needs_it(self, ask):
        capture = checkout_capture()
        words = {"Subtotal": "Zwischensumme", "Taxa de entrega": "Versand", "Total": "Gesamtsumme"}
        for portuguese, german in words.items():
            capture = capture.replace(json.dumps(portuguese), json.dumps(german))
        assert ask("snapshot", capture=capture)["report"]["quote"]["valid"]

    def test_a_bad_message_gets_its_code_and_the_next_is_answered(self, send):
        codes = {
            request("snapshot"): "malformed_message",
            request("history", limit=-1): "malformed_message",
            request("hello", protocol=2): "unsupported_protocol",
            request("pay"): "unknown_type",
            request("snapshot", capture="<html>"): "unreadable_page",
            request("best", text=""): "invalid_input",
        }
        assert [send(message)["error"]["code"] for message in codes] == list(codes.values())
        assert send(request("hello"))["ok"]

    def test_a_page_at_the_limit_of_depth_is_read(self, ask):
        page = json.loads(checkout_capture())
        page["nodes"][2:-2] = [*[["div", 0, {}]] * 500, *page["nodes"][2:-2], *[0] * 500]
        assert ask("snapshot", capture=json.dumps(page))["report"]["quote"]["valid"]
        assert "32,98" in ask("excerpt", capture=json.dumps(page))["html"]

    def test_no_type_of_message_is_unknown_or_meets_a_bug(self, send):
        codes = {send(request(kind)).get("error", {}).get("code") for kind in ACTIONS}
        assert codes == {None, "malformed_message"}
