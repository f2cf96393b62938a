"""Every command's help, in Portuguese."""

import os
import re
import subprocess
import sys

# Help is worded on import, so another language needs another process.
PRINT_EVERY_HELP = """
import click
from upay3food.click_words import translate_click
from upay3food.main import _upay3food

def show(command, name, parent):
    context = click.Context(command, parent, name, max_content_width=1000, terminal_width=1000)
    print(command.get_help(context))
    for each in command.list_commands(context) if isinstance(command, click.Group) else ():
        show(command.get_command(context, each), each, context)

translate_click()
show(_upay3food, "upay3food", None)
"""
ENGLISH = re.compile(
    r"(?<![\w`-])(?:the|and|of|with|this|is|to|usage|options|commands?|default|required|text|file|name|integer"
    r"|float|range|amount|folder|path|seconds)(?![\w`-])",
    re.IGNORECASE,
)
UNWORDED_CODE = re.compile(r"\b(?:help|metavar)\.[a-z_]+")


def every_help(locale):
    environment = {**os.environ, "LANG": locale, "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", PRINT_EVERY_HELP], env=environment)
    return printed.decode().splitlines()


def test_every_commands_help_speaks_portuguese():
    lines = every_help("pt_BR.UTF-8")
    commands = [line.split(" [")[0].removeprefix("Uso: ") for line in lines if line.startswith("Uso: ")]
    assert {"upay3food", "upay3food history import", "upay3food relay serve"} <= set(commands)
    prose = [re.sub(r"`[^`]*`", "", line) for line in lines]
    assert [line for line in prose if ENGLISH.search(line) or UNWORDED_CODE.search(line)] == []


def test_english_in_the_help_would_be_noticed():
    assert ENGLISH.search("Show this message and exit.")
    assert ENGLISH.search("--card FILE")
