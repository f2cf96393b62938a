"""Importing, backing up and deleting, and the commands in Portuguese."""

import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from support import prices, saved_pages as pages
from support.command import COMMAND, json_lines, refusal, upay3food, words
from upay3food_demo.ifood.pix import practice_pix_code
from upay3food_domain.errors import InvalidInput
from upay3food_files.exporting import export_history

PORTUGUESE = {"LANG": "pt_BR.UTF-8"}
TABLE = """restaurante;data_pedido;valor;status
Forno;03/11/2025 18:51;57,99;CONCLUDED
Açaí da Praça;10/11/2025 15:10;39,88;CONCLUDED
Forno;12/11/2025 20:00;73,78;CANCELLED
"""


def test_ifoods_export_fills_the_history_and_a_bad_row_is_named(tmp_path):
    file = tmp_path / "pedidos.csv"
    file.write_bytes(f"{TABLE}Forno;ontem;1,00;CONCLUDED".encode("cp1252"))
    first = upay3food("history", "import", file)
    assert (first.returncode, "line 5: “ontem” is not a date" in first.stderr) == (1, True)
    assert words(first) == "Imported 2 orders. Cancelled, so not counted: 1. Could not be read: 1."
    file.write_text(TABLE, encoding="utf-16")
    assert words(upay3food("history", "import", file)) == "Nothing new. Already known: 3."
    file.write_text(TABLE, encoding="utf-8")
    assert words(upay3food("history", "import", file)) == "Nothing new. Already known: 3."
    assert "Ordered: R$ 57,99 at Forno, 2025-11-03 18:51" in words(
        upay3food("read", pages.past_order(tmp_path))
    )
    spending = words(upay3food("history", "--spending"))
    assert "2025-11 2 R$ 97,87* R$ 7,00 R$ 0,99 R$ 0,00" in spending
    assert "Açaí da Praça 1 R$ 39,88* — — —" in spending
    file.write_bytes(b"\x89PNG\0\x81\x8d" * 9)
    assert str(file) in refusal(upay3food("history", "import", file))


def test_a_backup_brings_menus_and_item_prices_to_another_computer(tmp_path):
    before = pages.menu(tmp_path, "Forno", {"Pizza grande": 4990})
    os.utime(before, (time.time() - 9.1 * 86400,) * 2)
    now = pages.menu(tmp_path, "Forno", {"Pizza grande": pages.reduced(5190, 6490)}, above=pages.terms())
    assert "You saw it at R$ 49,90 9 days ago, and never at R$ 64,90" in words(upay3food("read", before, now))
    assert "Wrote 1 menu, 1 item price to" in words(upay3food("history", "export", tmp_path / "backup.jsonl"))
    other = {"UPAY3FOOD_HOME": str(tmp_path / "other")}
    restored = upay3food("history", "import", tmp_path / "backup.jsonl", env=other)
    assert words(restored) == "Imported 1 menu, 1 item price."
    assert "R$ 49,90 R$ 51,90 R$ 51,90 ▁█" in words(upay3food("history", "--items", env=other))
    assert "35–45 min" in words(upay3food("best", "pizza", env=other))


def test_export_typed_for_import_on_a_new_computer_leaves_the_backup_whole(tmp_path):
    assert upay3food("history", "import", "-", input=TABLE).returncode == 0
    backup = tmp_path / "backup.jsonl"
    assert "Wrote 3 orders to" in words(upay3food("history", "export", backup))
    whole, new = backup.read_bytes(), {"UPAY3FOOD_HOME": str(tmp_path / "new")}
    assert "has 3 records that this history lacks" in refusal(upay3food("history", "export", backup, env=new))
    assert backup.read_bytes() == whole
    assert upay3food("history", "export", backup, "--force", env=new).returncode == 0
    assert "the file is empty" in refusal(upay3food("history", "import", backup))


