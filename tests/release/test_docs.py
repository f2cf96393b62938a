"""The manual's examples run, its commands exist and its links lead somewhere."""

import ast
import re
import shlex

import click
import pytest

from support.requirements import REPOSITORY
from upay3food.main import _upay3food

PAGES = sorted(
    page
    for pattern in ["README.md", "docs/*.md", "*/*/README.md"]
    for page in REPOSITORY.glob(pattern)
    if page.relative_to(REPOSITORY).parts[0] in ("README.md", "docs", "packages", "apps")
)


def blocks(page, language):
    return re.findall(rf"^```{language}( needs-browser)?\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def command_lines(page):
    for _, block in blocks(page, "(?:sh|bash|console|shell)"):
        yield from re.findall(
            r"^(?:\$ )?(?:\w+=\S+ )*upay3food ([^|<>&#\n]*)", block.replace("\\\n", ""), re.M
        )


def pages(having):
    chosen = [page for page in PAGES if list(having(page))]
    return pytest.mark.parametrize("page", chosen, ids=[str(page.relative_to(REPOSITORY)) for page in chosen])


def links(page):
    return re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))


@pages(lambda page: blocks(page, "python"))
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for needs_browser, source in blocks(page, "python"):
        program = ast.parse(source, str(page))
        if needs_browser:
            program.body = [node for node in program.body if isinstance(node, ast.Import | ast.ImportFrom)]
        exec(compile(program, str(page), "exec"), namespace)


@pages(command_lines)
def test_the_commands_and_flags_exist(page):
    for line in command_lines(page):
        command, words = _upay3food, shlex.split(line)
        context = click.Context(command, help_option_names=["--help"])
        while (
            words and isinstance(command, click.Group) and (inner := command.get_command(context, words[0]))
        ):
            command, words = inner, words[1:]
        if command.name == "history":
            command = command.commands["show"]  # Its default.
        flags = {flag for parameter in command.get_params(context) for flag in parameter.opts}
        assert command is not _upay3food or words[0] in flags, line
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags, line


@pages(links)
def test_the_links_lead_somewhere(page):
    assert [link for link in links(page) if not (page.parent / link).exists()] == []
