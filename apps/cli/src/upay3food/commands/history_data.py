"""`upay3food history export`, `import` and `forget`: her data, kept safe or deleted."""

import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

import click

from upay3food.commands.price_book import tell_of_damage, users_container
from upay3food.output import complain, emit, json_option, show
from upay3food.showing import imports
from upay3food.showing.language import say, speak_the_users_language
from upay3food.showing.phrases import counted, line
from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.backup.records import MAX_FILE_BYTES, UnreadableFile
from upay3food_domain.prices.holdings import Holdings

_SHORTEST_ID = 4
_PROBLEMS_NAMED = 50


@click.command("export", short_help="Write a backup to FILE.jsonl, or every cart to FILE.csv.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE even if something in it would be lost.")
@json_option
def export_command(file: Path, force: bool, as_json: bool) -> None:
    """Write everything to FILE.jsonl, the backup, or carts and orders to FILE.csv, for Excel in pt-BR."""
    is_backup = file.suffix.lower() == ".jsonl"
    with users_container() as container:
        container.export_history(book := container.price_book(), file, force=force)
        held = book.holdings()
        if not is_backup:
            listed = sum(not (order.total_only and order.cancelled) for order in book.orders())
            held = Holdings(listed, held.carts)
        tell_of_damage(container)
    if as_json:
        emit({"exported": held.orders + held.carts, "file": str(file), **held.to_dict()})
        return
    things = imports.things(held) or say("an empty history", "um histórico vazio")
    kind = say(
        "This table cannot be imported: the backup is FILE.jsonl.",
        "Esta planilha não pode ser importada: o backup é ARQUIVO.jsonl.",
    )
    if is_backup:
        kind = say(
            "It is your backup, which `history import` restores.",
            "Ele é o seu backup, que `history import` restaura.",
        )
    show([line(say(f"Wrote {things} to {file}.", f"Gravado em {file}: {things}.")), line(kind, "dim")])


@click.command("import", short_help="Add iFood's copy of your data, or a backup.")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, exists=True))
@json_option
def import_command(file: str, as_json: bool) -> int:
    """Add the orders in iFood's data export (the zip, or its pedidos.csv), or a .jsonl backup."""
    with _seekable(file) as stream, users_container() as container:
        try:
            added = container.price_book().restore(container.records_in(stream))
        except UnreadableFile as error:
            raise InvalidInput("import.unreadable", file=file, problem=error) from None
        tell_of_damage(container)
    for row in added.problems[:_PROBLEMS_NAMED]:
        complain(f"{file}, {imports.problem(row)}")
    if as_json:
        emit(added.to_dict())
    else:
        show([line(imports.summary(added))])
    return 1 if added.problems else 0


@contextmanager
def _seekable(file: str) -> Iterator[IO[bytes]]:
    """A table is read twice, so what comes from a pipe is copied, up to just past the limit."""
    with click.open_file(file, "rb") as stream:
        if stream.seekable():
            yield stream
            return
        with tempfile.TemporaryFile() as copy:
            while copy.tell() <= MAX_FILE_BYTES and copy.write(stream.read(2**20)):
                pass
            copy.seek(0)
            yield copy


@click.command("forget", short_help="Delete one cart or order, or all.")
@click.argument("cart", required=False, metavar="[ID]")
@click.option("--all", "everything", is_flag=True, help="Delete every cart, order, menu, price and target.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def forget_command(cart: str | None, everything: bool, yes: bool, as_json: bool) -> int:
    """Delete the cart or order whose id starts with ID, or with --all everything that was read."""
    if everything == bool(cart):
        raise click.UsageError("Give either an ID from `upay3food history`, or --all.")
    speak_the_users_language()
    if everything and not yes and sys.stdin.isatty():
        question = say(
            "Delete every cart, order, menu and target? [y/N]",
            "Apagar sacolas, pedidos, cardápios e alvos? [s/N]",
        )
        answer = click.prompt(question, default="", show_default=False, err=True)
        if answer.strip().lower() not in ("y", "yes", "s", "sim"):
            return 1
    with users_container() as container:
        book = container.price_book()
        if cart:
            ids = [one.id for one in chain(book.history(), (order.best for order in book.orders()))]
            count = int(book.forget(_whole_id(cart, {*ids, *container.database().damaged()})))
        else:
            count = book.forget_all()
    if as_json:
        emit({"forgotten": count})
    else:
        rest = (
            say(
                ", and every order, menu, price and target", ", e todos os pedidos, cardápios, preços e alvos"
            )
            * everything
        )
        show([line(f"{say('Forgot', 'Apagado:')} {counted(count, 'cart', 'sacola')}{rest}.")])
    return 0


def _whole_id(start: str, ids: Iterable[str]) -> str:
    matches = [one for one in ids if one == start or (len(start) >= _SHORTEST_ID and one.startswith(start))]
    if not matches:
        english = f"no cart has the id {start}; `upay3food history` lists them"
        raise InvalidInput(say(english, f"nenhuma sacola tem o id {start}; veja `upay3food history`"))
    if len(matches) > 1 and start not in matches:
        english = f"several ids start with {start}; `upay3food history --json` has them whole"
        raise InvalidInput(say(english, f"vários ids começam com {start}; veja `upay3food history --json`"))
    return min(matches, key=len)
