import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.command import upay3food
from support.requirements import posix_only
from upay3food.home import stored_secret
from upay3food.settings import load_settings
from upay3food_domain.errors import InvalidInput


def write_settings(home, text, encoding="utf-8"):
    home.mkdir()
    (home / "settings.toml").write_text(text, encoding=encoding)


def test_the_environment_outranks_the_file_and_the_file_the_defaults(home, monkeypatch):
    write_settings(home, "comparison_days = 3\r\nmenu_hours = 6\r\n", encoding="utf-8-sig")
    monkeypatch.setenv("UPAY3FOOD_MENU_HOURS", "48")
    settings = load_settings()
    assert (settings.comparison_days, settings.menu_hours) == (3, 48)
    assert settings.storage_url() == f"sqlite:///{home}/upay3food.sqlite3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("comparison_day = 3", "no setting called comparison_day"),
        ("menu_hours = 0", "menu_hours: it must be at least 1"),
        ("menu_hours =", "not valid TOML"),
    ],
)
def test_a_wrong_setting_is_named(home, text, cause):
    write_settings(home, text)
    with pytest.raises(InvalidInput, match=cause):
        load_settings()


@pytest.mark.parametrize("name", ["Maria Souza", "100%20 açaí #1", pytest.param("why?", marks=posix_only)])
def test_the_database_is_in_the_data_folder_whatever_that_is_called(tmp_path, name):
    folder = tmp_path / "users" / name
    assert (
        upay3food("history", "forget", "--all", "--yes", env={"UPAY3FOOD_HOME": str(folder)}).returncode == 0
    )
    assert list(tmp_path.rglob("*.sqlite3")) == [folder / "upay3food.sqlite3"]


def test_a_secret_is_never_shown(monkeypatch):
    monkeypatch.setenv("UPAY3FOOD_RELAY_API_KEY", "hunter2")
    settings = load_settings()
    assert settings.relay_api_key.get_secret_value() == "hunter2"
    assert "hunter2" not in repr(settings)


@posix_only
def test_racers_all_get_the_one_private_secret(home):
    with ThreadPoolExecutor(8) as pool:
        values = set(pool.map(stored_secret, [home / "secret"] * 8))
    assert len(values) == 1
    assert [(file.name, stat.S_IMODE(file.stat().st_mode)) for file in home.iterdir()] == [("secret", 0o600)]
