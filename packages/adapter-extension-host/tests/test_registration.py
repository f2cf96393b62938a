"""macOS is a folder laid out like one, and Windows a stand-in for `winreg`."""

import json
import sys

import pytest

from upay3food_extension_host.errors import SetupError
from upay3food_extension_host.registration import Computer, Registration

EXTENSION = "a" * 32
MANIFEST = "NativeMessagingHosts/com.upay3food.host.json"


class FakeWinreg:
    HKEY_CURRENT_USER, REG_SZ = "HKCU", 1

    def __init__(self):
        self.values = {}

    def SetValue(self, root, key, kind, value):
        assert kind == self.REG_SZ
        self.values[rf"{root}\{key}"] = value

    def QueryValue(self, root, key):
        if rf"{root}\{key}" not in self.values:
            raise FileNotFoundError
        return self.values[rf"{root}\{key}"]

    def DeleteKey(self, root, key):
        self.QueryValue(root, key)
        del self.values[rf"{root}\{key}"]


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    monkeypatch.setitem(sys.modules, "winreg", winreg := FakeWinreg())
    return winreg.values


@pytest.fixture
def registered(tmp_path):
    def register(platform, launcher="host/launcher", **environment):
        (launcher := tmp_path / launcher).parent.mkdir(exist_ok=True)
        launcher.touch()
        registration = Registration(launcher, EXTENSION, Computer(platform, tmp_path, environment))
        for manifest in registration.manifests():
            registration.write(manifest)
        return registration

    return register


def written(folder):
    return {str(file.relative_to(folder)) for file in folder.rglob("*.json")}


def test_linux_has_a_manifest_for_each_browser(registered, tmp_path, registry):
    registered("linux")
    browsers = ["google-chrome", "chromium", "microsoft-edge", "BraveSoftware/Brave-Browser"]
    assert written(tmp_path) == {f".config/{browser}/{MANIFEST}" for browser in browsers}
    manifest = json.loads((tmp_path / ".config/chromium" / MANIFEST).read_text())
    assert manifest["path"] == str(tmp_path / "host/launcher")
    assert manifest["allowed_origins"] == [f"chrome-extension://{EXTENSION}/"]
    assert registry == {}


def test_linux_follows_xdg_config_home(registered, tmp_path):
    registered("linux", XDG_CONFIG_HOME=str(tmp_path / "elsewhere"))
    assert f"elsewhere/chromium/{MANIFEST}" in written(tmp_path)


def test_macos_has_a_manifest_for_each_browser(registered, tmp_path):
    registered("darwin")
    browsers = ["Google/Chrome", "Chromium", "Microsoft Edge", "BraveSoftware/Brave-Browser"]
    assert written(tmp_path) == {f"Library/Application Support/{browser}/{MANIFEST}" for browser in browsers}


def test_windows_has_one_manifest_that_the_users_own_keys_name(registered, tmp_path, registry):
    registration = registered("win32")
    manifest = tmp_path / "host/com.upay3food.host.json"
    browsers = [r"Google\Chrome", "Chromium", r"Microsoft\Edge"]
    keys = [rf"HKCU\Software\{browser}\NativeMessagingHosts\com.upay3food.host" for browser in browsers]
    assert registry == dict.fromkeys(keys, str(manifest))
    assert registration.manifests(tmp_path / "profile") == [manifest]

    del registry[keys[2]]
    with pytest.raises(SetupError, match="Edge"):
        registration.follow(manifest)


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_removing_undoes_writing_and_both_can_be_repeated(registered, tmp_path, registry, platform):
    registered(platform)
    registration = registered(platform)
    manifests = registration.manifests()
    assert {registration.follow(manifest) for manifest in manifests} == {registration.launcher}
    assert all(map(registration.remove, manifests))
    assert not any(map(registration.remove, manifests))
    assert (written(tmp_path), registry) == (set(), {})


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_a_later_installations_registration_is_left_alone(registered, platform):
    earlier, later = registered(platform), registered(platform, "other/launcher")
    for manifest in earlier.manifests():
        with pytest.raises(SetupError):
            earlier.follow(manifest)
        earlier.remove(manifest)
    assert {later.follow(manifest) for manifest in later.manifests()} == {later.launcher}
