"""Installing the extension for one user, and undoing it. Neither touches what was recorded."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from upay3food_domain.errors import InvalidInput
from upay3food_extension.launcher import Launcher
from upay3food_extension.web_folder import WebFolder


class HostRegistration(Protocol):
    """The manifests through which browsers find the host."""

    @property
    def extension_id(self) -> str: ...

    def manifests(self, user_data_dir: Path | None = None) -> list[Path]: ...

    def write(self, manifest: Path) -> None: ...

    def remove(self, manifest: Path) -> bool: ...

    def follow(self, manifest: Path) -> Path: ...

    def probe(self, manifest: Path, *requests: Mapping[str, object]) -> list[dict[str, Any]]: ...


@dataclass(frozen=True)
class Installation:
    """The extension's folder, and its host's launcher and registration."""

    folder: WebFolder
    launcher: Launcher
    registration: HostRegistration

    def install(self, user_data_dir: Path | None = None) -> list[Path]:
        """Lay out the folder, write the launcher and register it. Returns the manifests written."""
        manifests = self.registration.manifests(user_data_dir)
        with _file_errors_as("setup.cannot_write"):
            self.launcher.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.lay_out()
            self.launcher.write()
            for manifest in manifests:
                self.registration.write(manifest)
                self._save_list([*self.registered(), manifest])
        return manifests

    def uninstall(self, user_data_dir: Path | None = None) -> list[Path]:
        """Remove everything that any `install` wrote, and return what was there."""
        manifests = [*self.registered(), *self.registration.manifests(user_data_dir)]
        with _file_errors_as("setup.cannot_remove"):
            removed = [manifest for manifest in manifests if self.registration.remove(manifest)]
            if self.folder.remove():
                removed.append(self.folder.path)
            if self.launcher.path.exists():
                self.launcher.path.unlink()
                removed.append(self.launcher.path)
            self._manifest_list.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            self.launcher.path.parent.rmdir()
        return removed

    def registered(self) -> list[Path]:
        """The manifests that installs have written, oldest first."""
        try:
            noted = [Path(name) for name in json.loads(self._manifest_list.read_bytes())]
        except (OSError, ValueError, TypeError):
            return []
        # `uninstall` deletes these, so a damaged list must name nothing else.
        ending = self.registration.manifests()[0].parts[-2:]
        return [path for path in noted if path.is_absolute() and path.parts[-2:] == ending]

    @property
    def _manifest_list(self) -> Path:
        return self.launcher.path.with_name("registered.json")

    def _save_list(self, manifests: list[Path]) -> None:
        """A manifest that has gone with its browser profile is not worth remembering."""
        names = [str(manifest) for manifest in dict.fromkeys(manifests) if manifest.exists()]
        self._manifest_list.write_text(json.dumps(names, indent=2) + "\n", encoding="utf-8")


@contextlib.contextmanager
def _file_errors_as(code: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = error.filename or "HKEY_CURRENT_USER"  # Only the registry's errors name no file.
        raise InvalidInput(code, place=place, cause=error.strerror) from None
