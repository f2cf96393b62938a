"""`history`, `best` and `pix`, after pages have been read."""

import csv
import json
import os
import time

import pytest

from support import prices, saved_pages
from support.command import json_lines, refusal, upay3food, words
from upay3food_demo.ifood.pix import practice_pix_code
from upay3food_domain import MarketObservation
from upay3food_files.exporting import export_history
from upay3food_files.spreadsheet import text_cell
from upay3food_storage_sql import Database, SqlObservationStore


def read(*files_and_hours_ago):
    now = time.time()
    for file, hours in files_and_hours_ago:
        os.utime(file, (now - hours * 3600,) * 2)
    assert upay3food("read", *(file for file, _ in files_and_hours_ago)).returncode == 0


def test_history_shows_carts_a_baskets_chart_and_only_ordered_spending(tmp_path):
    assert "Nothing is recorded yet" in words(upay3food("history"))
    read(
        (saved_pages.checkout(tmp_path, delivery=900), 48),
        (saved_pages.checkout(tmp_path, delivery=700), 24),
        (saved_pages.confirmation(tmp_path), 23.9),
        (saved_pages.checkout(tmp_path, shop="Forno", title="Pizza grande", cents=5000), 12),
        (saved_pages.checkout(tmp_path, delivery=0), 1),
    )
    assert [cart["total_cents"] for cart in json_lines(upay3food("history", "ACAI", "--json"))] == [
        2099,
        2799,
        2999,
    ]
    shown = words(upay3food("history"))
    assert "R$ 20,99 R$ 27,99 R$ 20,99 █▆▁ new low" in shown
    assert "1 R$ 27,99 R$ 20,00 R$ 7,99 29%" in shown
    [month] = json_lines(upay3food("history", "--spending", "--json"))
    assert (month["orders"], month["total_cents"]) == (1, 2799)


def test_forget_deletes_one_cart_or_all_and_never_guesses(tmp_path):
    read(*((saved_pages.checkout(tmp_path, shop=shop), 0) for shop in "ABC"))
    first, *others = json_lines(upay3food("history", "--json"))
    assert "--all" in refusal(upay3food("history", "forget"))
    assert "no cart has the id" in refusal(upay3food("history", "forget", "zzzz"))
    assert words(upay3food("history", "forget", first["id"][:8])) == "Forgot 1 cart."
    assert json_lines(upay3food("history", "--json")) == others
    assert json_lines(upay3food("history", "forget", "--all", "--json")) == [{"forgotten": 2}]
    assert upay3food("history", "--json").stdout == ""


def test_each_exported_line_loads_into_an_equal_observation(tmp_path, home):
    read((saved_pages.checkout(tmp_path), 1), (saved_pages.confirmation(tmp_path), 0.9))
    read((saved_pages.checkout(tmp_path, shop="Porto 🍇"), 0))
    upay3food("history", "export", tmp_path / "carts.jsonl")
    lines = (tmp_path / "carts.jsonl").read_text(encoding="utf-8").splitlines()
    with Database(f"sqlite:///{home}/upay3food.sqlite3") as database:
        stored = list(SqlObservationStore(database).newest_first())
    assert len(stored) == 2
    assert [MarketObservation.from_dict(json.loads(line)) for line in lines] == stored


def test_csv_is_what_excel_in_brazil_reads(tmp_path):
    read((saved_pages.checkout(tmp_path, shop="=1+1; Açaí", title='=CMD("x") 500ml', cents=123456), 0))
    file = tmp_path / "carts.CSV"
    upay3food("history", "export", file)
    assert file.read_bytes().startswith(b"\xef\xbb\xbfobserved_at;")
    with file.open(encoding="utf-8-sig", newline="") as stream:
        [row] = csv.DictReader(stream, delimiter=";")
    assert (row["merchant"], row["items"], row["total"]) == ("'=1+1; Açaí", '1x =CMD("x") 500ml', "1240,55")
    assert ".csv or .jsonl" in refusal(upay3food("history", "export", tmp_path / "carts.xlsx"))
    assert "cannot be written" in refusal(upay3food("history", "export", tmp_path / "absent" / "carts.csv"))


