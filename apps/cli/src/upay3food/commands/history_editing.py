"""`upay3food history export`, `import` and `forget`: back up, add to or delete what was recorded."""

import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

import click

from upay3food.commands.database import open_container, warn_of_damage
from upay3food.output import ANSWER_IS_NO, complain, emit, json_option
from upay3food_domain.errors import InvalidInput
from upay3food_domain.printable import printable
from upay3food_messages import say

_SHORTEST_ID = 4
_PROBLEMS_NAMED = 50


@click.command("export", help=say("help.history.export"), short_help=say("help.history.export.summary"))
@click.argument("file", metavar=say("metavar.file"), type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help=say("help.history.export.force"))
@json_option
def export_command(file: Path, force: bool, as_json: bool) -> None:
    from upay3food.showing.record_counts import record_counts

    with open_container() as container:
        written = container.export_history(container.price_book(), file, force=force)
        warn_of_damage(container)
    if as_json:
        emit({"exported": written.orders + written.carts, "file": str(file), **written.to_dict()})
        return
    _tell(say("export.done", records=record_counts(written) or say("export.empty_history"), file=file))
    _tell(say("export.is_backup" if file.suffix.lower() == ".jsonl" else "export.is_table"), dim=True)


@click.command("import", help=say("help.history.import"), short_help=say("help.history.import.summary"))
@click.argument(
    "file", metavar=say("metavar.file"), type=click.Path(dir_okay=False, allow_dash=True, exists=True)
)
@json_option
def import_command(file: str, as_json: bool) -> int:
    from upay3food.showing.record_counts import import_summary
    from upay3food_domain.prices.backup.records import MAX_FILE_BYTES, UnreadableFile

    with _seekable(file, MAX_FILE_BYTES) as stream, open_container() as container:
        try:
            added = container.price_book().restore(container.records_in(stream))
        except UnreadableFile as error:
            raise InvalidInput("import.unreadable", file=file, problem=error) from None
        warn_of_damage(container)
    for row in added.problems[:_PROBLEMS_NAMED]:
        complain(say(f"import.bad_row.{row.fault}", file=file, line=row.line, value=row.value))
    if as_json:
        emit(added.to_dict())
    else:
        _tell(import_summary(added))
    return ANSWER_IS_NO if added.problems else 0


@contextmanager
def _seekable(file: str, most_bytes: int) -> Iterator[IO[bytes]]:
    """Opens the file so that it can be read twice. A pipe is copied, up to just past `most_bytes`."""
    with click.open_file(file, "rb") as stream:
        if stream.seekable():
            yield stream
            return
        with tempfile.TemporaryFile() as copy:
            while copy.tell() <= most_bytes and copy.write(stream.read(2**20)):
                pass
            copy.seek(0)
            yield copy


@click.command("forget", help=say("help.history.forget"), short_help=say("help.history.forget.summary"))
@click.argument("cart", required=False, metavar="[ID]")
@click.option("--all", "everything", is_flag=True, help=say("help.history.forget.all"))
@click.option("--yes", is_flag=True, help=say("help.history.forget.yes"))
@json_option
def forget_command(cart: str | None, everything: bool, yes: bool, as_json: bool) -> int:
    if everything == bool(cart):
        raise click.UsageError(say("usage.history.forget"))
    if everything and not yes and sys.stdin.isatty():
        answer = click.prompt(say("forget.confirm"), default="", show_default=False, err=True)
        if answer.strip().lower() not in ("y", "yes", "s", "sim"):
            return ANSWER_IS_NO
    with open_container() as container:
        book = container.price_book()
        if cart:
            ids = [one.id for one in chain(book.history(), (order.best for order in book.orders()))]
            count = int(book.forget(_whole_id(cart, {*ids, *container.database().damaged()})))
        else:
            count = book.forget_all()
    if as_json:
        emit({"forgotten": count})
    else:
        _tell(say("forget.done_all" if everything else "forget.done", count=count))
    return 0


def _whole_id(start: str, ids: Iterable[str]) -> str:
    matches = [one for one in ids if one == start or (len(start) >= _SHORTEST_ID and one.startswith(start))]
    if not matches:
        raise InvalidInput("forget.unknown_id", id=start)
    if len(matches) > 1 and start not in matches:
        raise InvalidInput("forget.ambiguous_id", id=start)
    return min(matches, key=len)


def _tell(sentence: str, *, dim: bool = False) -> None:
    click.secho(printable(sentence), dim=dim)
