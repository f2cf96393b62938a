"""`upay3food doctor`: what keeps the extension, or an agent's side, from working, and its fix."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from upay3food.commands.extension import user_data_dir_option, users_installation
from upay3food.container import Container
from upay3food.output import emit, json_option
from upay3food_domain.inert import inert
from upay3food_extension import Finding, diagnose
from upay3food_extension.advice import advice_on_the_browser, settings_the_host_cannot_see
from upay3food_mcp.diagnosis import diagnose_agents_side

_HOST_WORKS = "The host works. If the popup still cannot reach it, reload the extension."


@click.command()
@user_data_dir_option
@click.option("--agent", is_flag=True, help="Check the agent's side instead: `mcp`, its browser and its key.")
@click.option("--relay", "relay_url", metavar="URL", help="The same, and that this relay takes the key.")
@json_option
def command(user_data_dir: Path | None, agent: bool, relay_url: str | None, as_json: bool) -> int:
    """Start the extension's host as a browser would, and name the first broken step with its fix."""
    agent = agent or relay_url is not None
    for finding in _of_the_agent(relay_url) if agent else _of_the_extension(user_data_dir):
        if as_json:
            emit(asdict(finding))
        else:
            _show(finding)
        if not finding.ok:
            break
    if not as_json and finding.ok:
        click.echo("\nThe agent's side works." if agent else f"\n{_HOST_WORKS}")
    if not (as_json or agent):
        click.echo("An agent needs no extension: `upay3food doctor --agent` checks its side.")
    return 0 if finding.ok else 1


def _of_the_agent(relay_url: str | None) -> Iterator[Finding]:
    container = Container()
    settings = container.settings()
    return diagnose_agents_side(
        find_browser=container.installed_browser,
        agents_key=settings.agents_key,
        has_owners_key=bool(settings.relay_owner_key),
        relay=None if relay_url is None else partial(container.relay, relay_url),
    )


def _of_the_extension(user_data_dir: Path | None) -> Iterator[Finding]:
    installation = users_installation()
    yield from diagnose(installation, user_data_dir)
    yield from settings_the_host_cannot_see(installation.launcher.home)
    yield advice_on_the_browser(Container().installed_browser)


def _show(finding: Finding) -> None:
    mark, colour = (
        ("broken", "red") if not finding.ok else ("note", "yellow") if finding.fix else ("ok", "green")
    )
    click.echo(f"{click.style(f'{mark:<7}', fg=colour)}{finding.step:<14}{inert(finding.detail)}")
    if finding.fix:
        click.echo(f"{'':<21}Fix: {inert(finding.fix)}")
