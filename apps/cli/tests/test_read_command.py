import json
import os
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest

from support import saved_pages
from support.command import COMMAND, json_lines, refusal, upay3food, words
from support.pages import checkout
from support.postgres import free_port
from support.requirements import outside_data, posix_only


def totals_recorded():
    return [cart["total_cents"] for cart in json_lines(upay3food("history", "--json"))]


def test_a_checkout_is_shown_as_a_receipt_with_food_fees_and_the_difference(tmp_path):
    cheaper = saved_pages.checkout(tmp_path, shop="Açaí do Porto", delivery=0)
    result = upay3food("read", cheaper, saved_pages.checkout(tmp_path))
    assert (result.returncode, result.stderr) == (0, "")
    assert "1× Açaí 500ml R$ 20,00 Subtotal R$ 20,00 Delivery R$ 5,00" in words(result)
    assert "Service fee R$ 0,99 Total R$ 25,99 Validated" in words(result)
    assert "Food R$ 20,00 Fees R$ 5,99 23% of the total Above the cheapest R$ 5,00" in words(result)
    assert "Cheapest seen: R$ 20,99 at Açaí do Porto" in words(result)


def test_an_items_options_and_a_later_charge_are_shown(tmp_path):
    line = "<ul><li><h3>1 × Plan</h3><p>Size: M</p><b>$1.00</b></li></ul>"
    rows, later = (("Subtotal", "$1.00"), ("Total", "$1.00")), "<p>Renews at $9.00 a month.</p>"
    (file := tmp_path / "trial.html").write_text(checkout(*rows, items="", before=line, after=later), "utf-8")
    shown = words(upay3food("read", file))
    assert "1× Plan $1.00 Size: M Subtotal" in shown
    assert "Later charges: “Renews at $9.00 a month.”" in shown


