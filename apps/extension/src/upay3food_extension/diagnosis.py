"""Following the path from a browser to the store, one step at a time, up to the first that is broken."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from upay3food_domain.errors import InvalidInput, Upay3foodError
from upay3food_domain.finding import Finding
from upay3food_extension import __version__
from upay3food_extension.installation import Installation
from upay3food_messages import say


def diagnose(installation: Installation, user_data_dir: Path | None = None) -> Iterator[Finding]:
    """The findings end at the first broken step, as every later one depends on it."""
    registration = installation.registration
    step = "extension"
    try:
        yield Finding(step, True, _check_folder(installation))

        step = "registration"
        manifests = _check_registration(installation, user_data_dir)
        yield Finding(step, True, ", ".join(map(str, manifests)))

        step = "host"
        hello, history = registration.probe(manifests[0], {"type": "hello"}, {"type": "history", "limit": 0})
        if hello["host_version"] != __version__:
            raise InvalidInput("setup.other_version", found=hello["host_version"], version=__version__)
        yield Finding(step, True, say("setup.ok.host", version=__version__))

        step = "settings"
        yield Finding(step, True, say("setup.ok.settings", folder=_result(hello)["data_folder"]))

        step = "storage"
        yield Finding(step, True, say("setup.ok.storage", observations=_result(history)["count"]))
    except Upay3foodError as error:
        yield Finding.of_error(step, error)
    except OSError as error:
        unreadable = InvalidInput("setup.cannot_read", file=error.filename, cause=error.strerror)
        yield Finding.of_error(step, unreadable)


def _check_folder(installation: Installation) -> str:
    folder = installation.folder
    if not folder.path.exists():
        raise InvalidInput("setup.not_installed", folder=folder.path.parent)
    if file := folder.first_difference():
        raise InvalidInput("setup.file_outdated", file=file)
    return say("setup.ok.extension", folder=folder.path)


def _check_registration(installation: Installation, user_data_dir: Path | None) -> list[Path]:
    registration = installation.registration
    usual = registration.manifests()
    manifests = registration.manifests(user_data_dir) if user_data_dir else installation.registered() or usual
    # A browser profile that has been deleted needs no host.
    manifests = [each for each in manifests if each in usual or each.parents[1].exists()] or manifests
    for manifest in manifests:
        try:
            registration.follow(manifest)
        except Upay3foodError as error:
            if manifest in usual:
                raise
            raise InvalidInput("setup.in_a_profile", problem=error, folder=manifest.parents[1]) from None
    return manifests


def _result(reply: dict[str, Any]) -> Any:
    if not reply["ok"]:
        raise InvalidInput("setup.host_refused", problem=reply["error"]["message"])
    return reply["result"]
