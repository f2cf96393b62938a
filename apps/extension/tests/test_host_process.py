"""The real host, started through the launcher with no environment."""

import sys

import pytest

from support.command import json_lines, upay3food
from support.host_contract import HostContract
from support.native_host import checkout_capture, running_host
from upay3food_extension.launcher import Launcher
from upay3food_extension_host.framing import MAX_REQUEST_BYTES

NOISY_HOST = """
import os
from upay3food_domain.errors import InvalidInput
from upay3food_extension.container.native import serve_host

def settings():
    print("from Python", flush=True)
    os.write(1, b"from C")
    raise InvalidInput("no settings")

serve_host(settings)
"""


def host_in(home):
    home.mkdir(exist_ok=True)
    (launcher := Launcher(home, "upay3food.native_host")).write()
    return running_host([launcher.path, "chrome-extension://id/"], env={})


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    with host_in(tmp_path_factory.mktemp("home")) as host:
        yield host


class TestTheNativeHost(HostContract):
    @pytest.fixture
    def send(self, shared_host):
        assert shared_host.ask("forget_all")["ok"]
        return lambda message: shared_host.send(message) or shared_host.reply()


@pytest.mark.parametrize("name", ["plain", 'Ana\'s "açaí" $HOME `x` 100%?'])
def test_what_the_host_records_the_command_line_shows(tmp_path, name):
    with host_in(tmp_path / name) as host:
        assert host.ask("snapshot", capture=checkout_capture())["result"]["report"]["recorded"]
    assert host.process.returncode == 0
    history = upay3food("history", "--json", env={"UPAY3FOOD_HOME": str(tmp_path / name)})
    assert [line["total_cents"] for line in json_lines(history)] == [3298]


def test_the_host_outlives_an_oversized_message(home):
    with host_in(home) as host:
        host.send(b" " * (MAX_REQUEST_BYTES + 1))
        assert host.reply()["error"]["code"] == "message_too_large"
        assert host.ask("hello")["ok"]


def test_a_broken_setting_is_a_coded_error_and_mending_it_needs_no_restart(home):
    with host_in(home) as host:
        (home / "settings.toml").write_text("comparison_days = 0")
        assert "comparison_days" in host.ask("hello")["error"]["message"]
        (home / "settings.toml").write_text("comparison_days = 3")
        assert host.ask("hello")["result"]["comparison_days"] == 3


def test_what_is_printed_never_reaches_the_browser(capfd):
    with running_host([sys.executable, "-c", NOISY_HOST]) as host:
        assert host.ask("hello")["error"]["message"] == "no settings"
    assert capfd.readouterr().err == "from Python\nfrom C"


def test_the_windows_launcher_keeps_a_percent_sign_and_an_accent(tmp_path):
    (home := tmp_path / "João 100%").mkdir()
    (launcher := Launcher(home, "some.host", r"C:\Program Files\python.exe", "win32")).write()
    lines = launcher.path.read_bytes().decode().split("\r\n")
    assert (launcher.path.suffix, lines[0]) == (".bat", "@echo off")
    assert lines[2:5] == [
        "chcp 65001 <nul >nul",
        f'set "UPAY3FOOD_HOME={tmp_path}/João 100%%"',
        r'"C:\Program Files\python.exe" -P -m some.host',
    ]