def test_json_has_the_keys_that_scripts_rely_on_and_a_file_records_once(tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("UPAY3FOOD_DATABASE_URL", database_url)
    cheaper, file = saved_pages.checkout(tmp_path, shop="Porto", delivery=0), saved_pages.checkout(tmp_path)
    _, page, again = json_lines(upay3food("read", "--json", cheaper, file, file))
    assert (page["context"], page["recorded"], page["menu"]) == ("CHECKOUT", True, [])
    assert "label:fazer pedido" in page["signals"]
    assert (page["merchant"]["name"], page["merchant"]["city"]) == ("Açaí da Praça", "belem-pa")
    quote = {
        "valid": True,
        "reasons": [],
        "currency": "BRL",
        "subtotal_cents": 2000,
        "delivery_fee_cents": 500,
        "service_fee_cents": 99,
        "other_fees_cents": 0,
        "discount_cents": 0,
        "total_cents": 2599,
        "assumed": ["discount"],
        "items": [{"title": "Açaí 500ml", "quantity": 1, "line_total_cents": 2000}],
    }
    assert {key: page["quote"][key] for key in quote} == quote
    compared = {
        "verdict": "above_cheapest",
        "count": 1,
        "cheapest_total_cents": 2099,
        "difference_cents": 500,
    }
    assert {key: page["comparison"][key] for key in compared} == compared
    assert again["comparison"]["count"] == 1
    assert sorted(totals_recorded()) == [2099, 2599]


def test_a_wrong_total_is_named_with_its_figures_and_not_recorded(tmp_path):
    result = upay3food("read", saved_pages.checkout(tmp_path, off_by=101))
    assert result.returncode == 1
    assert "Not validated: the rows add up to R$ 25,99, but the total says R$ 27,00." in words(result)
    assert totals_recorded() == []


def test_a_lesser_grade_says_what_it_checked_and_is_not_recorded(tmp_path):
    result = upay3food("read", saved_pages.checkout(tmp_path, off_by=1))
    assert result.returncode == 1
    assert "Only stated: this is the total that the page asks" in words(result)
    assert "not recorded or compared: the rows add up to R$ 25,99, but the total says R$ 26,00." in words(
        result
    )
    assert totals_recorded() == []


def test_standard_input_is_read_and_no_record_stores_nothing(tmp_path):
    html = saved_pages.checkout(tmp_path).read_text(encoding="utf-8")
    options = ["--json", "--no-record", "--debug", "--observed-at", "2026-01-31T19:30-03:00"]
    [page] = json_lines(upay3food("read", "-", *options, input=html))
    assert (page["quote"]["valid"], page["recorded"]) == (True, False)
    assert page["observed_at"] in ("2026-01-31T22:30:00+00:00", "2026-01-31T19:30:00-03:00")
    assert "total" in [evidence["field"] for evidence in page["debug"]["evidence"]]
    assert totals_recorded() == []


def test_a_pages_text_cannot_drive_the_terminal(tmp_path):
    file = saved_pages.checkout(tmp_path, shop="[bold]Loja\x1b]0;x\x07", title="Açaí \x1b[2J:smile: 500ml")
    for result in (upay3food("read", "--debug", file), upay3food("history")):
        assert "[bold]Loja" in words(result)
        assert ":smile:" in words(result)
        assert "\x1b" not in result.stdout


def test_each_bad_file_gets_one_line_and_stops_no_other(tmp_path):
    good = saved_pages.checkout(tmp_path)
    contents = {
        "empty": b"",
        "pdf": b"%PDF-1.7\n" + bytes(range(256)),
        "binary": bytes(range(256)) * 8,
        "truncated": good.read_bytes().partition(b"Taxa de entrega")[0],
        "16 MB": b"<p>" + b"a" * (17 * 2**20),
        "512": b"<div>" * 100_000,
    }
    files = [tmp_path / f"{number}.html" for number in range(len(contents))]
    for file, content in zip(files, contents.values(), strict=True):
        file.write_bytes(content)
    result = upay3food("read", "--json", *files, tmp_path / "absent.html", tmp_path, good)
    assert result.returncode == 2
    for cause, line in zip([*contents, "no such file", "folder"], result.stderr.splitlines(), strict=True):
        assert cause.lower() in line.partition(": ")[2].partition(": ")[2].lower()
    assert [page["file"] for page in json_lines(result)] == [str(good)]
    assert totals_recorded() == [2599]


def test_a_locked_or_corrupt_database_is_one_line_and_loses_nothing(tmp_path, home):
    upay3food("read", saved_pages.checkout(tmp_path))
    store, other = home / "upay3food.sqlite3", saved_pages.checkout(tmp_path, shop="Porto", delivery=0)
    with closing(sqlite3.connect(store, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        impatient = {"UPAY3FOOD_DATABASE_URL": f"sqlite:///{store}?timeout=0"}
        assert "locked" in refusal(upay3food("read", other, env=impatient))
    assert totals_recorded() == [2599]
    damaged = b"damaged!" * 8 + store.read_bytes()[64:]
    store.write_bytes(damaged)
    assert "corrupt" in refusal(upay3food("read", other))
    assert store.read_bytes() == damaged


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Name a saved page"),
        (["a.html", "--watch"], "--watch needs --cdp"),
        (["a.html", "--observed-at", "yesterday"], "--observed-at"),
        (["--cdp", f"http://127.0.0.1:{free_port()}"], "browser"),
    ],
    ids=["nothing", "watch", "time", "unreachable"],
)
def test_bad_usage_is_one_line(arguments, cause):
    assert cause in refusal(upay3food("read", *arguments))


@posix_only
def test_many_files_show_a_progress_bar_on_a_terminal_and_keep_json_clean(tmp_path):
    import pty

    screen, terminal = pty.openpty()
    files = [saved_pages.checkout(tmp_path, shop=shop) for shop in "ABC"]
    command, environment = [*COMMAND, "read", "--json", *files], {**os.environ, "TERM": "xterm"}
    shown = b""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as reader, suppress(OSError):
            while chunk := reader.read(4096):
                shown += chunk
        assert [json.loads(line)["merchant"]["name"] for line in process.stdout] == ["A", "B", "C"]
    assert b"3/3" in shown


def test_the_real_menu_is_listed_with_no_quote_and_best_finds_its_drinks():
    expected = json.loads(outside_data("ifood-menu.expected.json").read_text(encoding="utf-8"))
    [page] = json_lines(upay3food("read", "--json", outside_data("ifood-menu.html")))
    assert (page["context"], page["merchant"]["name"], page["quote"]) == (
        "RESTAURANT",
        expected["merchant"],
        None,
    )
    cards = {card["item_id"]: (card["title"], card["price_cents"]) for card in expected["cards"]}
    assert sorted((item["title"], item["price_cents"]) for item in page["menu"]) == sorted(cards.values())
    drinks = [offer for offer in json_lines(upay3food("best", "bebida", "--json")) if offer["size"]]
    assert drinks
    assert all(offer["per"] == "litre" and offer["unit_price_cents"] > 0 for offer in drinks)
