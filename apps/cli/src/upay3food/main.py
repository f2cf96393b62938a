"""The `upay3food` command: finds a subcommand without loading the others, and ends errors in one line."""

import errno
import io
import os
import sys
from importlib import import_module

import click

from upay3food import __version__
from upay3food.startup import skip_unused_imports

_COMMANDS = {
    "read": "Prove a page's total, record it and compare it.",
    "history": "Show, export, import or forget what was recorded.",
    "best": "Find the best buy among the menus seen.",
    "target": "Name a price, and be told when a menu meets it.",
    "pix": "Decode a Pix code and check its amount.",
    "pay": "Hold a placeholder card and pay once through a relay.",
    "guard": "Let one approved order out of an agent's browser.",
    "mcp": "Give an agent the whole purchase as MCP tools.",
    "payments": "Show the ledger of cards and orders, or settle an unknown outcome.",
    "relay": "Run the relay that holds the card, and authorize payments.",
    "extension": "Install or uninstall the Chrome extension.",
    "doctor": "Find what keeps the extension, or an agent's side, from working.",
    "demo": "Watch the whole product work on a practice shop.",
}
_BAD_USAGE = 2
_INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"upay3food.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="upay3food %(version)s")
def _upay3food() -> None:
    """Prove and compare a checkout's total, and let an agent pay it without holding the card."""


def main() -> None:
    skip_unused_imports()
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
        return _BAD_USAGE
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "upay3food"
        return _refuse(f"{error.format_message()} See `{command} --help`.")
    except click.ClickException as error:
        return _refuse(error.format_message())
    except click.Abort:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()  # The reader has left, as `head` does.
        return 1
    except OSError as error:
        if error.errno not in _NO_ROOM or error.filename:
            raise
        _drop_output()
        return _refuse(f"the output cannot be written ({error.strerror}); make room or send it elsewhere")
    except Exception as error:
        from upay3food_domain.errors import Upay3foodError

        if not isinstance(error, Upay3foodError):
            raise
        return _refuse(str(error))
    return status if isinstance(status, int) else 0


def _drop_output() -> None:
    """Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(message: str) -> int:
    from upay3food.output import complain

    complain(message)
    return _BAD_USAGE
