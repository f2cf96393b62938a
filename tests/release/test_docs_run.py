"""Every command and example of the manual is run as written, a page at a time, in a home of its own."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest
import trustme

from support.card_requests import CARD
from support.chromium import chromium_path
from support.command import COMMAND, upay3food
from support.manual import PAGES, each_page, of_kind
from support.requirements import FIXTURES, REPOSITORY, missing, slow
from support.waiting import wait_until
from upay3food_files.platforms import platforms_from
from upay3food_files.profiles import profiles_from

RELAY_PORT = 8402
# What each command that does not end says when it is ready, and its exit status once it is stopped.
SERVERS = {
    ("demo", "--serve"): ("For a typed card", 0),
    ("relay", "serve"): ("The relay is listening", 0),
    ("guard",): ("Ready: ", 0),
    ("pay",): ("Ready: ", 1),
}
# Commands that install or take minutes, each with the file that runs it and the name under which it does.
_INSTALLING = "tests/release/test_installing.py"
RUN_ELSEWHERE = {
    "pip install .": (_INSTALLING, "def test_pip_installs_the_whole_product_from_git("),
    "pip install '.[mcp]'": (_INSTALLING, "def test_the_root_wheel_is_the_whole_product("),
    "pip install ./packages/domain ./packages/adapter-html": (
        _INSTALLING,
        "def test_an_adapter_needs_only_the_core_and_its_own_dependencies(",
    ),
    "scripts/demo": ("tests/e2e/test_demo.py", "def test_the_demo_shows_the_whole_product_and_touches_none"),
    "scripts/pack-extension upay3food.zip": (
        "apps/extension/tests/browser/test_engine.py",
        "def test_the_zip_is_small_names_no_remote_code_and_passes_on_every_licence(",
    ),
    "scripts/benchmark": (
        "tests/release/test_docs_run.py",
        "def test_the_benchmarks_print_the_manuals_table(",
    ),
    "scripts/test": (".ci/run", "scripts/test"),
    "scripts/test --quick": (".ci/run", "scripts/test"),
}


def command_lines(page):
    lines = "".join(of_kind(page, "sh")).replace("\\\n", "").splitlines()
    return [" ".join(line.partition(" # ")[0].split()) for line in lines if line.strip()]


def run_here(page):
    return [line for line in command_lines(page) if line not in RUN_ELSEWHERE]


class Reader:
    """Someone who types a page's commands in order, and leaves each server running."""

    def __init__(self, monkeypatch, stack):
        self._monkeypatch, self._stack, self._running = monkeypatch, stack, {}

    def type(self, line):
        program, *words = shlex.split(line)
        assert program == "upay3food", f"no test runs `{line}`"
        if "--relay" in words and ("relay", "serve") not in self._running:
            self.type("upay3food relay serve --no-card")
        if server := next((name for name in SERVERS if tuple(words[: len(name)]) == name), None):
            return self._start(server, words)
        words, file = (words[:-2], words[-1]) if ">" in words else (words, None)
        result = upay3food(*words)
        assert result.returncode == 0, f"{line}\n{result.stdout}{result.stderr}"
        return file and Path(file).write_text(result.stdout, "utf-8")

    def stop_everything(self):
        for server in reversed(list(self._running)):
            self._stop(server)

    def _start(self, server, words):
        self._stop(server)
        if server == ("relay", "serve"):
            _ensure_free(RELAY_PORT)
        assert "--launch" not in words or "--loopback-only" in words, "a test's browser reaches only loopback"
        log = Path(f"{server[0]}.log")
        with log.open("wb") as output:
            process = subprocess.Popen([*COMMAND, *words], stdout=output, stderr=output)
        self._stack.callback(process.wait)
        self._stack.callback(process.terminate)
        self._running[server] = process, log
        ready = SERVERS[server][0]
        wait_until(lambda: ready in log.read_text("utf-8") or process.poll() is not None, ready)
        assert process.poll() is None, log.read_text("utf-8")
        for name, key in re.findall(r"(UPAY3FOOD_\w+_KEY)=(\S+)", log.read_text("utf-8")):
            self._monkeypatch.setenv(name, key)

    def _stop(self, server):
        if server in self._running:
            process, log = self._running.pop(server)
            process.terminate()
            assert process.wait() == SERVERS[server][1], log.read_text("utf-8")
            assert "Traceback" not in log.read_text("utf-8")


