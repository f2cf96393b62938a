"""The folder for "Load unpacked": the extension's own files, and the capture script."""

import base64
import contextlib
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from upay3food_domain.errors import InvalidInput

_WEB = Path(__file__).with_name("web")
_MANIFEST = Path("manifest.json")


def extension_id() -> str:
    """Chrome's rule: the first half of the SHA-256 of the manifest's key, in the letters a to p."""
    digest = hashlib.sha256(base64.b64decode(_key())).hexdigest()[:32]
    return digest.translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop"))


@dataclass(frozen=True)
class WebFolder:
    """The folder that a browser loads as the unpacked extension."""

    path: Path
    capture_script: str

    def lay_out(self) -> None:
        """The folder itself stays in place: a browser forgets an extension whose folder is missing."""
        if not self._is_ours():
            raise InvalidInput("setup.folder_not_ours", folder=self.path)
        wanted = self.files()
        self._remove_all_but(wanted)
        for name, content in wanted.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)

    def first_difference(self) -> Path | None:
        """A file that is missing, or is not this version's."""
        files = ((self.path / name, content) for name, content in self.files().items())
        return next(
            (file for file, content in files if not file.is_file() or file.read_bytes() != content), None
        )

    def remove(self) -> bool:
        if not self.path.exists() or not self._is_ours():
            return False
        self._remove_all_but({})
        self.path.rmdir()
        return True

    def files(self) -> dict[Path, bytes]:
        """The manifest comes first, so that an interrupted install is still known as ours."""
        names = [_MANIFEST, *(file.relative_to(_WEB) for file in sorted(_WEB.rglob("*")) if file.is_file())]
        files = {name: (_WEB / name).read_bytes() for name in names}
        return files | {Path("capture.js"): self.capture_script.encode()}

    def _remove_all_but(self, wanted: dict[Path, bytes]) -> None:
        for found in sorted(self.path.rglob("*"), reverse=True):
            if found.is_dir() and not found.is_symlink():
                with contextlib.suppress(OSError):
                    found.rmdir()
            elif found.relative_to(self.path) not in wanted:
                found.unlink()

    def _is_ours(self) -> bool:
        if not self.path.exists() or not any(self.path.iterdir()):
            return True
        with contextlib.suppress(OSError):
            if _key().encode() in (self.path / _MANIFEST).read_bytes():
                return True
        with contextlib.suppress(OSError):
            return b"upay3foodCapture" in (self.path / "capture.js").read_bytes()
        return False


def _key() -> str:
    return str(json.loads((_WEB / _MANIFEST).read_bytes())["key"])
