"""`upay3food pix`: shows a Pix code's payee and amount. The code is never fetched, stored or paid."""

import sys

import click

from upay3food.commands.database import open_price_book
from upay3food.output import ANSWER_IS_NO, emit, json_option, show
from upay3food_domain.money import Money
from upay3food_messages import say

_LONGEST_INPUT = 65536


@click.command("pix", help=say("help.pix"))
@click.argument("words", nargs=-1, required=True, metavar=say("metavar.code"))
@click.option("--expect-total", metavar=say("metavar.amount"), help=say("help.pix.expect_total"))
@json_option
def command(words: tuple[str, ...], expect_total: str | None, as_json: bool) -> int:
    expected = None if expect_total is None else Money.parse(expect_total)
    # A payee's name has spaces, so a code pasted without quotes arrives as several arguments.
    code = " ".join(words)
    if code == "-":
        code = sys.stdin.buffer.read(_LONGEST_INPUT).decode("utf-8-sig", errors="replace")
    with open_price_book() as book:
        check = book.check_pix(code, expected)
    if as_json:
        emit(check.to_dict())
    else:
        from upay3food.showing.pix import pix

        show(pix(check))
    return 0 if check.passed else ANSWER_IS_NO
