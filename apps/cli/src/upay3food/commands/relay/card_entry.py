"""Getting the card from a file, from standard input or from a prompt. Never from an argument."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from upay3food_domain.errors import InvalidInput
from upay3food_messages import say

_MAX_BYTES = 4096
_SHAPE = '{"number": "…", "month": 3, "year": 2029, "cvc": "…"}'


def read_card(file: str | None) -> dict[str, Any]:
    if file is None or (file == "-" and sys.stdin.isatty()):
        return _prompted()
    try:
        if file == "-":
            data = sys.stdin.buffer.read(_MAX_BYTES + 1)
        else:
            with Path(file).expanduser().open("rb") as opened:
                data = opened.read(_MAX_BYTES + 1)
    except OSError as error:
        # The name is left out: it may be the card itself, given where its file was asked for.
        raise InvalidInput("card_file.unreadable", cause=error.strerror) from None
    try:
        card = json.loads(data) if len(data) <= _MAX_BYTES else None
    except json.JSONDecodeError as error:
        raise InvalidInput(
            "card_file.not_json", line=error.lineno, column=error.colno, example=_SHAPE
        ) from None
    except (ValueError, RecursionError):
        card = None
    if not isinstance(card, dict):
        raise InvalidInput("card_file.not_an_object", example=_SHAPE)
    return card


def _prompted() -> dict[str, Any]:
    if not sys.stdin.isatty():
        raise InvalidInput("card_prompt.no_terminal")
    click.echo(say("card_prompt.notice"), err=True)
    return {
        key: click.prompt(say(f"card_prompt.ask.{key}"), hide_input=True, err=True)
        for key in ("number", "expiry", "cvc")
    }
