"""Snap and Flatpak browsers, which have their own /tmp and cannot read the home's hidden folders."""

import contextlib
import re
from pathlib import Path

# Ubuntu's `chromium-browser` is a script that starts the Snap, so a script's text counts as its path does.
_PACKAGES = (
    (re.compile(r"/snap/bin/([a-z0-9_-]+)"), "snap/{}/common"),
    (re.compile(r"/flatpak/exports/bin/([\w.-]+)"), ".var/app/{}/data"),
)
_SCRIPT_BYTES = 8192


def own_folder_of(program: Path) -> Path | None:
    """The folder that a confined browser shares with us. None for a browser that is not confined."""
    clues = [str(program.absolute())]
    with contextlib.suppress(OSError):
        if program.is_symlink():
            clues.append(str(program.readlink()))
        with program.open("rb") as file:
            if (start := file.read(_SCRIPT_BYTES)).startswith(b"#!"):
                clues.append(start.decode(errors="replace"))
    for pattern, folder in _PACKAGES:
        if found := pattern.search("\n".join(clues)):
            return Path.home() / folder.format(found[1])
    return None
