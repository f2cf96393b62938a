"""Standard output for people or as JSON Lines, and errors as one line."""

import json
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING

import click

from upay3food_domain.printable import printable
from upay3food_messages import say

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Exit statuses. 0 is success, and `pay` and `guard` give 3 when an outcome is unknown.
ANSWER_IS_NO, BAD_INPUT = 1, 2

json_option = click.option("--json", "as_json", is_flag=True, help=say("help.json"))


def emit(line: Mapping[str, object]) -> None:
    """Print one JSON line at once. It is ASCII, so it means the same in every locale."""
    sys.stdout.write(json.dumps(line) + "\n")
    sys.stdout.flush()


def complain(message: str) -> None:
    print(f"upay3food: {printable(message)}", file=sys.stderr, flush=True)


@cache
def console(*, stderr: bool = False) -> "Console":
    """The console to print on. Markup is off, so brackets in a shop's text are shown as they are."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def show(view: Iterable["RenderableType"]) -> None:
    for part in view:
        console().print(part, soft_wrap=bool(getattr(part, "no_wrap", False)))
