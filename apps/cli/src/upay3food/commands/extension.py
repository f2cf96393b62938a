"""`upay3food extension`: install or uninstall the extension for this user."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from upay3food.home import default_home
from upay3food.output import complain, emit, json_option
from upay3food_domain.printable import printable
from upay3food_messages import say

if TYPE_CHECKING:
    from upay3food_extension.installation import Installation

user_data_dir_option = click.option(
    "--user-data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda _context, _option, folder: folder and folder.expanduser().absolute(),
    metavar=say("metavar.folder"),
    help=say("help.user_data_dir"),
)


@click.group(help=say("help.summary.extension"))
def command() -> None:
    pass


@command.command(help=say("help.extension.install"))
@user_data_dir_option
@json_option
def install(user_data_dir: Path | None, as_json: bool) -> None:
    from upay3food_extension.advice import settings_the_host_cannot_see

    installation = users_installation()
    is_update = installation.folder.path.exists()
    manifests = installation.install(user_data_dir)
    folder = str(installation.folder.path)
    if as_json:
        extension_id = installation.registration.extension_id
        emit({"extension_dir": folder, "extension_id": extension_id, "manifests": list(map(str, manifests))})
    else:
        code = "extension.ready_for_folder" if user_data_dir else "extension.ready"
        click.echo(printable(say(code, folder=user_data_dir)) + "\n")
        click.echo(say("extension.how_to_load", folder=printable(folder)) + "\n")
        if is_update:
            click.echo(say("extension.how_to_reload"))
        click.echo(say("extension.try_doctor"))
    for unseen in settings_the_host_cannot_see(installation.launcher.home):
        complain(f"{unseen.detail}; {unseen.fix}")


@command.command(help=say("help.extension.uninstall"))
@user_data_dir_option
@json_option
def uninstall(user_data_dir: Path | None, as_json: bool) -> None:
    removed = users_installation().uninstall(user_data_dir)
    if as_json:
        emit({"removed": list(map(str, removed))})
    elif not removed:
        click.echo(say("extension.not_installed_here"))
    else:
        for path in removed:
            click.echo(printable(say("extension.removed", path=path)))
        click.echo("\n" + say("extension.after_uninstall"))


def users_installation() -> "Installation":
    """This user's installation. It reads no setting, so it works even when the settings are broken."""
    from upay3food_extension import installation_in

    return installation_in(default_home(), host_module="upay3food.native_host")