@pytest.mark.parametrize(("currency", "written"), [("BRL", "40,05"), ("JPY", "4005"), ("KWD", "4,005")])
def test_csv_has_each_currencys_own_decimals(tmp_path, currency, written):
    buyer = prices.Buyer()
    buyer.checkout(prices.shop("Loja"), prices.quote(4005, currency=currency))
    export_history(buyer.book, tmp_path / "carts.csv")
    [row] = csv.DictReader((tmp_path / "carts.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    assert row["total"] == written


@pytest.mark.parametrize("text", ["=1", "+55", "-x", "@SUM(1)", " =1", "1/2", "007", "1E5"])
def test_a_cell_that_a_spreadsheet_would_not_keep_as_text_is_quoted(text):
    assert text_cell(text) == f"'{text}"
    assert text_cell(f"Loja {text}") == f"Loja {text}"


def test_best_gives_estimates_with_links_and_says_what_it_does_not_know(tmp_path):
    nothing = upay3food("best", "açaí")
    assert (nothing.returncode, "No menu has been seen" in words(nothing)) == (1, True)
    read(
        (saved_pages.menu(tmp_path, "Praça", {"Açaí 500ml": 2200, "Açaí 700ml": 2400}), 0),
        (saved_pages.menu(tmp_path, "Porto", {"Açaí no copo 500 ml": 1900, "Suco 500ml": 900}), 0),
    )
    offers = json_lines(upay3food("best", "ACAI 500ml até R$ 25", "--json"))
    assert [(one["merchant"]["name"], one["estimated_total_cents"]) for one in offers] == [
        ("Porto", 1900),
        ("Praça", 2200),
    ]
    shown = upay3food("best", "açaí", "500ml")
    assert "1. Açaí no copo 500 ml at Porto ≈ R$ 19,00 = 1 × R$ 19,00 (R$ 38,00/L)" in words(shown)
    assert "not known: delivery fee, service fee" in words(shown)
    assert "Best unit price: Açaí 700ml" in words(shown)
    assert offers[0]["url"] in shown.stdout


def test_pix_is_checked_against_the_validated_checkout_and_never_stored(tmp_path, home):
    read((saved_pages.checkout(tmp_path), 0))
    code = practice_pix_code("Loja de Treino", 2599)
    same = upay3food("pix", *code.split())
    assert (same.returncode, "the same as the R$ 25,99 validated at Açaí da Praça" in words(same)) == (
        0,
        True,
    )
    different = upay3food("pix", "-", "--expect-total", "25,98", "--json", input=f" {code}\r\n")
    [check] = json_lines(different)
    assert (different.returncode, check["valid"], check["verdict"]) == (1, True, "different")
    assert (check["kind"], check["payee"], check["amount_cents"]) == ("static", "LOJA DE TREINO", 2599)
    assert "not stated in the code" in words(upay3food("pix", practice_pix_code("Loja", None)))
    changed = upay3food("pix", code.replace("25.99", "25.98"))
    assert (changed.returncode, "checksum is wrong" in words(changed)) == (1, True)
    assert not any(b"br.gov.bcb" in file.read_bytes() for file in home.iterdir())


def test_a_recurring_pix_is_warned_of_first():
    asked = ("pix", prices.pix_code("25.99", recurring=True), "--expect-total", "25,99")
    said = upay3food(*asked)
    assert (said.returncode, "is the same" in words(said)) == (1, False)
    assert words(said).startswith("This code also authorizes recurring charges")
    assert json_lines(upay3food(*asked, "--json"))[0]["recurring"] is True


def test_a_target_is_named_met_on_reading_a_menu_by_weight_and_forgotten(tmp_path):
    assert "needs a price" in refusal(upay3food("target", "frango"))
    [target] = json_lines(upay3food("target", "frango por quilo até R$ 13", "--json"))
    market = saved_pages.menu(tmp_path, "Feira", {"Frango aprox. 2,5kg": "R$ 12,90/kg"})
    said = words(upay3food("read", market))
    assert "Target of R$ 13,00 met: Frango aprox. 2,5kg, R$ 12,90/kg. With fees ≈ R$ 32,25" in said
    assert "1. Frango aprox. 2,5kg about R$ 32,25 R$ 12,90/kg" in said
    assert "No target price" in words(upay3food("target", "--forget", target["id"][:8]))
