"""Telling Chrome, Chromium, Edge and Brave where the host is, for this user alone."""

import contextlib
import json
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from upay3food_extension_host.errors import SetupError
from upay3food_extension_host.windows_registry import Registry, UserRegistry

HOST_NAME = "com.upay3food.host"

_MANIFEST = Path("NativeMessagingHosts", f"{HOST_NAME}.json")
_LINUX = ("google-chrome", "chromium", "microsoft-edge", "BraveSoftware/Brave-Browser")
_MACOS = ("Google/Chrome", "Chromium", "Microsoft Edge", "BraveSoftware/Brave-Browser")
# Brave reads Chrome's key.
_WINDOWS_KEYS = tuple(
    rf"Software\{browser}\NativeMessagingHosts\{HOST_NAME}"
    for browser in (r"Google\Chrome", "Chromium", r"Microsoft\Edge")
)


@dataclass(frozen=True)
class Computer:
    """The facts that decide where a browser looks. The defaults describe this computer."""

    platform: str = sys.platform
    user_folder: Path = field(default_factory=Path.home)
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ, repr=False)
    registry: Registry = field(default_factory=UserRegistry)

    @property
    def is_windows(self) -> bool:
        return self.platform == "win32"

    @property
    def settings_folder(self) -> Path:
        if self.platform == "darwin":
            return self.user_folder / "Library" / "Application Support"
        return Path(self.environment.get("XDG_CONFIG_HOME") or self.user_folder / ".config")


@dataclass(frozen=True)
class Registration:
    """The host manifests that let one extension start one launcher."""

    launcher: Path
    extension_id: str
    computer: Computer = field(default_factory=Computer)

    def manifests(self, user_data_dir: Path | None = None) -> list[Path]:
        """Where the four browsers look, or the one browser that runs on `user_data_dir`."""
        computer = self.computer
        if computer.is_windows:
            # Every profile asks the registry, which names a file.
            return [self.launcher.with_name(_MANIFEST.name)]
        if user_data_dir is not None:
            return [user_data_dir / _MANIFEST]
        browsers = _MACOS if computer.platform == "darwin" else _LINUX
        return [computer.settings_folder / browser / _MANIFEST for browser in browsers]

    def write(self, manifest: Path) -> None:
        fields = {
            "name": HOST_NAME,
            "description": "Reads, validates and compares the pages that the upay3food extension captures.",
            "path": str(self.launcher),
            "type": "stdio",
            "allowed_origins": [self.origin],
        }
        manifest.parent.mkdir(parents=True, exist_ok=True)
        manifest.write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
        for key in self._keys:
            self.computer.registry.write(key, str(manifest))

    def remove(self, manifest: Path) -> bool:
        """Undo `write`. A manifest that has since been pointed at another launcher is not ours, and stays."""
        for key in self._keys:
            if self.computer.registry.read(key) == str(manifest):
                self.computer.registry.delete(key)
        if not manifest.exists() or _fields_of(manifest).get("path", str(self.launcher)) != str(
            self.launcher
        ):
            return False
        manifest.unlink()
        with contextlib.suppress(OSError):
            manifest.parent.rmdir()
            # What is now empty was made for a browser that is not installed.
            for folder in manifest.parents[1:]:
                if self.computer.settings_folder in folder.parents:
                    folder.rmdir()
        return True

    def follow(self, manifest: Path) -> Path:
        """The program that a browser would start through this manifest."""
        for key in self._keys:
            if self.computer.registry.read(key) != str(manifest):
                raise SetupError("setup.registry_key_wrong", key=key, manifest=manifest)
        if not manifest.exists():
            raise SetupError("setup.manifest_missing", manifest=manifest)
        fields = _fields_of(manifest)
        program, origins = fields.get("path"), fields.get("allowed_origins")
        if (fields.get("name"), fields.get("type")) != (HOST_NAME, "stdio") or not isinstance(program, str):
            raise SetupError("setup.manifest_invalid", manifest=manifest)
        if not isinstance(origins, list) or self.origin not in origins:
            raise SetupError("setup.extension_not_allowed", manifest=manifest, id=self.extension_id)
        if not Path(program).is_file():
            raise SetupError("setup.launcher_missing", manifest=manifest, launcher=program)
        if Path(program) != self.launcher:
            raise SetupError("setup.other_launcher", manifest=manifest, launcher=program)
        return self.launcher

    def probe(self, manifest: Path, *requests: Mapping[str, object]) -> list[dict[str, Any]]:
        """Start the host through a manifest, as a browser does, and return its reply to each request."""
        from upay3food_extension_host.probe import probe

        return [reply.model_dump() for reply in probe(self.follow(manifest), self.origin, requests)]

    @property
    def origin(self) -> str:
        return f"chrome-extension://{self.extension_id}/"

    @property
    def _keys(self) -> tuple[str, ...]:
        return _WINDOWS_KEYS if self.computer.is_windows else ()


def _fields_of(manifest: Path) -> dict[str, object]:
    try:
        fields = json.loads(manifest.read_bytes())
    except (OSError, ValueError):
        return {}
    return fields if isinstance(fields, dict) else {}
