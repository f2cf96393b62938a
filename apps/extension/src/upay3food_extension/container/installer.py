"""The wiring of the installer."""

from pathlib import Path

from upay3food_extension.installation import Installation
from upay3food_extension.launcher import Launcher
from upay3food_extension.web_folder import WebFolder, extension_id
from upay3food_extension_host import Registration
from upay3food_html import capture_script


def installation_in(home: Path, *, host_module: str) -> Installation:
    """The installation in a data folder. `python -m host_module` must call `serve_host`."""
    launcher = Launcher(home, host_module)
    folder = WebFolder(home / "extension", capture_script())
    return Installation(folder, launcher, Registration(launcher.path, extension_id()))
