"""Puts click's own words, such as "Usage:" and "Missing option", in the user's language."""

import gettext
import os

import click

from upay3food_messages import language, say
from upay3food_messages.catalogue import FOLDER


class _Formatter(click.HelpFormatter):
    """Translates the two words of a usage line that click does not pass to gettext."""

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        args = args.replace("OPTIONS", say("metavar.options")).replace("COMMAND", say("metavar.command"))
        super().write_usage(prog, args, prefix)


def translate_click() -> None:
    if language() == "pt":
        # click uses gettext's default domain, and gettext reads only variables, which Windows does not set.
        os.environ.setdefault("LANG", "pt_BR")
        gettext.bindtextdomain("click", FOLDER)
        gettext.textdomain("click")
        click.Context.formatter_class = _Formatter
