"""The database file while a real host is running: copied, wiped and moved away."""

import shutil
import sqlite3
import subprocess
import sys
from base64 import b64encode
from contextlib import closing

import pytest

from support.native_host import checkout_capture, running_host
from support.prices import Buyer, menu, shop
from support.requirements import posix_only

TITLE = b"700ml"
KEEP_OPEN = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
print(connection.execute("SELECT count(*) FROM observations").fetchall(), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def host():
    with running_host() as running:
        yield running


@pytest.fixture
def file(home, host):
    assert host.ask("snapshot", capture=checkout_capture(), tab="1")["result"]["report"]["recorded"]
    assert host.ask("hello")["ok"]  # It is read only once the host has rested.
    return home / "upay3food.sqlite3"


@pytest.fixture
def another_program(file):
    """While it has the database open, closing the host's own connection clears no log.

    It is a process of its own, since one that reads a file and closes it loses its locks on that file.
    """
    command = [sys.executable, "-c", KEEP_OPEN, file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        yield


def holders(home):
    return [file.name for file in home.iterdir() if file.is_file() and TITLE in file.read_bytes()]


@pytest.mark.usefixtures("another_program")
def test_a_copy_of_the_file_alone_holds_every_cart(host, file, tmp_path):
    other_site = checkout_capture().replace("www.ifood.com.br", "loja.example")
    assert host.ask("snapshot", capture=other_site)["result"]["report"]["recorded"]
    assert host.ask("hello")["ok"]
    with closing(sqlite3.connect(shutil.copy(file, tmp_path / "copy"))) as copy:
        assert copy.execute("SELECT count(*) FROM observations").fetchone() == (2,)


@pytest.mark.usefixtures("another_program")
@pytest.mark.parametrize("everything", [True, False])
def test_what_is_forgotten_is_in_no_file_and_its_tab_does_not_bring_it_back(host, home, everything):
    cart = host.ask("snapshot", capture=checkout_capture(), tab="1")["result"]["report"]["observation"]
    assert "upay3food.sqlite3-wal" in holders(home)
    reply = host.ask("forget_all") if everything else host.ask("forget", observation_id=cart["id"])
    again = host.ask("snapshot", capture=checkout_capture(), tab="1")["result"]["report"]
    assert (reply["result"], again["effect"], again["observation"]) == ({"forgotten": 1}, "forgotten", None)
    assert holders(home) == []


@posix_only
@pytest.mark.parametrize("corrupt", [True, False])
def test_moving_the_file_away_starts_a_new_one_with_no_restart(host, file, corrupt):
    if corrupt:
        file.write_bytes(b"not a database" * 100)
        assert "move the file away" in host.ask("history")["error"]["message"]
        assert host.ask("hello")["ok"]
    file.rename(file.with_name("moved"))
    assert host.ask("snapshot", capture=checkout_capture())["result"]["report"]["effect"] == "new"
    assert host.ask("hello")["ok"]
    assert file.name in holders(file.parent)
    assert file.stat().st_mode & 0o077 == 0


def test_a_large_backup_goes_in_and_comes_out_in_parts_of_whole_lines(host):
    buyer = Buyer()
    for number in range(8):
        buyer.browses(shop(f"Loja {number}"), menu(*((f"Prato {n}", 900) for n in range(300))))
    backup = buyer.exports().encode()
    assert host.ask("import", data=b64encode(backup).decode())["result"]["item_prices"] == 2400
    parts, offset = [], 0
    while offset is not None:
        part = host.ask("export", offset=offset)["result"]
        parts, offset = [*parts, part["text"]], part["next"]
    assert (len(parts), sum(part.count("\n") for part in parts)) == (2, 2408)
    assert all(part.endswith("\n") for part in parts)
    assert host.ask("import", data="not base64")["error"]["code"] == "invalid_input"