@pytest.mark.parametrize("name", ["pedidos.csv", "backup.jsonl"])
def test_only_our_own_export_is_replaced_and_only_if_nothing_in_it_is_lost(tmp_path, name):
    buyer, file = prices.Buyer(), tmp_path / name
    for minute in (0, 1):
        cart = buyer.checkout(prices.shop(f"Loja {minute}"), prices.quote(), minute).observation
        export_history(buyer.book, file)
    buyer.confirms(2, merchant=cart.merchant)
    export_history(buyer.book, file)
    ours = file.read_bytes()
    edited = ours.replace(b"Loja 1;", b"Loja 1 (great);").replace(b'"items"', b'"edited"')
    for theirs in (TABLE.encode(), TABLE.encode("cp1252"), b'{"notes": 1}', ours + b"my own line\n", edited):
        file.write_bytes(theirs)
        with pytest.raises(InvalidInput, match="left as it is"):
            export_history(buyer.book, file)
        assert file.read_bytes() == theirs
    file.write_bytes(ours)
    buyer.book.forget(cart.id)
    with pytest.raises(InvalidInput, match="has 1 record that"):
        export_history(buyer.book, file)


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs prlimit")
def test_a_table_larger_than_the_memory_allowed_is_imported_in_its_own_encoding(tmp_path):
    header, first, second, _ = TABLE.splitlines()
    with (file := tmp_path / "pedidos.csv").open("w", encoding="cp1252") as table:
        table.write(f"{header};notas\n")
        table.writelines(f"{first};{'x' * 1_000_000}\n" for _ in range(186))
        table.write(second)
    capped = ["prlimit", f"--data={150 * 2**20}", *COMMAND, "history", "import", file]
    result = subprocess.run(capped, capture_output=True, text=True, check=False)
    file.unlink()
    assert (result.stdout, result.stderr) == ("Imported 187 orders.\n", "")
    assert "Açaí da Praça" in words(upay3food("history", "--shops"))


def test_a_damaged_row_is_named_blocks_nothing_and_is_mended_or_forgotten(tmp_path, home):
    upay3food("read", pages.checkout(tmp_path, shop="A"), pages.checkout(tmp_path, shop="B"))
    upay3food("history", "export", backup := tmp_path / "backup.jsonl")
    broken = json.loads(backup.read_text().splitlines()[0])["id"]

    def damage():
        with closing(sqlite3.connect(home / "upay3food.sqlite3")) as editor, editor:
            editor.execute("UPDATE observations SET document = '{' WHERE id = ?", [broken])

    damage()
    exported = upay3food("history", "export", tmp_path / "rest.jsonl", "--json")
    assert (json_lines(exported)[0]["exported"], broken in exported.stderr) == (1, True)
    assert json_lines(upay3food("history", "import", backup, "--json"))[0]["carts"] == 1
    damage()
    assert words(upay3food("history", "forget", broken[:8])) == "Forgot 1 cart."


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_standard_output_is_one_line(tmp_path, flags):
    with Path("/dev/full").open("w") as full:
        arguments = [*COMMAND, "read", pages.checkout(tmp_path), *flags]
        result = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "No space left" in line) == (2, True)


def test_a_portuguese_locale_gets_portuguese_and_the_same_json(tmp_path):
    menu = pages.menu(tmp_path, "Porto", {"Açaí 500ml": 1990}, above=pages.terms())
    carts = [
        pages.checkout(tmp_path, shop=name, cents=cents)
        for name, cents in zip("ABC", (2000, 2000, 1900), strict=True)
    ]
    read = words(upay3food("read", menu, *carts, pages.checkout(tmp_path, off_by=100), env=PORTUGUESE))
    for sentence in (
        "Empate no menor total",
        "você economiza R$ 1,00",
        "Não validado: as linhas somam R$ 25,99",
    ):
        assert sentence in read
    assert "R$ 0,10 abaixo do pedido mínimo" in words(upay3food("best", "açaí", env=PORTUGUESE))
    assert "O último total não foi validado" in words(
        upay3food("pix", practice_pix_code("A", 1), env=PORTUGUESE)
    )
    assert "Quando Sacola" in words(upay3food("history", env=PORTUGUESE))
    assert upay3food("history", "--json", env=PORTUGUESE).stdout == upay3food("history", "--json").stdout
