"""A command loads only the adapters that it uses."""

import subprocess
import sys

import pytest

from support.saved_pages import checkout

HEAVY = {
    "dependency_injector",
    "fastapi",
    "httpx",
    "pychrome",
    "selectolax",
    "sqlalchemy",
    "upay3food_domain.sent",
}
RUN = """
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


def loaded_by(*command):
    result = subprocess.run([sys.executable, "-c", RUN, *command], input="", capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return HEAVY.intersection(result.stderr.split())


@pytest.mark.parametrize(
    ("command", "needs"),
    [
        ("upay3food --help", set()),
        ("upay3food.native_host", {"dependency_injector", "sqlalchemy"}),
        ("upay3food payments", {"dependency_injector", "sqlalchemy", "upay3food_domain.sent"}),
        ("upay3food relay approve --help", {"httpx", "upay3food_domain.sent"}),
    ],
)
def test_a_start_loads_what_it_needs_and_no_more(command, needs):
    assert loaded_by(*command.split()) == needs


def test_reading_a_file_loads_no_browser_and_nothing_that_pays(tmp_path):
    loaded = loaded_by("upay3food", "read", checkout(tmp_path))
    assert loaded == {"dependency_injector", "selectolax", "sqlalchemy"}


def test_a_program_that_imports_us_keeps_the_injectors_support_for_fastapi():
    check = "import sys, upay3food.container; assert 'fastapi' in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
