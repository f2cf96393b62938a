"""The manual stays short, its links lead somewhere, and what it names exists."""

import json
import re

import click
import pytest

from support.manual import MANUAL, PAGES, blocks, each_page, of_kind, prose
from support.requirements import REPOSITORY
from upay3food.main import _upay3food

REFERENCE = REPOSITORY / "docs" / "reference"
CHROMES_FLAGS = {"--remote-debugging-port", "--user-data-dir"}


def links(page):
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def quoted(page):
    return " ".join(re.findall(r"`([^`]+)`", prose(page)))


def flags_of(command):
    context = click.Context(command)
    for parameter in command.get_params(context):
        yield from (*parameter.opts, *parameter.secondary_opts)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from flags_of(command.get_command(context, name))


def text_of(*patterns):
    files = (file for pattern in patterns for file in REPOSITORY.glob(pattern) if file.is_file())
    kinds = ("", ".py", ".js", ".json", ".toml")
    return "\n".join(file.read_text("utf-8", "replace") for file in files if file.suffix in kinds)


@pytest.fixture(scope="module")
def source():
    return text_of("apps/*/src/**/*", "packages/*/src/**/*", "scripts/**/*", "benchmarks/*")


@each_page(links)
def test_the_links_lead_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


def test_the_readme_links_to_every_page_and_every_picture_is_shown():
    linked = {page: {(page.parent / to.partition("#")[0]).resolve() for to in links(page)} for page in MANUAL}
    assert set(MANUAL[1:]) <= linked[MANUAL[0]]
    assert set(REPOSITORY.glob("docs/images/*")) <= set().union(*linked.values())


def test_the_pages_that_the_source_names_exist(source):
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", source))
    assert named
    assert [name for name in named if not (REPOSITORY / name).exists()] == []


def test_every_flag_and_name_in_the_prose_exists(source):
    named = " ".join(map(quoted, PAGES))
    of_scripts = re.findall(r"--[\w-]+", text_of("scripts/**/*", "benchmarks/*"))
    assert set(re.findall(r"--[\w-]+", named)) <= {*flags_of(_upay3food), *of_scripts, *CHROMES_FLAGS}
    files = {file.stem for file in REPOSITORY.glob("examples/*")}
    known = {word.lower() for word in re.findall(r"\w+", source)} | files
    names = re.findall(r"\b(?:[a-z]\w*_\w+|[A-Z][a-z]+[A-Z]\w+)\b", named)
    assert [name for name in names if name.lower() not in known] == []


def test_every_path_in_the_prose_exists():
    paths = re.findall(r"(?<!\S)(?:apps|benchmarks|packages|scripts|tests)/\S+", " ".join(map(quoted, PAGES)))
    assert paths
    assert [path for path in paths if not (REPOSITORY / path).exists()] == []


def test_every_block_is_of_a_kind_that_a_test_tries():
    kinds = {kind for page in PAGES for kind, _ in blocks(page)}
    assert kinds == {"sh", "python", "python needs-browser", "toml", "json"}


@each_page(lambda page: of_kind(page, "json"))
def test_the_messages_are_json(page):
    for block in of_kind(page, "json"):
        assert [json.loads(message) for message in re.split(r"\n(?=\S)", block)]


def test_the_readmes_figures_are_those_of_the_corpus_table():
    figures = re.findall(r"\d+ of \d+", " ".join(prose(MANUAL[0]).split()))
    assert figures
    assert [figure for figure in figures if f"| {figure} |" not in prose(REFERENCE / "reading.md")] == []
