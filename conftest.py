import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

import upay3food_messages  # noqa: F401 - errors are matched by their English sentences
from support.requirements import QUICK, cases

pytest.register_assert_rewrite("support.host_contract")
pytest_plugins = ["support.chromium", "support.oscar.shop", "support.packed", "support.postgres"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every command that the tests start from it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out what needs a browser, a server or a download",
    )


def pytest_configure(config):
    if config.getoption("--quick"):
        os.environ[QUICK] = "1"
        settings.register_profile("quick", settings.get_profile("seeded"), max_examples=cases(100))
        settings.load_profile("quick")


def pytest_ignore_collect(collection_path, config):
    """All in these folders needs a browser or a server, and merely importing it takes seconds."""
    return (config.getoption("--quick") and collection_path.name in ("e2e", "browser")) or None


def pytest_collection_modifyitems(items):
    """The slow files start first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: not {"e2e", "browser", "release"}.intersection(item.path.parts[-4:]))
    for item in items:
        # Tracing triples the time of a property's many cases, whose lines the examples cover too.
        if is_hypothesis_test(getattr(item, "obj", None)):
            item.add_marker(pytest.mark.no_cover)


def pytest_collection_finish():
    """Otherwise each full pass of the garbage collector walks every test and library that was loaded."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, and none of the developer's settings."""
    for name in os.environ:
        if name.startswith("UPAY3FOOD_") and name != "UPAY3FOOD_TEST_DATA":
            monkeypatch.delenv(name)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    folder = tmp_path / "upay3food-home"
    monkeypatch.setenv("UPAY3FOOD_HOME", str(folder))
    return folder
