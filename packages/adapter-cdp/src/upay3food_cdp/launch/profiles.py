"""The folder a launched browser runs on: temporary, or kept so that logins last. Never the user's own."""

import contextlib
import json
import shutil
import zlib
from pathlib import Path
from typing import Any

from upay3food_cdp.launch.runs import Run, was_ever_claimed
from upay3food_domain.errors import BrowserError

_PREFERENCES: dict[str, dict[str, object]] = {
    # Speculative loads bypass interception, and only this preference stops them.
    "net": {"network_prediction_options": 2},
    # WebRTC's UDP would be a way out beside the proxy.
    "webrtc": {"ip_handling_policy": "disable_non_proxied_udp"},
    # The browser must not keep a placeholder, nor offer it at the next checkout.
    "autofill": {"credit_card_enabled": False},
    # 5 is "open a new tab": an earlier run's checkout must not come back and submit again.
    "session": {"restore_on_startup": 5},
    "profile": {"exit_type": "Normal"},
}


def prepare_profile(run: Run, kept: Path | None, confined_to: Path | None = None) -> Path:
    """Make the profile ready for this run alone, and return its folder."""
    folder = run.folder / "profile" if kept is None else kept.expanduser().resolve()
    if confined_to is not None and not folder.is_relative_to(confined_to):
        folder = confined_to / f"upay3food-profile-{zlib.crc32(bytes(folder)):08x}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if kept is not None:
            _claim(run, folder)
            forget_open_tabs(folder)
        _set_preferences(folder / "Default" / "Preferences")
    except OSError as error:
        raise BrowserError("browser.profile_unusable", folder=folder, cause=error.strerror) from None
    return folder


def forget_open_tabs(profile: Path) -> None:
    """Saved tabs hold what was typed into their forms."""
    shutil.rmtree(profile / "Default" / "Sessions", ignore_errors=True)


def _claim(run: Run, folder: Path) -> None:
    if not was_ever_claimed(folder) and any(folder.iterdir()):
        raise BrowserError("browser.profile_not_ours", folder=folder)
    if not run.claim(folder):
        raise BrowserError("browser.profile_in_use", folder=folder)


def _set_preferences(file: Path) -> None:
    preferences: dict[str, Any] = {}
    with contextlib.suppress(FileNotFoundError, ValueError, TypeError):
        preferences = dict(json.loads(file.read_bytes()))
    for section, values in _PREFERENCES.items():
        earlier = preferences.get(section)
        preferences[section] = {**earlier, **values} if isinstance(earlier, dict) else values
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(preferences), encoding="utf-8")