def _ensure_free(port):
    """The page's commands must meet this test's relay, and never the developer's own."""
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        missing(f"A free port {port}", "stop the relay that is running")


@pytest.fixture
def in_a_new_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)


@pytest.fixture
def reader(in_a_new_home, monkeypatch):
    """With the files that the pages name."""
    monkeypatch.setenv("CHROME_PATH", chromium_path())
    shutil.copy(FIXTURES / "pages" / "restaurant.html", "menu.html")
    shutil.copy(FIXTURES / "pages" / "checkout.html", "checkout.html")
    Path("pedidos.csv").write_text("restaurante;data_pedido;valor;status\nForno;03/11/2025;57,99;CONCLUDED")
    Path("card.json").write_text(json.dumps(CARD))
    certificate = trustme.CA().issue_cert("relay.example")
    certificate.cert_chain_pems[0].write_to_path("relay.pem")
    certificate.private_key_pem.write_to_path("relay-key.pem")
    with ExitStack() as stack:
        yield Reader(monkeypatch, stack)


@each_page(run_here)
def test_the_commands_run(page, reader):
    for line in run_here(page):
        reader.type(line)
    reader.stop_everything()


@pytest.mark.parametrize("line", ["upay3food read absent.html", "upay3food guard", "curl localhost"])
def test_a_command_that_fails_or_is_not_run_would_be_noticed(line, reader):
    with pytest.raises(AssertionError):
        reader.type(line)


@pytest.mark.parametrize("line", RUN_ELSEWHERE)
def test_a_command_that_is_not_run_here_is_run_elsewhere(line):
    assert any(line in command_lines(page) for page in PAGES)
    file, name = RUN_ELSEWHERE[line]
    assert re.search(rf"^[^\"\n]*{re.escape(name)}", (REPOSITORY / file).read_text("utf-8"), re.M)
    program = line.split()[0]
    assert program == "pip" or os.access(REPOSITORY / program, os.X_OK)


def test_the_benchmarks_print_the_manuals_table():
    slow("seconds of measuring")
    command = [sys.executable, "-m", "benchmarks", "matching"]
    result = subprocess.run(command, cwd=REPOSITORY, capture_output=True, encoding="utf-8")
    heading, _, row, *_ = result.stdout.splitlines()
    assert result.returncode == ("**no**" in result.stdout), result.stderr
    manual = (REPOSITORY / "docs" / "performance.md").read_text("utf-8")
    assert heading in manual
    assert " | ".join(row.split(" | ")[:2]) in manual


@each_page(lambda page: of_kind(page, "python"))
def test_the_examples_run(page, in_a_new_home):
    for source in of_kind(page, "python"):
        exec(compile(source, str(page), "exec"), {"__name__": "example"})


@each_page(lambda page: of_kind(page, "python needs-browser"))
def test_the_examples_that_need_a_browser_run(page, in_a_new_home, monkeypatch):
    monkeypatch.setenv("CHROME_PATH", chromium_path())
    for source in of_kind(page, "python needs-browser"):
        assert "loopback_only=True" in source
        result = subprocess.run([sys.executable, "-"], input=source, capture_output=True, encoding="utf-8")
        assert (result.returncode, result.stderr) == (0, "")


@each_page(lambda page: of_kind(page, "toml"))
def test_the_tables_are_accepted(page):
    [table] = map(tomllib.loads, of_kind(page, "toml"))
    if page.name == "orders.md":
        assert list(platforms_from(table)) == list(table)
    else:
        assert list(profiles_from(table)) == list(table)
