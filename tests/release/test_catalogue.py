"""The catalogue and the source agree: every code has its sentence, and no sentence stands in the source."""

import ast
import re
from functools import cache
from string import Formatter

import pytest

from scripts import catalogues
from support.workspace import MEMBERS

CODE = re.compile(r"[a-z_]+(\.[a-z0-9_]*)+")
# Only a model reads these, so they have no Portuguese.
FOR_AGENTS = "agent."


def file_of(language):
    return catalogues.FOLDER / language / "LC_MESSAGES/upay3food.po"


@cache
def figures_by_code(language):
    found = {}
    for entry in catalogues.read(file_of(language)):
        code, forms = (entry.id[0], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        if code:
            assert all(forms), code
            names = {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}
            found[code] = names | ({"count"} if entry.pluralizable else set())
    return found


@cache
def nodes(member):
    return [
        (file.name, node)
        for file in member.source.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    ]


@cache
def takes_a_code():
    classes = [node for member in MEMBERS for _, node in nodes(member) if isinstance(node, ast.ClassDef)]
    names = {"say", "Message", "Upay3foodError"}
    while more := {c.name for c in classes if names & {ast.unparse(base) for base in c.bases}} - names:
        names |= more
    return names


def start_of(node):
    """A string literal, or what a formatted one starts with."""
    node = node.values[0] if isinstance(node, ast.JoinedStr) and node.values else node
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


@pytest.mark.parametrize("file", sorted(catalogues.FOLDER.glob("*/*/*.po")), ids=lambda file: file.parts[-3])
def test_the_compiled_catalogue_is_the_written_one(file):
    written = catalogues.compiled(catalogues.read(file))
    assert file.with_suffix(".mo").read_bytes() == written, "run scripts/messages"


def test_portuguese_has_each_code_with_the_same_figures():
    english = {
        code: names for code, names in figures_by_code("en").items() if not code.startswith(FOR_AGENTS)
    }
    assert figures_by_code("pt") == english


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.module)
def test_the_source_gives_known_codes_with_their_figures_and_no_sentence(member):
    known, faults = figures_by_code("en"), []
    for file, call in nodes(member):
        if not (isinstance(call, ast.Call) and getattr(call.func, "id", None) in takes_a_code()):
            continue
        given = {keyword.arg for keyword in call.keywords}
        for argument in call.args:
            text, place = start_of(argument), f"{file}:{call.lineno}"
            if isinstance(argument, ast.JoinedStr) and not (text and CODE.fullmatch(text)):
                faults.append(f"{place} words its own sentence")
            elif isinstance(argument, ast.JoinedStr):
                if not any(code.startswith(text) for code in known):
                    faults.append(f"{place} no code starts with {text}")
            elif text and " " in text:
                faults.append(f"{place} words its own sentence")
            elif text and CODE.fullmatch(text) and text not in known:
                faults.append(f"{place} {text} is not in the catalogue")
            elif text in known and None not in given and known[text] - given:
                faults.append(f"{place} {text} lacks {known[text] - given}")
    assert not faults, "\n".join(faults)


def test_every_sentence_is_used():
    everything = [node for member in MEMBERS for _, node in nodes(member)]
    literals = {node.value for node in everything if isinstance(node, ast.Constant)}
    formatted = (start_of(node) or "" for node in everything if isinstance(node, ast.JoinedStr))
    starts = tuple(start for start in formatted if CODE.fullmatch(start))
    assert [
        code for code in figures_by_code("en") if code not in literals and not code.startswith(starts)
    ] == []
