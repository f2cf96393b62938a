"""`upay3food payments`: the ledger, and settling an outcome that is not known."""

import click

from upay3food.container import Container
from upay3food.output import complain, console, emit, json_option
from upay3food.sentences.sent import how_to_resolve, is_the_owners
from upay3food_domain.ledger.card_rules import resolved
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.ledger.statement import Statement
from upay3food_domain.printable import printable
from upay3food_messages import say

_STYLES = {"yes": "green", "no": "default", "maybe": "yellow"}


@click.group("payments", invoke_without_command=True, help=say("help.payments"))
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    if context.invoked_subcommand is not None:
        return
    container = Container()
    with container.database():
        statements = [Statement.of(entry, container.clock()()) for entry in container.ledger().entries()]
    if not statements and not as_json:
        console().print(say("payments.none"))
    for statement in statements:
        _show(statement, as_json=as_json)


@command.command("resolve", help=say("help.payments.resolve"))
@click.argument("ref")
@click.option("--paid", is_flag=True, help=say("help.payments.paid"))
@click.option("--not-paid", is_flag=True, help=say("help.payments.not_paid"))
@json_option
@click.pass_context
def resolve(context: click.Context, ref: str, paid: bool, not_paid: bool, as_json: bool) -> None:
    if paid == not_paid:
        raise click.UsageError(say("payments.paid_or_not"))
    if not ref.isprintable():
        raise click.UsageError(say("payments.bad_ref"))
    container = Container()
    if is_the_owners(ref):
        complain(say("payments.only_here"))
    clock = container.clock()
    with container.database():
        entry = container.ledger().change(ref, lambda entry: resolved(entry, paid=paid, now=clock()))
        its_order = Statement.of(container.ledger().entry(order_ref(ref)), clock())
    if _needs_resolving(its_order):
        complain(say("payments.order_in_doubt", fix=how_to_resolve(printable(order_ref(ref)))))
    json_before_the_verb = context.parent is not None and context.parent.params["as_json"]
    _show(Statement.of(entry, clock()), as_json=as_json or json_before_the_verb)


def _needs_resolving(statement: Statement) -> bool:
    return statement.in_doubt or any(call.standing == "not_seen" for call in statement.attempts)


def _show(statement: Statement, *, as_json: bool) -> None:
    if as_json:
        emit(statement.to_dict())
        return
    ref = printable(statement.injection_ref)
    sent = say(f"payments.sent.{statement.card_sent}")
    heading = say("payments.order" if statement.is_order else "payments.card", ref=ref, sent=sent)
    lines = [(heading, f"bold {_STYLES[statement.card_sent]}")]
    for call in statement.attempts:
        what = say(f"payments.status.{call.standing}", reason=call.refusal)
        if call.order_number:
            what = say("payments.numbered", status=what, number=call.order_number)
        where = call.merchant + ("" if call.destination == call.merchant else f" -> {call.destination}")
        when, total = (
            f"{call.started_at.astimezone():%Y-%m-%d %H:%M:%S}",
            call.total or say("payments.no_total"),
        )
        lines.append((f"  {when}  {what}  {total}  {where}", "none"))
        if call.confirmed_total not in (None, call.total):
            lines.append((f"    {say('event.confirmed_total', total=call.confirmed_total)}", "red"))
    if _needs_resolving(statement):
        lines.append((f"  {how_to_resolve(ref)}", "yellow"))
    for text, style in lines:
        console().print(printable(text), style=style, soft_wrap=True)
