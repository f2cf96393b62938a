"""`upay3food doctor`: finds what keeps the extension or an agent from working, and says how to fix it."""

from dataclasses import asdict
from pathlib import Path

import click

from upay3food.commands.extension import user_data_dir_option
from upay3food.output import ANSWER_IS_NO, emit, json_option
from upay3food_domain.finding import Finding
from upay3food_domain.printable import printable
from upay3food_messages import say


@click.command(help=say("help.doctor"))
@user_data_dir_option
@click.option("--agent", is_flag=True, help=say("help.doctor.agent"))
@click.option("--relay", "relay_url", metavar="URL", help=say("help.doctor.relay"))
@json_option
def command(user_data_dir: Path | None, agent: bool, relay_url: str | None, as_json: bool) -> int:
    from upay3food.commands.doctor_checks import check_agent, check_extension

    agent = agent or relay_url is not None
    for finding in check_agent(relay_url) if agent else check_extension(user_data_dir):
        if as_json:
            emit(asdict(finding))
        else:
            _show(finding)
        if not finding.ok:
            break
    if not as_json and finding.ok:
        click.echo("\n" + say("doctor.agent_works" if agent else "doctor.host_works"))
    if not (as_json or agent):
        click.echo(say("doctor.see_agent"))
    return 0 if finding.ok else ANSWER_IS_NO


def _show(finding: Finding) -> None:
    status, colour = (
        ("broken", "red") if not finding.ok else ("note", "yellow") if finding.fix else ("ok", "green")
    )
    mark, step = say(f"doctor.status.{status}"), say(f"doctor.step.{finding.step}")
    click.echo(f"{click.style(f'{mark:<7}', fg=colour)}{step:<14}{printable(finding.detail)}")
    if finding.fix:
        click.echo(" " * 21 + printable(say("doctor.fix", fix=finding.fix)))
