"""Getting the card from a file, from standard input or from a prompt. Never from an argument."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from upay3food_domain.errors import InvalidInput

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
        raise InvalidInput(f"the card file cannot be read ({error.strerror}); check --card-file") from None
    try:
        card = json.loads(data) if len(data) <= _MAX_BYTES else None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InvalidInput(f"the card is not JSON at {where}; write it like {_SHAPE}") from None
    except (ValueError, RecursionError):
        card = None
    if not isinstance(card, dict):
        raise InvalidInput(f"the card must be JSON in UTF-8, like {_SHAPE}")
    return card


def _prompted() -> dict[str, Any]:
    if not sys.stdin.isatty():
        raise InvalidInput(
            "there is no terminal to ask for the card on; give --card-file FILE, - for a pipe, or --no-card"
        )
    questions = {"number": "Card number", "expiry": "Expiry (MM/YY)", "cvc": "CVC"}
    click.echo(
        "What you type is not shown, and is kept in memory only. To hold no card, use --no-card.", err=True
    )
    return {key: click.prompt(question, hide_input=True, err=True) for key, question in questions.items()}
