"""The profiles in force: the built-in ones, the owner's own, and the origins that the owner adds."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from upay3food_domain.cards.profiles import BUILTIN_PROFILES, ProcessorProfile
from upay3food_domain.errors import InvalidInput


def load_profiles(file: Path, destinations: Iterable[tuple[str, str]]) -> list[ProcessorProfile]:
    """A profile in the file replaces a built-in one of the same id."""
    profiles = {**BUILTIN_PROFILES, **{profile.id: profile for profile in _read(file)}}
    for profile_id, origin in destinations:
        if profile_id not in profiles:
            raise InvalidInput(f"a destination names no known profile; use one of {', '.join(profiles)}")
        profiles[profile_id] = profiles[profile_id].also_at(origin)
    return list(profiles.values())


def _read(file: Path) -> list[ProcessorProfile]:
    try:
        data = file.read_bytes()
        encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
        tables = tomllib.loads(data.decode(encoding, "replace"))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InvalidInput(f"{file} cannot be read ({error.strerror}); check its permissions") from None
    except tomllib.TOMLDecodeError as error:
        raise InvalidInput(f"{file} is not TOML: {error}") from None
    return [_profile(file, name, table) for name, table in tables.items()]


def _profile(file: Path, name: str, table: object) -> ProcessorProfile:
    if not isinstance(table, dict):
        raise InvalidInput(f"{file}: {name} must stand under a profile's heading, such as [my-processor]")
    try:
        return ProcessorProfile.from_dict({**table, "id": name})
    except InvalidInput as error:
        raise InvalidInput(f"{file}, [{name}]: {error}") from None
