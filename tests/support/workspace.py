"""The members of the workspace, as their own pyproject files describe them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from support.requirements import REPOSITORY


@dataclass(frozen=True, eq=False)
class Member:
    folder: Path
    name: str
    module: str
    dependencies: list

    @property
    def source(self):
        return self.folder / "src" / self.module


def pyproject(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


def _member(folder):
    file = pyproject(folder)
    [package] = file["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    return Member(folder, file["project"]["name"], Path(package).name, file["project"]["dependencies"])


MEMBERS = [
    _member(folder)
    for pattern in pyproject(REPOSITORY)["tool"]["uv"]["workspace"]["members"]
    for folder in sorted(REPOSITORY.glob(pattern))
]
ADAPTERS = [member for member in MEMBERS if "-adapter-" in member.name]
