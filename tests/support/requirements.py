"""What a test needs from the machine, and what happens when it is not there."""

import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
FIXTURES = REPOSITORY / "tests" / "fixtures"
QUICK = "QUICK_TESTS"

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell, terminal or file modes")


def slow(what):
    """Whatever starts a browser, a server or an installer says so first, and `--quick` leaves it out."""
    if QUICK in os.environ:
        pytest.skip(f"--quick: needs {what}")


def cases(count):
    """How many seeded cases a property is tried on. A quick run takes the first third."""
    return count // 3 if QUICK in os.environ else count


def missing(what, how_to_get_it):
    """Skip on a developer's machine, but fail in CI, where everything must run."""
    message = f"{what} is missing: {how_to_get_it}"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def outside_data(name):
    """A file of other people's pages and values, which is kept outside the repository."""
    slow("outside data")
    folder = Path(os.environ.get("UPAY3FOOD_TEST_DATA", REPOSITORY.parent / "shared" / "data"))
    if not (folder / name).exists():
        pytest.skip(f"outside test data is absent ({name}); UPAY3FOOD_TEST_DATA names its folder")
    return folder / name
