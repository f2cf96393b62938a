"""`upay3food payments`: the ledger, and settling an outcome that is not known."""

import click

from upay3food.container import Container
from upay3food.output import complain, console, emit, json_option
from upay3food.sentences.orders import how_to_resolve
from upay3food_domain.inert import inert
from upay3food_domain.ledger.card_rules import resolved
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.ledger.statement import Statement
from upay3food_domain.purchases.purchase import ID_PREFIX

_STANDINGS = {
    "in_flight": "waiting for an answer",
    "blocked": "blocked",
    "not_sent": "not sent",
    "refused": "refused",
    "relayed": "relayed",
    "already_relayed": "refused: the card had already gone",
    "unanswered": "sent, no answer",
    "unknown": "the relay does not know",
    "settled": "no answer, later found relayed",
    "ordered": "accepted",
    "rejected": "rejected by the shop",
    "not_seen": "sent, outcome not seen",
    "resolved_paid": "resolved as paid",
    "resolved_not_paid": "resolved as not paid",
}
_STYLES = {"yes": "green", "no": "default", "maybe": "yellow"}


@click.group("payments", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Show every card and order that was tried, newest first, and what each attempt was for."""
    if context.invoked_subcommand is not None:
        return
    container = Container()
    with container.database():
        statements = [Statement.of(entry, container.clock()()) for entry in container.ledger().entries()]
    if not statements and not as_json:
        console().print("No payment has been tried yet.")
    for statement in statements:
        _show(statement, as_json=as_json)


@command.command("resolve")
@click.argument("ref")
@click.option("--paid", is_flag=True, help="The shop says that it got the card or the order.")
@click.option("--not-paid", is_flag=True, help="The shop says that it did not. It may be sent again.")
@json_option
@click.pass_context
def resolve(context: click.Context, ref: str, paid: bool, not_paid: bool, as_json: bool) -> None:
    """Settle the unknown outcome of the card or order REF, after checking with the shop."""
    if paid == not_paid:
        raise click.UsageError("Give either --paid or --not-paid.")
    if not ref.isprintable():
        raise click.UsageError("REF is not an injection reference.")
    container = Container()
    if ref.removeprefix(order_ref("")).startswith(ID_PREFIX):
        complain("this changes only the record here; the owner resolves the purchase at her relay")
    clock = container.clock()
    with container.database():
        entry = container.ledger().change(ref, lambda entry: resolved(entry, paid=paid, now=clock()))
        its_order = Statement.of(container.ledger().entry(order_ref(ref)), clock())
    if _needs_resolving(its_order):
        complain(f"the order of that card is in doubt too. {how_to_resolve(inert(order_ref(ref)))}")
    json_before_the_verb = context.parent is not None and context.parent.params["as_json"]
    _show(Statement.of(entry, clock()), as_json=as_json or json_before_the_verb)


def _needs_resolving(statement: Statement) -> bool:
    return statement.in_doubt or any(call.standing == "not_seen" for call in statement.attempts)


def _show(statement: Statement, *, as_json: bool) -> None:
    if as_json:
        emit(statement.to_dict())
        return
    ref = inert(statement.injection_ref)
    lines = [
        (
            f"{ref}  {'order' if statement.is_order else 'card'} sent: {statement.card_sent}",
            f"bold {_STYLES[statement.card_sent]}",
        )
    ]
    for call in statement.attempts:
        what = _STANDINGS[call.standing] + (
            f" ({call.refusal})" if call.standing in ("refused", "blocked") else ""
        )
        what += f" as order {call.order_number}" if call.order_number else ""
        where = call.merchant + ("" if call.destination == call.merchant else f" -> {call.destination}")
        when, total = f"{call.started_at.astimezone():%Y-%m-%d %H:%M:%S}", call.total or "no total proved"
        lines.append((f"  {when}  {what}  {total}  {where}", "none"))
        if call.confirmed_total not in (None, call.total):
            lines.append((f"    The confirmation page showed {call.confirmed_total}.", "red"))
    if _needs_resolving(statement):
        lines.append((f"  {how_to_resolve(ref)}", "yellow"))
    for text, style in lines:
        console().print(inert(text), style=style, soft_wrap=True)
