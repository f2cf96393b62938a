"""The steps that `upay3food doctor` checks, for the extension or for an agent."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from upay3food.commands.extension import users_installation
from upay3food.container import Container
from upay3food_domain.finding import Finding
from upay3food_extension import diagnose
from upay3food_extension.advice import advice_on_the_browser, settings_the_host_cannot_see
from upay3food_mcp.diagnosis import diagnose_agents_side


def check_agent(relay_url: str | None) -> Iterator[Finding]:
    container = Container()
    settings = container.settings()
    return diagnose_agents_side(
        find_browser=container.installed_browser,
        agents_key=settings.agents_key,
        has_owners_key=bool(settings.relay_owner_key),
        relay=None if relay_url is None else partial(container.relay, relay_url),
    )


def check_extension(user_data_dir: Path | None) -> Iterator[Finding]:
    installation = users_installation()
    yield from diagnose(installation, user_data_dir)
    yield from settings_the_host_cannot_see(installation.launcher.home)
    yield advice_on_the_browser(Container().installed_browser)
