"""The script that a browser runs to start the host.

A browser passes on none of the shell's environment, so the script names the interpreter and the data folder.
"""

import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

_NOTICE = "Written by `upay3food extension install`, which replaces it."


@dataclass(frozen=True)
class Launcher:
    """The script that a browser runs to start the host."""

    home: Path
    module: str
    interpreter: str = sys.executable
    platform: str = sys.platform

    @property
    def path(self) -> Path:
        return self.home / "host" / ("upay3food-host.bat" if self.platform == "win32" else "upay3food-host")

    def write(self) -> None:
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_bytes(self._script().encode(errors="surrogateescape"))
        self.path.chmod(0o700)

    def _script(self) -> str:
        # -P keeps the browser's working folder off the import path.
        if self.platform == "win32":
            interpreter, home = (str(text).replace("%", "%%") for text in (self.interpreter, self.home))
            lines = ["@echo off", f"rem {_NOTICE}", "chcp 65001 <nul >nul"]
            lines += [f'set "UPAY3FOOD_HOME={home}"', f'"{interpreter}" -P -m {self.module}']
            return "".join(f"{line}\r\n" for line in lines)
        lines = ["#!/bin/sh", f"# {_NOTICE}", f"export UPAY3FOOD_HOME={shlex.quote(str(self.home))}"]
        lines += [f"exec {shlex.quote(self.interpreter)} -P -m {self.module}"]
        return "".join(f"{line}\n" for line in lines)
