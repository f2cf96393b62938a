"""`upay3food extension`: set the extension up for this user, or take it away."""

from pathlib import Path

import click

from upay3food.home import default_home
from upay3food.output import complain, emit, json_option
from upay3food_domain.inert import inert
from upay3food_extension import installation_in
from upay3food_extension.advice import settings_the_host_cannot_see
from upay3food_extension.installation import Installation

user_data_dir_option = click.option(
    "--user-data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda _context, _option, folder: folder and folder.expanduser().absolute(),
    metavar="DIR",
    help="The folder of a browser that is started with --user-data-dir.",
)


@click.group()
def command() -> None:
    """Install or uninstall the Chrome extension."""


@command.command()
@user_data_dir_option
@json_option
def install(user_data_dir: Path | None, as_json: bool) -> None:
    """Lay out the extension's folder and register its host. Needs no root, and can be repeated."""
    installation = users_installation()
    is_update = installation.folder.path.exists()
    manifests = installation.install(user_data_dir)
    folder = str(installation.folder.path)
    if as_json:
        extension_id = installation.registration.extension_id
        emit({"extension_dir": folder, "extension_id": extension_id, "manifests": list(map(str, manifests))})
    else:
        browsers = f"the browser in {user_data_dir}" if user_data_dir else "Chrome, Chromium, Edge and Brave"
        click.echo(f"The extension is ready, and its host is registered for {inert(browsers)}.\n")
        click.echo("If you added the extension from its zip or a store, that is all: its data moves here.")
        click.echo("Otherwise, in the browser:")
        click.echo("  1. Open chrome://extensions and turn on Developer mode (Modo do desenvolvedor).")
        click.echo("  2. Press Load unpacked (Carregar sem compactação) and choose this folder:\n")
        click.echo(f"       {inert(folder)}\n")
        click.echo("  3. Open www.ifood.com.br.\n")
        if is_update:
            click.echo("If it is loaded already, press its reload button in chrome://extensions instead.")
        click.echo("If it does not work, run `upay3food doctor`.")
    for unseen in settings_the_host_cannot_see(installation.launcher.home):
        complain(f"{unseen.detail}; {unseen.fix}")


@command.command()
@user_data_dir_option
@json_option
def uninstall(user_data_dir: Path | None, as_json: bool) -> None:
    """Remove the extension's folder and every registration of its host. What was recorded stays."""
    removed = users_installation().uninstall(user_data_dir)
    if as_json:
        emit({"removed": list(map(str, removed))})
    elif not removed:
        click.echo("The extension is not installed.")
    else:
        for path in removed:
            click.echo(f"Removed {inert(str(path))}")
        click.echo("\nAn extension from the zip or a store will offer to go on without the program. To keep")
        click.echo("your history there, run `upay3food history export FILE.jsonl` and import it in Settings.")
        click.echo("Otherwise, press Remove under upay3food in chrome://extensions.")
        click.echo("What was recorded is still here; `upay3food history forget` deletes it.")


def users_installation() -> Installation:
    """It reads no setting, so a broken one keeps nobody from installing or from the doctor."""
    return installation_in(default_home(), host_module="upay3food.native_host")
