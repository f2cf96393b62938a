"""The manual's pages, and what they hold."""

import re

import pytest

from support.requirements import REPOSITORY

MANUAL = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/**/*.md"))]
PAGES = [
    *MANUAL,
    REPOSITORY / "CONTRIBUTING.md",
    REPOSITORY / "SECURITY.md",
    *sorted([*REPOSITORY.glob("apps/*/README.md"), *REPOSITORY.glob("packages/*/README.md")]),
]
_BLOCK = re.compile(r"^ *```(.*?)\n(.*?)^ *```$", re.M | re.S)


def blocks(page):
    """Each fenced block, as what follows its opening fence and its text."""
    return _BLOCK.findall(page.read_text("utf-8"))


def of_kind(page, kind):
    return [text for its_kind, text in blocks(page) if its_kind == kind]


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))


def each_page(having):
    chosen = [page for page in PAGES if having(page)]
    names = [page.relative_to(REPOSITORY).as_posix() for page in chosen]
    return pytest.mark.parametrize("page", chosen, ids=names)
