"""Following the path from a browser to the store, one step at a time, up to the first that is broken."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from upay3food_domain.errors import InvalidInput, Upay3foodError
from upay3food_domain.finding import Finding
from upay3food_extension import __version__
from upay3food_extension.installation import Installation

_REINSTALL = "run `upay3food extension install`"


def diagnose(installation: Installation, user_data_dir: Path | None = None) -> Iterator[Finding]:
    """The findings end at the first broken step, as every later one depends on it."""
    registration = installation.registration
    step = "extension"
    try:
        yield Finding(step, True, _laid_out(installation))

        step = "registration"
        manifests = _registered(installation, user_data_dir)
        yield Finding(step, True, ", ".join(map(str, manifests)))

        step = "host"
        hello, history = registration.probe(manifests[0], {"type": "hello"}, {"type": "history", "limit": 0})
        if hello["host_version"] != __version__:
            raise InvalidInput(
                f"the host is version {hello['host_version']}, not {__version__}; {_REINSTALL}"
            )
        yield Finding(step, True, f"version {__version__} starts with an empty environment, and answers")

        step = "settings"
        yield Finding(step, True, f"the data folder is {_result(hello)['data_folder']}")

        step = "storage"
        yield Finding(step, True, f"the host can read it; observations recorded: {_result(history)['count']}")
    except Upay3foodError as error:
        yield Finding.of_error(step, error)
    except OSError as error:
        yield Finding(
            step, False, f"cannot read {error.filename} ({error.strerror})", "check its permissions"
        )


def _laid_out(installation: Installation) -> str:
    folder = installation.folder
    if not folder.path.exists():
        raise InvalidInput(f"the extension is not installed in {folder.path.parent}; {_REINSTALL}")
    if file := folder.first_difference():
        raise InvalidInput(f"{file} is missing or outdated; {_REINSTALL}, then reload the extension")
    return f"{folder.path} is up to date"


def _registered(installation: Installation, user_data_dir: Path | None) -> list[Path]:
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
            raise InvalidInput(f"{error} with --user-data-dir {manifest.parents[1]}") from None
    return manifests


def _result(reply: dict[str, Any]) -> Any:
    if not reply["ok"]:
        raise InvalidInput(reply["error"]["message"])
    return reply["result"]
