"""The `upay3food` command: finds a subcommand without loading the others, and prints an error as one line."""

import errno
import io
import os
import sys
from importlib import import_module

import click

from upay3food import __version__
from upay3food.click_words import translate_click
from upay3food.output import BAD_INPUT, complain
from upay3food.startup import skip_unused_imports
from upay3food_domain.errors import Upay3foodError
from upay3food_messages import say

_COMMANDS = (
    "read",
    "history",
    "best",
    "target",
    "pix",
    "pay",
    "guard",
    "mcp",
    "payments",
    "relay",
    "extension",
    "doctor",
    "demo",
)
_INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _LazyGroup(click.Group):
    """A group that imports only the subcommand that is run, and none for its own help."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"upay3food.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(say("help.commands")):
            formatter.write_dl([(name, say(f"help.summary.{name}")) for name in _COMMANDS])


@click.group(
    cls=_LazyGroup, help=say("help.upay3food"), context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, message="upay3food %(version)s", help=say("help.version"))
def _upay3food() -> None:
    pass


def main() -> None:
    skip_unused_imports()
    translate_click()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(_run())


def _run() -> int:
    try:
        status = _upay3food.main(prog_name="upay3food", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        return BAD_INPUT
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "upay3food"
        return _refuse(say("usage.see_help", problem=error.format_message(), command=command))
    except click.ClickException as error:
        return _refuse(error.format_message())
    except Upay3foodError as error:
        return _refuse(str(error))
    except click.Abort:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()  # The reader has left, as `head` does.
        return 1
    except OSError as error:
        if error.errno not in _NO_ROOM or error.filename:
            raise
        _drop_output()
        return _refuse(say("output.no_room", cause=error.strerror))
    return status if isinstance(status, int) else 0


def _drop_output() -> None:
    """Discards what is still buffered, or Python would report the same error when it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(message: str) -> int:
    complain(message)
    return BAD_INPUT
